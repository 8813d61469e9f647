// The landmarks of a Python program: its lines, without comments, and with the names that it chose numbered.
import {RESULT, type Landmark} from "./landmarks.js";

const TOKEN =
  /#[^\n]*|\\\n|\n[ \t]*|[rbfuRBFU]{0,2}(?:"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|[\p{L}_][\p{L}\p{N}_]*|\d[\w.]*|[-+*/%=!<>:]=|\S/gu;
const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const STRING = /^([rbfuRBFU]{0,2})("""|'''|"|')([^]*)\2$/;
const ASSIGNMENT = /^(?!else |try |finally |except )[\p{L}\p{N}_]+(?: , [\p{L}\p{N}_]+)* (=|:)/u;

interface Line {
  indent: number;
  tokens: string[];
  start: number;
  end: number;
}

/** The lines of the program at `start` to `end` of a response, less those that the question gives. */
export function programLines(response: string, start: number, end: number, question = ""): Landmark[] {
  const asked = /^def /m.test(question) ? linesOf(question, 0) : [];
  const own = linesOf(response.slice(start, end), start);
  // A body continues the function that the question begins.
  const head = own[0]?.indent > 0 && own[0].tokens[0] !== "def" ? asked : [];
  const given = new Set(normalised(asked));
  const keys = normalised([...head, ...own]).slice(head.length);
  return own.flatMap(({start, end}, i) => (given.has(keys[i]) ? [] : {key: keys[i], start, end, role: RESULT}));
}

function linesOf(code: string, offset: number): Line[] {
  const lines: Line[] = [];
  let [line, indent, depth] = [null as Line | null, 0, 0];
  for (const {0: token, index} of `\n${code}`.matchAll(TOKEN)) {
    if (token[0] === "#" || token === "\\\n") continue;
    if (token[0] === "\n") {
      if (depth <= 0) [line, indent, depth] = [null, token.length - 1, 0];
      continue;
    }
    depth += "([{".includes(token) ? 1 : ")]}".includes(token) ? -1 : 0;
    const at = offset + index - 1;
    if (!line) lines.push((line = {indent, tokens: [], start: at, end: at}));
    line.tokens.push(token);
    line.end = at + token.length;
  }
  return lines.filter(({tokens}) => tokens.length > 1 || !STRING.test(tokens[0]));
}

function normalised(lines: Line[]): string[] {
  const bound = new Set(lines.flatMap(({tokens}) => boundNames(tokens)));
  const numbers = new Map<string, string>();
  const rename = (name: string): string => {
    if (bound.has(name) && !numbers.has(name)) numbers.set(name, `$${numbers.size}`);
    return numbers.get(name) ?? name;
  };
  const spell = (token: string, i: number, tokens: string[]): string => {
    const [, prefix, , text] = STRING.exec(token) ?? [];
    if (text === undefined) return tokens[i - 1] === "." ? token : rename(token);
    return `${prefix}"${/f/i.test(prefix) ? text.replace(/(?<=\{)\w+/g, rename) : text}"`;
  };
  const indents: number[] = [];
  return lines.map(({indent, tokens}) => {
    while (indents.length > 0 && indents[indents.length - 1] >= indent) indents.pop();
    return `${indents.push(indent)} ${tokens.map(spell).join(" ")}`;
  });
}

/** The names that a line defines or assigns. The others, such as those of built-ins, carry meaning. */
function boundNames(tokens: string[]): string[] {
  const names: string[] = [];
  // Every name up to this token is bound: the targets of an assignment or a loop, or a lambda's parameters.
  let until = ASSIGNMENT.exec(tokens.join(" "))?.[1] ?? null;
  tokens.forEach((token, i) => {
    const before = tokens[i - 1];
    if (token === until) until = null;
    else if (token === "for" || token === "lambda") until = token === "for" ? "in" : ":";
    else if (NAME.test(token) && before !== ".") {
      const isParameter = tokens[0] === "def" && /^[(,*]$/.test(before) && isOutsideTypes(tokens, i);
      if (until || isParameter || /^(?:def|class|as)$/.test(before) || tokens[i + 1] === ":=") names.push(token);
    }
  });
  return names;
}

function isOutsideTypes(tokens: string[], at: number): boolean {
  const count = (bracket: string): number => tokens.slice(0, at).filter((token) => token === bracket).length;
  return count("[") === count("]");
}
