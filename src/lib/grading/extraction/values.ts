// Where a value written in prose starts and ends.

import {readAnswer} from "../reading/read.js";
import {isUnitWord} from "../reading/units.js";
import {FUNCTIONS, introduces, MAGNITUDES, qualifies} from "../reading/vocabulary.js";
import type {Span} from "../types.js";
import {span} from "./boxes.js";

export interface Value extends Span {
  /** Whether it is mathematics, and not words or a number picked from a sentence. */
  mathematical: boolean;
}

const MAX_LENGTH = 600;

/** A dollar sign that opens a price, as in `$5 and $6`, opens no mathematics. */
const PRICE = String.raw`\d[\d,.]*(?:\s+[a-z]{2,}\s[^$\\]*\$\d|[^$]*$)`;
const MATHS = String.raw`\$\$[^$]+\$\$|\$(?!${PRICE})(?:\\.|[^$\\\n])+\$|\\\(.+?\\\)|\\\[[^]+?\\\]`;
const WORD = String.raw`[aApP]\.[mM]\b\.?|[A-Za-z]{2,}(?![A-Za-z\d(^_+/=]|\*[^*\s])|[A-Za-z]{4,}`;
const RUN = String.raw`(?:\\text\w*\{[^{}]*\}|[.,](?=[^\s*"”A-Z])|\\[,;]|．(?=\d)|，(?= ?(?:[A-J]|-?\d+) ?(?:[，。．.]|$))|[^\s.,?;。．，；？！"”<]|<(?![/|]|[a-z]{3}))+`;
const PIECE = new RegExp(String.raw`[ \t]*(?:(${MATHS})|(${WORD})|(${RUN})|(,))`, "y");

/** Words that make a value something else: 5 is not "5 more than x", "5 and a half" or "5 digits long". */
const ALTERING =
  /^[*\s]*(?:and (?:an?|one|two|three) (?:half|third|quarter)|or (?:more|less|fewer|so|above|below|greater|higher|lower)|times (?:the|as|an?|that|\$|\\|\d|\w\b)|(?:to|over|out of) (?:[\d$\\]|the power)|digits? long|at (?:least|most)|repeating|recurring)/i;
const HARMLESS = /^(?:but|not|no|over|under|above|below)$/;
const DOUBTING = /^(?:maybe|perhaps|possibly)$/;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Whether a run of symbols starts a remark, or is the article "a". */
function endsValue(run: string, after: string, before: string): boolean {
  if (/^[aI]$/.test(run) || (run === "A" && !/^ (?:because|since|as|which|is)\b/.test(after))) {
    return /^ [a-z]{2,}/.test(after) && !/^ (?:or|and) /.test(after);
  }
  if (/^[-–—]+$/.test(run)) return before !== "" && /^ (?:an? )?[a-z]{2,}/.test(after);
  return run[0] === "(" && before !== "" && (/^\((?:[a-zA-Z]{2,}|i\.e|e\.g)/.test(run) || /^[-$\d.,%]+$/.test(before));
}

/** The length of the mathematics at the start of `text`, with its unit and any alternatives. */
function valueLength(text: string): number {
  let [end, depth, expecting] = [0, 0, true];
  PIECE.lastIndex = 0;
  for (let match; (match = PIECE.exec(text));) {
    const [, maths, word, run, comma] = match;
    const at = PIECE.lastIndex;
    const after = text.slice(at, at + 30);
    const lower = word?.toLowerCase() ?? "";
    const attached = isUnitWord(word ?? "") || MAGNITUDES.has(lower) || /^(?:[ap]\.?m\.?|per)$/.test(lower);
    const altered = ALTERING.test(text.slice(match.index, at + 30)) || (qualifies(lower) && !HARMLESS.test(lower));
    if (altered && !expecting && !attached && (lower !== "or" || ALTERING.test(lower + after)) && lower !== "pi") {
      // The words are kept, so that the answer cannot be taken for the number.
      return at + /^[^.,\n]*/.exec(after)![0].length;
    }
    if (comma || lower === "and" || lower === "or") {
      if (end === 0) break;
      expecting = true;
    } else if (!word) {
      const startsClause = end > 0 && expecting && /^ (?:is|was|has|are|being|more|less|fewer)\b/.test(after);
      if (depth === 0 && (startsClause || (run && endsValue(run, after, expecting ? "" : text.slice(0, end))))) break;
      if (!maths) depth += count(run, /[([{]/g) - count(run, /[)\]}]/g);
      [end, expecting] = [at, false];
    } else if (
      FUNCTIONS.has(lower) ||
      /^(?:pi|sqrt|infinity)$/.test(lower) ||
      (expecting && /^(?:negative|minus) \d/.test(lower + after)) ||
      (attached && !expecting && lower !== "in")
    ) {
      [end, expecting] = [at, false];
    } else if (end === 0 || !(expecting ? DOUBTING.test(lower) : /^ or [\d$]/.test(after))) break;
  }
  return end;
}

/** Without Markdown's stars, a full stop, or one pair of delimiters around the whole. */
export function stripped(text: string, start: number, end: number): Span {
  let [from, to] = [start, end];
  const keepsDot = (): boolean => /(?:\.\.\.|[ap]\.m\.|\\right\.)$/i.test(text.slice(Math.max(from, to - 7), to));
  while (from < to && /[\s*]/.test(text[from])) from++;
  while (to > from && /[\s*.:]/.test(text[to - 1]) && !keepsDot()) to--;
  const wrapped = /^(\$\$?|\\[([])((?:[^$\\]|\\[^)\]])*)(?:\$\$?|\\[)\]])$/.exec(
    to - from > MAX_LENGTH ? "" : text.slice(from, to)
  );
  return wrapped
    ? span(text, from + wrapped[1].length, from + wrapped[1].length + wrapped[2].length)
    : span(text, from, to);
}

