import {Undecidable} from "../numbers/budget.js";
import {respell} from "./spelling.js";
import {FUNCTIONS, GREEK, looksLikeWord, mayFollowDigits} from "./vocabulary.js";

export interface Token {
  /** A `name` is a variable's letter. A `symbol` is punctuation, or a LaTeX command without its backslash. */
  type: "number" | "name" | "word" | "symbol";
  text: string;
  /** Whether a space comes before it. */
  spaced: boolean;
}

const MAX_LENGTH = 6000;

const SYNONYMS = new Map(
  `dfrac frac|tfrac frac|cfrac frac|nicefrac frac|dbinom binom|tbinom binom|times *|cdot *|ast *|div /|le ≤|leq ≤|
  leqslant ≤|leqq ≤|ge ≥|geq ≥|geqslant ≥|geqq ≥|lt <|gt >|ne ≠|neq ≠|pm ±|mp ∓|approx ≈|simeq ≈|cup ∪|cap ∩|in ∈|
  lbrace \\{|rbrace \\}|lbrack [|rbrack ]|varnothing emptyset|backslash setminus|colon :|dots ldots|cdots ldots|
  bar overline|varphi phi|varepsilon epsilon|vartheta theta|textdollar $|euro €|pounds £|cr \\\\|tg tan|ctg cot|arctg arctan|% %|$ $`
    .split(/\|\s*/)
    .map((pair) => pair.split(" ") as [string, string])
);
for (const bar of ["vert", "lvert", "rvert", "mid"]) SYNONYMS.set(bar, "|");

const TEXT = /^(?:text(?:bf|it|rm|sf|tt|normal|up)?|mbox|hbox|emph|math(?:rm|sf|tt)|operatorname)$/;
const STYLE = /^(?:math(?:bf|it)|boldsymbol|bm|boxed|fbox|underline)$/;
const SPELT_OUT = new Map(Object.entries({sqrt: "sqrt", pi: "pi", inf: "infty", infinity: "infty", oo: "infty"}));
const TOKEN =
  /\\(begin|end) ?\{\w*?(matrix|array|cases|aligned|align\*?|gathered)\}|\\([a-zA-Z]+|.)|((?:\d+(?:\.\d+|\.(?![.\w]| |$))?|\.\d+)(?:[eE][+-]?\d+)?)|(\p{L}+)|(\.\.\.|\S)/gu;

/** Text with nothing to respell, as most answers are. */
const PLAIN = /^(?:[\d^{}/-]|\+(?!\/)|(?:[a-z]|\\(?:d?frac|sqrt|pi))(?![a-z]))*$/;

const TRAILING = [".", ",", ";", "\\\\", "newline"];
const OPENERS = new Set(["(", "[", "{", "\\{", "langle", "lfloor", "lceil", "begin"]);
const CLOSERS = new Set([")", "]", "}", "\\}", "rangle", "rfloor", "rceil", "end"]);

export const is = (token: Token | undefined, symbol: string): boolean =>
  token?.type === "symbol" && token.text === symbol;
export const symbol = (text: string): Token => ({type: "symbol", text, spaced: false});

/** 1 for an opening bracket of any shape, −1 for a closing one. Shapes may differ, as in [0, 1). */
export function nesting({type, text}: Token): number {
  return type !== "symbol" ? 0 : OPENERS.has(text) ? 1 : CLOSERS.has(text) ? -1 : 0;
}

/**
 * Joins groups of three digits. Inside brackets a comma parts coordinates, as in (3,300), unless zeros follow it or the
 * brackets part their items with a comma and a space.
 */
