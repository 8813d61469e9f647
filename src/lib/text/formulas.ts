// Finds the LaTeX in a model's text. Markdown must not see it, or it would take _ and * and \[ for its own.

export interface Formula {
  start: number;
  end: number;
  tex: string;
  display: boolean;
}

/** A longer stretch is more likely an unclosed delimiter than a formula. */
const LONGEST = 4000;

// Code and escapes come first, so that what they hold is passed over.
const OPENING = /^[ \t]*(`{3,}|~{3,})[^`\n]*$|`[^`\n]+`|\\[\\$]|\\[([]|\$\$?|\\begin\{([a-z]+\*?)\}|\\boxed\s?\{/gm;
const CLOSING: Record<string, string> = {"\\(": "\\)", "\\[": "\\]", $$: "$$", $: "$"};

export function findFormulas(text: string): Formula[] {
  const formulas: Formula[] = [];
  const opening = new RegExp(OPENING);
  for (let match; (match = opening.exec(text));) {
    const [open, fence, environment] = match;
    if (fence) {
      const close = text.indexOf(fence, opening.lastIndex);
      if (close < 0) break;
      opening.lastIndex = close + fence.length;
      continue;
    }
    const rest = text.slice(match.index, match.index + LONGEST);
    const found = environment
      ? bare(rest, `\\end{${environment}}`)
      : open.endsWith("{")
        ? boxed(rest)
        : delimited(rest, open);
    if (!found) continue;
    opening.lastIndex = match.index + found.length;
    formulas.push({start: match.index, end: opening.lastIndex, tex: found.tex, display: found.display});
  }
  return formulas;
}

type Found = {length: number; tex: string; display: boolean} | null;

function delimited(text: string, open: string): Found {
  const close = CLOSING[open];
  if (!close || !text.includes(close, open.length)) return null;
  let at = open.length;
  while (at < text.length && !text.startsWith(close, at)) at += text[at] === "\\" ? 2 : 1;
  const tex = text.slice(open.length, at);
  const display = open === "\\[" || open === "$$";
  if (at >= text.length || !tex.trim() || (!display && /\n\s*\n/.test(tex))) return null;
  if (open === "$" && isMoney(tex, text.slice(at + 1, at + 3))) return null;
  return {length: at + close.length, tex, display};
}

/** Whether two dollar signs are prices, as in "$5 and $10", given what is between them and what follows. */
function isMoney(between: string, after: string): boolean {
  if (/^(\.?\d|<<)/.test(after) || between.includes("\n")) return true;
  const [lopsided, prose] = [between.startsWith(" ") !== between.endsWith(" "), / [a-z]{3,}[ ,.]/.test(between)];
  return between.includes("\\") ? lopsided && prose : lopsided || prose;
}

function bare(text: string, close: string): Found {
  const at = text.indexOf(close);
  return at < 0 ? null : {length: at + close.length, tex: text.slice(0, at + close.length), display: true};
}

function boxed(text: string): Found {
  const length = closingBrace(text, text.indexOf("{")) + 1;
  return length > 0 ? {length, tex: text.slice(0, length), display: false} : null;
}

/** The place of the brace that closes the one at `open`, or −1. */
export function closingBrace(text: string, open: number): number {
  for (let i = open, depth = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === 92) i++;
    else if (code === 123) depth++;
    else if (code === 125 && --depth === 0) return i;
  }
  return -1;
}