const SIGN = String.raw`(?:(?<![)\]}]\s?|\d\s)[-−])?`;
const DIGITS = String.raw`(?:\d{1,3}(?:(?:,|\{,\}|,\\!)\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[+-]?\d+|[/:]\d+)?|\.\d+`;
const NUMBER = new RegExp(
  String.raw`(?<![\w.^_\\]|[\^_]\{)${SIGN}(?:\\?\$)?(?:\\[dt]?frac\{\d+\}\{\d+\}|${DIGITS})(?:\\?%| (?:million|billion|thousand)\b)?`,
  "g"
);

export function numbersIn(text: string, start: number, end: number): Span[] {
  return [...text.slice(start, end).matchAll(NUMBER)].map(({index, 0: found}) =>
    span(text, start + index + (found[0] === "$" ? 1 : 0), start + index + found.length)
  );
}

/** The one number of a sentence such as "She has 18 apples left", if nothing in the sentence qualifies it. */
export function soleNumber(text: string, start: number, end: number): Span | null {
  if (end - start > 240) return null;
  if (/[\\^√π<>≤≥≠?]/.test(text.slice(start, end).replace(/\\[$%()]|\\[dt]?frac/g, ""))) return null;
  const [number, another] = numbersIn(text, start, end);
  if (!number || another) return null;
  const after = text.slice(number.end, end);
  const next = /^[\s*$]*(\w+)/.exec(after)?.[1] ?? "";
  const altered = /^[\w!(]|\b(?:not|or|if|unless)\b/.test(after) || ALTERING.test(after);
  if (altered || (qualifies(next) && !/^(?:more|fewer|less)$/.test(next))) return null;
  return introduces(text.slice(start, number.start).match(/[\p{L}'’]+/gu) ?? []) ? number : null;
}

const LEAD_IN =
  /(?:[\s:：=*"“]|选项|(?:therefore|thus|indeed|actually|simply|just|exactly|still|then|really|clearly|definitely|certainly|option|choice|approximately|about|roughly|equal to|either|not [^\s,]{1,20},? but(?: rather)?)(?![a-z]),?){0,40}/iy;
const VAGUE =
  /^(?:not|that|as|in|an? \w+ \w|the \w+ \w|given|below|shown|correct|right|wrong|incorrect|unknown|unclear|to|we|let|first|boxed|here|above)\b/i;
/** After its first number, a sentence that goes on to others is working: "5 boys each have 3 apples". */
const WORKING =
  /^(?: (?!because|since|as|after|in|for|of|when|from|with|at|and|but|not|so|which|by|on)[a-z]+){2,6} \$?\d/;

/**
 * The value that starts at `at`: mathematics, or a few words.
 * @param sentence Whether it may also be the one number of a closing sentence.
 */
export function valueAt(text: string, at: number, sentence = false): Value | null {
  LEAD_IN.lastIndex = at;
  LEAD_IN.test(text);
  const start = LEAD_IN.lastIndex;
  const rest = text.slice(start, start + MAX_LENGTH);
  const length = valueLength(rest);
  if (length) {
    const value = stripped(text, start, start + length);
    const isQuestion = /^[\s*]?[?？]/.test(rest.slice(length));
    const isNumbering = /^(?:\d[.)]|\(A\)|A[.)]) +\S.*\n+\s*(?:\d[.)]|\(B\)|B[.)]) /.test(rest);
    if (isQuestion || isNumbering || WORKING.test(rest.slice(length)) || length === MAX_LENGTH) return null;
    return /[\p{L}\p{N}∞∅]/u.test(value.text) ? {...value, mathematical: true} : null;
  }
  const clause = /^[A-Za-z][A-Za-z' -]{0,40}?(?=[*"”]*(?:[.,!\n<]|$| because| since))/.exec(rest)?.[0];
  if (clause && clause.split(" ").length <= 3 && !VAGUE.test(clause)) {
    return {...span(text, start, start + clause.length), mathematical: false};
  }
  const end = start + /^(?:[^.\n]|\.(?=\d))*/.exec(rest)![0].length;
  const isLast = !/\w/.test(text.slice(end, end + 200).replace(/<\/\w+>|I hope it is correct/g, ""));
  const number = isLast && (sentence || rest.startsWith("that ")) ? soleNumber(text, start, end) : null;
  return number && {...number, mathematical: false};
}

/** A text that is nothing but its answer: `12`, `(B) a rhombus`, or "Yes, …" with no working. */
export function bareValue(text: string): Span | null {
  if (text.length > 300) return null;
  const whole = stripped(text, 0, text.length);
  const reply = /^(?:yes|no|true|false)(?=$|[,.][^\d\n]*$)/i.exec(whole.text);
  if (reply) return span(text, whole.start, whole.start + reply[0].length);
  if (/^\([A-J]\) [^\n]{1,80}$/.test(whole.text)) return whole;
  const isMaths = /^\s*\$[a-zA-Z]+\$\.?\s*$/.test(text) || valueLength(whole.text) === whole.text.length;
  if (!isMaths || !/[\p{L}\p{N}]/u.test(whole.text)) return null;
  // `3 + 4 = 7` may be the first step of several, whereas an equation with unknowns can be what is asked for.
  const {type} = readAnswer(whole.text);
  return type !== "unread" && (type === "relation" || !/\d.*=/.test(whole.text)) ? whole : null;
}