function joinThousands(text: string, commas: boolean): string {
  const spaced = text.replace(/(?<![\d.^_]|\d )\d{1,3}(?: \d{3})+(?![\d/]| \d)/g, (run) => run.replaceAll(" ", ""));
  if (!commas) return spaced;
  let depth = 0;
  return spaced.replace(/[([]|\\\{|\\langle|[)\]]|\\\}|\\rangle|[\d.]+(?:,\d+)+/g, (run) => {
    if (!run.includes(",")) {
      depth += /[([{]|langle/.test(run) ? 1 : -1;
      return run;
    }
    const grouped = /^[1-9]\d{0,2}(?:,\d{3})+$/.test(run);
    return grouped && (depth <= 0 || run.includes(",0") || /\d, [-\d\\]/.test(text)) ? run.replaceAll(",", "") : run;
  });
}

function letters(
  text: string,
  inText: boolean,
  before: Token | undefined,
  spaced: boolean,
  next: string
): Omit<Token, "spaced">[] {
  const isUnit = before?.type === "number" && next !== "(" && /^(?:min|sec)$/.test(text) && !/[\w\\]/.test(next);
  if (FUNCTIONS.has(text) && !isUnit) return [{type: "symbol", text}];
  const spelt = SPELT_OUT.get(text.length > 2 ? text.toLowerCase() : text);
  if (spelt) return [{type: "symbol", text: spelt}];
  // In `6abd` and `x + axy` the letters are factors, however they could be pronounced.
  const isFactor =
    before?.type === "number"
      ? !spaced && !mayFollowDigits(text)
      : text.length < 4 && /^[-+*/]$/.test(before?.text ?? "") && !mayFollowDigits(text);
  const isWord = inText ? !/^[eix-z]$/.test(text) : (looksLikeWord(text) && !isFactor) || /[^a-zA-Z]/.test(text);
  return isWord ? [{type: "word", text}] : [...text].map((letter) => ({type: "name", text: letter}));
}

/** @param apart Whether to read `12,345` as two numbers, and `2e-1` as 2e − 1. */
export function tokenise(source: string, apart = false): Token[] {
  if (source.length > MAX_LENGTH) throw new Undecidable("too long");
  const spelt = !apart && PLAIN.test(source) ? null : respell(source);
  const text = spelt === null ? source : joinThousands(apart ? spelt.replace(/(?<=\de)(?=[+-])/g, " ") : spelt, !apart);
  const tokens: Token[] = [];
  /** For each open brace, the wrapper that it belongs to. A wrapper's braces leave no token. */
  const braces: ("text" | "style" | null)[] = [];
  let wrapper: "text" | "style" | null = null;
  let end = 0;
  let spaced = false;
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const [all, edge, environment, command, number, word] = match;
    spaced ||= match.index > end;
    end = match.index + all.length;
    const pending: "text" | "style" | null = wrapper;
    wrapper = null;
    if (command && (TEXT.test(command) || STYLE.test(command))) {
      wrapper = TEXT.test(command) ? "text" : "style";
      continue;
    }
    if (all === "{") braces.push(pending);
    if (all === "{" ? pending : all === "}" && braces.pop()) continue;

    let found: Omit<Token, "spaced">[];
    if (edge) {
      found = [symbol(edge)];
      if (edge === "begin") found.push(symbol(/[vV]matrix/.test(all) ? "determinant" : environment));
    } else if (command) {
      const name = SYNONYMS.get(command) ?? (/^[a-zA-Z]/.test(command) ? command : all);
      found = [{type: GREEK.has(name) ? "name" : "symbol", text: name}];
    } else if (number) found = [{type: "number", text: number}];
    else if (word)
      found = letters(word, braces.includes("text"), tokens.at(-1), spaced, text.slice(end, end + 2).trim()[0] ?? "");
    else found = [symbol(all === "..." ? "ldots" : all)];
    for (const token of found) {
      tokens.push({type: token.type, text: token.text, spaced});
      spaced = false;
    }
  }
  while (TRAILING.some((mark) => is(tokens.at(-1), mark))) tokens.pop();
  return tokens;
}

/** The stretches between the tokens that pass `test` outside all brackets, and those tokens. */
export function split(tokens: Token[], test: (token: Token) => boolean): {parts: Token[][]; marks: Token[]} {
  const parts: Token[][] = [[]];
  const marks: Token[] = [];
  let depth = 0;
  for (const token of tokens) {
    depth += nesting(token);
    if (depth === 0 && test(token)) {
      marks.push(token);
      parts.push([]);
    } else parts.at(-1)!.push(token);
  }
  return {parts, marks};
}

/** The place of the bracket that closes the one at `start`, or −1. */
export function closing(tokens: Token[], start: number): number {
  for (let i = start, depth = 0; i < tokens.length; i++) {
    depth += nesting(tokens[i]);
    if (depth <= 0) return i > start ? i : -1;
  }
  return -1;
}

/** The tokens as text in which only the space between two numbers or words counts. */
export function spell(tokens: Token[]): string {
  const parted = (i: number): boolean =>
    i > 0 && tokens[i].type === tokens[i - 1].type && /number|word/.test(tokens[i].type);
  return tokens
    .map(({type, text}, i) => (parted(i) ? " " : "") + (type === "word" ? text.toLowerCase() : text))
    .join("");
}
