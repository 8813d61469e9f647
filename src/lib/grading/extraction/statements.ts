// Answers given in prose: "the answer is 5", "Answer: 5" and "#### 5".

import {isUnitWord} from "../reading/units.js";
import {FUNCTIONS, MAGNITUDES, qualifies} from "../reading/vocabulary.js";
import type {Span} from "../types.js";
import {span} from "./boxes.js";

export interface Statement extends Span {
  /** Where its opening words start. */
  from: number;
  /** Whether it calls itself final or correct. */
  final: boolean;
  /** Whether it is mathematics, and not words. */
  mathematical: boolean;
}

const MAX_VALUE = 600;
const MAX_STATEMENTS = 40;

const OPENING =
  /\b(?:(final|correct|right|actual|true) )?(?:answers?(?: (?:to|for) (?:the|this|your) (?:question|problem))?|(?<=(?:correct|right) )(?:option|choice)(?: letter)?)(?:\*\*)?(?:,? (?:therefore|thus|then),?)?(?: (?:is|are|should be|must be|would be|will be)\b|(?=[ *]{0,3}[:=：]|(?<=final answer\*{0,2}) ?\n))|#### |答案[是为：:]/gi;
const LEAD_IN =
  /(?:[\s:：=*"“]|(?:therefore|thus|indeed|actually|simply|just|exactly|still|then|really|option|choice)\b,?){0,40}/iy;
/** Words before an opening that keep it from being a claim. */
const SUPPOSING =
  /\b(?:if|whether|suppose|supposing|assume|assuming|unless|might|may|could|maybe|perhaps|tempting|wrong|incorrect|claims?|guess|doubt|not think|n't think|not sure|not true)\b[^.,;:!?\n]{0,40}$/i;

const MATHS = String.raw`\$\$[^$]+\$\$|\$(?!\d[\d,.]*(?:\s+[a-z]{2,}\s[^$\\]*\$\d|[^$]*$))(?:\\.|[^$\\\n])+\$|\\\(.+?\\\)|\\\[[^]+?\\\]`;
/** Delimited mathematics, a word, or any other run of characters. */
const PIECE = new RegExp(
  String.raw`[ \t]*(?:(${MATHS})|([ap]\.m\.|[A-Za-z]{2,}(?![\d(^_+*/=])|[A-Za-z]{4,})|((?:\\text\w*\{[^{}]*\}|[.,](?=[^\s*"”A-Z])|[^\s.,?;。"”<]|<(?![/a-z|]))+)|(,))`,
  "y"
);

/** The mathematics at the start of `text`, with its unit and any alternatives: where it ends, or 0. */
export function valueLength(text: string): number {
  let [end, depth, expecting] = [0, 0, true];
  PIECE.lastIndex = 0;
  for (let match; (match = PIECE.exec(text));) {
    const [, maths, word, run, comma] = match;
    const after = text.slice(PIECE.lastIndex, PIECE.lastIndex + 30);
    if (comma || /^(?:and|or)$/.test(word ?? "")) {
      if (end === 0) break;
      expecting = true;
    } else if (word) {
      const lower = word.toLowerCase();
      if (expecting && end > 0 && /^(?:maybe|perhaps|possibly)$/.test(lower)) continue;
      const symbolic = FUNCTIONS.has(lower) || /^(?:pi|sqrt|infinity)$/.test(lower);
      const attached = isUnitWord(word) || MAGNITUDES.has(lower) || /^(?:[ap]\.?m\.?|per)$/.test(lower);
      if (symbolic || (attached && !expecting && lower !== "in")) [end, expecting] = [PIECE.lastIndex, false];
      // "5 more than x" is not 5: keep the word, so that the answer cannot be taken for the number.
      else if (
        !expecting &&
        ((qualifies(word) && !/^(?:but|not|no|over)$/.test(lower)) ||
          (/^(?:times|to|over|out)$/.test(lower) && /^ (?:of )?[\d$]|^ the power/.test(after)))
      ) {
        return PIECE.lastIndex + /^[^.,\n]*/.exec(after)![0].length;
      } else if (!expecting && /^ (?:or|and) [\d$]/.test(after)) continue;
      else break;
    } else {
      const remark =
        depth === 0 &&
        end > 0 &&
        /^\((?:[a-zA-Z]{2,}|i\.e|e\.g)|^[-–—]+$/.test(run ?? "") &&
        (run.length > 2 || /^ [a-z]{2,}/.test(after));
      const article = /^(?:a|I)$/.test(run ?? "") && /^ [a-z]{2,}/.test(after) && !/^ (?:or|and) /.test(after);
      if (remark || article || (end > 0 && expecting && depth === 0 && /^ (?:is|was|has|are)\b/.test(after))) break;
      if (!maths) depth += run.replace(/[^([{]/g, "").length - run.replace(/[^)\]}]/g, "").length;
      [end, expecting] = [PIECE.lastIndex, false];
    }
  }
  return end;
}

/** Without Markdown's stars, or one pair of delimiters around the whole. */
export function stripped(text: string, start: number, end: number): Span {
  let found = span(text, start, end);
  for (const wrapping of [/^(\**)[^]*?([*.:]*)$/, /^(\$\$?|\\[([])[^$]*?(\$\$?|\\[)\]])$/]) {
    const match = found.text.length <= MAX_VALUE ? wrapping.exec(found.text) : null;
    if (match && !/\\[)\]]/.test(found.text.slice(0, -2 - match[2].length * +(match[1] === "")))) {
      const keepsDots = /(?:\.\.\.|[ap]\.m\.)$/.test(found.text);
      found = span(text, found.start + match[1].length, found.end - (keepsDots ? 0 : match[2].length));
    }
  }
  return found;
}

const NUMBER =
  /(?<![\w.^_{\\])(?:(?<![)\]}]\s?|\d\s)[-−])?(?:\\?\$)?(?:\\[dt]?frac\{\d+\}\{\d+\}|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[+-]?\d+|[/:]\d+)?|\.\d+)(?:\\?%| (?:million|billion|thousand)\b)?/g;

