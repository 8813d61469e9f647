// A trace as numbered steps, so that a reviewer or a judge can name the first wrong one.
import type {Span} from "../../grading/types.js";
import type {Kind} from "../../model/study.js";
import {findFormulas} from "../../text/formulas.js";
import {thinkingMarkers, thinkingSections} from "../../text/thinking.js";

/** A line longer than this is cut into sentences. So is every line of a short trace, which is often one paragraph. */
const LONG_LINE = 320;
const SHORT_TRACE = 1000;
/** The space after a sentence. The “1.” that numbers a line is not one. */
const SENTENCE_END = /(?<=[^\d\s][.?!]|[^\n]{4}\d\.) (?=[A-Z\d])/g;
/** A heading or a lead-in says nothing until what follows it. */
const LEAD_IN = /(?::[*_]*|^(?:#{1,6} .*|<\w+>|-{3,}|(?:\d+\. )?\*\*[^*]+\*\*))$/;

export interface Step extends Span {
  /** Whether it is thinking. */
  thinking: boolean;
}

/** Whether a response is a program with no prose around it. Its steps are its lines. */
export function isBareProgram(text: string, kind: Kind): boolean {
  return kind === "code" && !text.includes("```") && thinkingMarkers(text).length === 0;
}

/**
 * A step is a line, or a sentence of one. Formulas, code blocks and tables stay whole, and a lead-in stays with
 * what it introduces. Nothing but white space and the markers of thinking falls between steps.
 */
export function splitSteps(text: string, kind: Kind = "math"): Step[] {
  if (isBareProgram(text, kind)) {
    const lines = Array.from(text.matchAll(/^.+$/gm), ({0: line, index}) => span(text, index, index + line.length));
    return lines.filter((line) => line.text.trim()).map((line) => ({...line, thinking: false}));
  }
  const whole = unbreakable(text);
  return thinkingSections(text).flatMap(({start, end, thinking}) => {
    const parts = pieces(text, start, end, /\n/g, whole).flatMap((line) =>
      line.text.length > LONG_LINE || text.length <= SHORT_TRACE
        ? pieces(text, line.start, line.end, SENTENCE_END, whole)
        : [line]
    );
    const steps: Span[] = [];
    for (const [i, part] of parts.entries()) {
      if (i > 0 && continues(parts[i - 1].text, part.text)) steps.push(span(text, steps.pop()!.start, part.end));
      else steps.push(part);
    }
    return steps.map((step) => ({...step, thinking: thinking !== false}));
  });
}

function continues(before: string, line: string): boolean {
  return (
    LEAD_IN.test(before.slice(-LONG_LINE)) || line.startsWith("=") || (line.startsWith("|") && before.endsWith("|"))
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

/** 1 at each position inside a formula or a code block. A block that is never closed runs to the end. */
function unbreakable(text: string): Uint8Array {
  const inside = new Uint8Array(text.length);
  for (const {start, end} of findFormulas(text)) inside.fill(1, start, end);
  for (const {0: block, index} of text.matchAll(/```.*?(?:```|$)/gs)) inside.fill(1, index, index + block.length);
  return inside;
}

function span(text: string, start: number, end: number): Span {
  return {text: text.slice(start, end), start, end};
}
