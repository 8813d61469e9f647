// The `${…}` in prose and in SQL.
import {tokenizer, tokTypes} from "acorn";

export interface Hole {
  /** The JavaScript between the braces. */
  source: string;
  /** The line of the cell on which it starts, from 1. */
  line: number;
}

/** There is one more string than there are holes. */
export interface Template {
  strings: string[];
  holes: Hole[];
}

/** An error whose line in its cell is known. */
export class CellError extends Error {
  constructor(
    message: string,
    readonly line: number
  ) {
    super(message);
  }
}

export function lineAt(text: string, position: number): number {
  return text.slice(0, position).split("\n").length;
}

/** Code, whether fenced or inline, is shown as it is. So is a `${` that is never closed. */
export function proseTemplate(source: string): Template {
  return split(source, /^[ \t]*(`{3,}|~{3,})[^]*?^[ \t]*\1|\\[^$]|(`+)(?:(?!\n\n)[^])*?\2|\\?\$\{/gm);
}

/** A comment is passed over. A hole between quotes would be no parameter, so it is refused. */
export function sqlTemplate(source: string): Template {
  const skipped = /--.*|\/\*[^]*?\*\/|'[^']*'|"[^"]*"|\\?\$\{/g;
  return split(source, skipped, (text, at) => {
    const hole = text.search(/(?<!\\)\$\{/);
    if (hole < 0 || !/^['"]/.test(text)) return text.replaceAll("\\${", "${");
    throw new CellError(
      "A ${…} is a value, so it takes no quotes: write run = ${name}, or '%' || ${word} || '%'. For the characters themselves, write \\${.",
      lineAt(source, at + hole)
    );
  });
}

function split(source: string, pattern: RegExp, passOver: (text: string, at: number) => string = String): Template {
  const template: Template = {strings: [], holes: []};
  let [text, from] = ["", 0];
  for (let match; (match = pattern.exec(source));) {
    text += source.slice(from, match.index);
    from = pattern.lastIndex;
    const end = match[0] === "${" ? closingBrace(source, from) : null;
    if (end === null) {
      text += match[0] === "\\${" ? "${" : passOver(match[0], match.index);
      continue;
    }
    template.strings.push(text);
    template.holes.push({source: source.slice(from, end), line: lineAt(source, from)});
    [text, from, pattern.lastIndex] = ["", end + 1, end + 1];
  }
  template.strings.push(text + source.slice(from));
  return template;
}

function closingBrace(source: string, from: number): number | null {
  let depth = 0;
  try {
    for (const {type, start} of tokenizer(source.slice(from), {ecmaVersion: "latest"})) {
      if (type === tokTypes.braceL || type === tokTypes.dollarBraceL) depth++;
      if (type === tokTypes.braceR && depth-- === 0) return from + start;
    }
  } catch {
    // It is no JavaScript.
  }
  return null;
}