export function numbersIn(text: string, start: number, end: number): Span[] {
  return [...text.slice(start, end).matchAll(NUMBER)].map(({index, 0: found}) =>
    span(text, start + index + +(found[0] === "$"), start + index + found.length)
  );
}

/** The one number of a sentence such as "She has 18 apples left", if nothing in it qualifies the number. */
export function soleNumber(text: string, start: number, end: number): Span | null {
  const sentence = text.slice(start, end);
  if (sentence.length > 240 || /[\\^√π<>≤≥≠]|n't\b|cannot/.test(sentence.replace(/\\[$%()]|\\[dt]?frac/g, "")))
    return null;
  const numbers = numbersIn(text, start, end);
  if (numbers.length !== 1 || /^[\w!(]/.test(text.slice(numbers[0].end, Math.min(end, numbers[0].end + 1))))
    return null;
  const around = `${text.slice(start, numbers[0].start)} ${text.slice(numbers[0].end, end)}`;
  const weakened =
    /\b(?:not|no|never|or|if|maybe|perhaps|than|least|most|over|under|negative|minus|half|twice|step)\b/i;
  const next = /^\s*(\w+)/.exec(text.slice(numbers[0].end, end))?.[1] ?? "";
  return weakened.test(around) || (qualifies(next) && !/^(?:more|fewer|less)$/.test(next)) ? null : numbers[0];
}

/** The answer that starts at `at`: mathematics, a few words, or the one number of a closing sentence. */
export function valueAt(text: string, at: number): (Span & {mathematical: boolean}) | null {
  LEAD_IN.lastIndex = at;
  LEAD_IN.test(text);
  const roughly = /^(?:approximately|about|roughly|equal to) /.exec(
    text.slice(LEAD_IN.lastIndex, LEAD_IN.lastIndex + 14)
  );
  const start = LEAD_IN.lastIndex + (roughly?.[0].length ?? 0);
  const rest = text.slice(start, start + MAX_VALUE);
  const length = valueLength(rest);
  if (length) {
    const value = stripped(text, start, start + length);
    const isQuestion = /^\s?\?/.test(rest.slice(length));
    const isListed = /^\d$/.test(value.text) && /^\d[.)] +\S.*\n+\s*\d[.)] /.test(rest);
    return isQuestion || isListed || !/[\p{L}\p{N}∞∅]/u.test(value.text) ? null : {...value, mathematical: true};
  }
  const clause = /^[A-Za-z][A-Za-z' -]{0,40}(?=[*"”]*(?:[.,!\n<]|$))/.exec(rest)?.[0];
  const vague =
    /^(?:not|that|as|in|an? \w+ \w|the \w+ \w|given|below|shown|correct|right|wrong|incorrect|unknown|unclear|to|we|let|first)\b/i;
  if (clause && clause.split(" ").length <= 3 && !vague.test(clause)) {
    return {...span(text, start, start + clause.length), mathematical: false};
  }
  const sentence = /^(?:[^.\n]|\.(?=\d))*/.exec(rest)![0];
  const isLast = !/\w/.test(text.slice(start + sentence.length, start + sentence.length + 200).replace(/<\/\w+>/g, ""));
  const number = isLast ? soleNumber(text, start, start + sentence.length) : null;
  return number && {...number, mathematical: false};
}

/** The last answers that `text` states after `after`, in order. */
export function findStatements(text: string, after: number): Statement[] {
  const openings: RegExpExecArray[] = [];
  OPENING.lastIndex = after;
  for (let match; (match = OPENING.exec(text));) openings.push(match);
  return openings.slice(-MAX_STATEMENTS).flatMap(({index, 0: opening, 1: emphasis}) => {
    if (SUPPOSING.test(text.slice(Math.max(0, index - 60), index))) return [];
    const value = valueAt(text, index + opening.length);
    if (!value) return [];
    const isMarker = opening === "#### ";
    // Markdown's headings have the same marker: "#### 1. Find the radius".
    const lineEnd = /^[^\n<]*/.exec(text.slice(value.end, value.end + 80))![0];
    if (isMarker && (!value.mathematical || !/^[\s.$*)\\]*$|^(?: [a-z]+){1,3}\.?\s*$/.test(lineEnd))) return [];
    return [{...value, from: index, final: isMarker || !!emphasis}];
  });
}
