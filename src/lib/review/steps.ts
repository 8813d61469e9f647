// A trace as numbered steps, so that a reviewer or a judge can name the first wrong one.
import type {Span} from "../grading/types.js";
import type {Kind} from "../model.js";

/** A line longer than this is cut into sentences. */
const LONG_LINE = 320;
/** An opening with no close within this many characters is a stray, such as a dollar sign, and holds nothing together. */
const LONGEST_FORMULA = 4000;

const OPENING = /```|\$\$|\\\[|\\\(|\\begin\{([a-zA-Z]+\*?)\}|\\[\\$]|\$/g;
const CLOSING: Record<string, string> = {"```": "```", $$: "$$", "\\[": "\\]", "\\(": "\\)", $: "$"};

/** Tried on what follows a dollar sign, up to one past the next: a line break, or prices as in “$5 each, so $10”. */
const NOT_INLINE_MATHS = /\n.*\$|\$\d$|^\d.*\s\$/s;

/** A heading or a lead-in says nothing until what follows it. */
const LEAD_IN = /(?::[*_]*|^\s*(?:#{1,6} .*|<\/?\w+>|-{3,}|(?:\d+\. )?\*\*[^*]+\*\*))\s*$/;

/** Whether a response is a program with no prose around it. Its steps are its lines. */
export function isBareProgram(text: string, kind: Kind): boolean {
  return kind === "code" && !text.includes("```");
}

/**
 * A step is a line, or a sentence of a long line. Formulas, code blocks and tables stay whole, and a lead-in stays with
 * what it introduces. Nothing but white space falls between steps.
 */
export function splitSteps(text: string, kind: Kind = "math"): Span[] {
  if (isBareProgram(text, kind)) return splitLines(text);
  const whole = unbreakable(text);
  const steps: Span[] = [];
  let joins = false;
  for (const line of pieces(text, 0, text.length, /\n/g, whole)) {
    const long = line.text.length > LONG_LINE;
    const parts = long
      ? pieces(text, line.start, line.end, /(?<=[^\d\s][.?!]|[^\n]{4}\d\.) (?=[A-Z])/g, whole)
      : [line];
    for (const part of parts) {
      const last = steps.at(-1);
      const row = part.text.startsWith("|") && last?.text.endsWith("|");
      if (last && (joins || row || part.text.startsWith("=")))
        steps[steps.length - 1] = span(text, last.start, part.end);
      else steps.push(part);
      joins = LEAD_IN.test(part.text.slice(-LONG_LINE));
    }
  }
  return steps;
}

/** Each line of a program that is not blank, with its indentation. */
function splitLines(text: string): Span[] {
  return Array.from(text.matchAll(/^.+$/gm), (line) => span(text, line.index, line.index + line[0].length)).filter(
    (line) => line.text.trim()
  );
}

function pieces(text: string, start: number, end: number, separator: RegExp, whole: Uint8Array): Span[] {
  const cuts = Array.from(text.slice(start, end).matchAll(separator), ({index}) => start + index).filter(
    (at) => !whole[at]
  );
  return [start, ...cuts].flatMap((from, i) => {
    const piece = text.slice(from, cuts[i] ?? end);
    const at = from + piece.length - piece.trimStart().length;
    return piece.trim() ? [span(text, at, at + piece.trim().length)] : [];
  });
}

/** 1 at each position inside a formula or a code block. */
function unbreakable(text: string): Uint8Array {
  const inside = new Uint8Array(text.length);
  const opening = new RegExp(OPENING);
  for (let match; (match = opening.exec(text));) {
    const closing = match[1] ? `\\end{${match[1]}}` : CLOSING[match[0]];
    if (!closing) continue;
    const from = opening.lastIndex;
    const ahead = closing === "```" ? text.slice(from) : text.slice(from, from + LONGEST_FORMULA);
    const length = ahead.indexOf(closing);
    if (length < 0) continue;
    if (closing === "$" && NOT_INLINE_MATHS.test(ahead.slice(0, length + 2))) continue;
    opening.lastIndex = from + length + closing.length;
    inside.fill(1, match.index, opening.lastIndex);
  }
  return inside;
}

function span(text: string, start: number, end: number): Span {
  return {text: text.slice(start, end), start, end};
}
