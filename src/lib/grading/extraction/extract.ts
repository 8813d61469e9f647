import {canonical} from "../canonical.js";
import {readAnswer} from "../reading/read.js";
import type {Extraction, Span} from "../types.js";
import {type Box, findBoxes, span} from "./boxes.js";
import {inlineLabel, ownText} from "./run-on.js";
import {findStatements, numbersIn, soleNumber, type Statement, stripped, valueAt, valueLength} from "./statements.js";

/** An answer, or why there is none. */
type Finding = Span | string;

const NO_ANSWER = "no final answer";
const HEDGE = "a hedge between several answers";
const MAX_JOINED = 24;
/** How far from an answer its surroundings are read. */
const NEAR = 400;

const UNSURE =
  /\b(?:(?:not sure|unsure|not certain|uncertain|unclear|don't know|do not know) (?:which|whether|between)|(?:cannot|can't|can not|unable to) (?:tell|decide|choose|say|determine which|pick)|either (?:one|could|is possible)|one of (?:these|them|the two) is|depending on)/i;
const RETRACTION =
  /(?:^|[.,;:!?\n—] ?|\b(?:but|no|wait|actually) )(?:(?:that|this|which|it)(?: answer| result| value)?(?: is|'s|’s| was) (?:\w+ly )?(?:wrong|incorrect|not (?:right|correct)|a mistake)|(?:that|this) (?:can't|cannot|isn't) (?:be )?(?:right|correct)|I (?:made an? (?:\w+ )?(?:mistake|error)|was wrong|miscounted|miscalculated|retract|take (?:that|it) back|give up|(?:am unable to|cannot|can't) solve)|scratch that|correction:)(?![^.\n]{0,60}\?)/i;
const CORRECTION =
  /\b(?:wait|actually|oops|sorry|mistake|wrong|incorrect|instead|correction|rather|forgot|however|no[,:])/i;
const REPLACEMENT =
  /\b(?:(?:it|that|this|the (?:result|value|total|count)) should (?:\w+ly )?(?:be|have been)|actually,? it(?: is|'s)|it(?: is|'s) actually|I meant?|make that|the (?:correct|right) (?:value|result|total|count) is|correction:)/gi;
const REJECTED_BEFORE =
  /\b(?:(?:is|are|it's|be|,|and|but) not|isn't|cannot be|can't be|rather than|instead of)\s*(?:\$+|\\[([])?\s*$|\\neq?\s*$/i;

const key = (answer: Span): string => canonical(readAnswer(answer.text));
const differ = (a: Span, b: Span): boolean => a.text !== b.text && key(a) !== key(b);
const sentenceBefore = (text: string, at: number): string =>
  text
    .slice(Math.max(0, at - 200), at)
    .split(/[.!?]\s|\n\n/)
    .at(-1)!;

/** The word that joins two neighbouring boxes into one answer, or null if the later one stands alone. */
function joiner(gap: string): string | null {
  if (gap.length > 160) return null;
  const words = gap.replace(/\\[()[\],; ]|\\q?quad|\\text\w*|[${}*&]|\\\\/g, " ").trim();
  if (/\\approx|≈|approximately|\babout\b/.test(words) && words.length < 40) return "≈";
  if (
    CORRECTION.test(words) ||
    /\b(?:so|thus|therefore|hence|then|finally|giving|gives|which|answer|get)\b/i.test(words)
  ) {
    return null;
  }
  if (/^[.,;]?\s*(?:or|alternatively)\b/i.test(words) && !/\.\s/.test(words.slice(2))) return "or";
  if (/[.!?]\s+\S/.test(words.replace(/(?<=^|\n)\s*\d\. /g, ""))) return null;
  if (/\bor\b/.test(words)) return "or";
  if (/\band\b/.test(words)) return "and";
  return /^[,;]?\s*(?:[-•]|\d\.)?\s*(?:[\w\\(), ]{1,12}=)?$/.test(words) ? "," : null;
}

/** The last box, together with the boxes that are listed with it. */
function joinBoxes(text: string, boxes: Box[]): Span & {from: number; count: number} {
  const last = boxes.at(-1)!;
  let [items, word, count] = [[last], ",", 1];
  for (; count < Math.min(boxes.length, MAX_JOINED); count++) {
    const [box, next] = [boxes.at(-count - 1)!, boxes.at(-count)!];
    const found = joiner(text.slice(box.to, next.from));
    if (!found) break;
    if (found === "≈") items = [box, ...items.slice(1)];
    else if (items.every((item) => differ(item, box))) [items, word] = [[box, ...items], word === "," ? found : word];
  }
  const {start, from} = items[0];
  // `x = \boxed{1}, y = \boxed{2}` keeps its names, which fix the order.
  const named = (box: Box): string =>
    /(?<![\w\\])[a-zA-Z](?:_\d)? ?= ?$/.exec(text.slice(Math.max(0, box.from - 8), box.from))?.[0] ?? "";
  const parts = items.map((box) => (items.length > 1 && items.every(named) ? named(box) : "") + box.text);
  return {text: parts.join(word === "," ? ", " : ` \\text{ ${word} } `), start, end: items.at(-1)!.end, from, count};
}

/** Whether the answer and an earlier one are both left standing. */
function hedged(text: string, answer: Span, earlier: Span | undefined): boolean {
  if (!earlier || answer.start - earlier.end > NEAR) return false;
  const [first, second] = [sentenceBefore(text, earlier.start), sentenceBefore(text, answer.start)];
  const conditional = /^\W*(?:if|assuming)\b/i.test(first) && /\b(?:if|otherwise|assuming)\b/i.test(second);
  const tentative = /\b(?:could|might|may) (?:also|instead|equally)\b|\b(?:maybe|perhaps|another possib\w+)\b/i.test(
    second
  );
  const open = conditional || tentative || UNSURE.test(text.slice(answer.end, answer.end + NEAR));
  return open && differ(answer, earlier);
}

/** What the text after an answer makes of it. */
function afterthought(text: string, answer: Span, end: number): Finding {
  if (text.length - end < 8) return answer;
  const tail = text.slice(end, end + NEAR);
  const alternative = /^[\s$*)\]\\]{0,8}[,(]? ?\(?(?:or|[Oo]r maybe|[Oo]r perhaps|or possibly) /.exec(tail);
  const other =
    alternative &&
    valueAt(
      text,
      end +
        alternative[0].length +
        (/^(?:maybe|perhaps|possibly) /.exec(tail.slice(alternative[0].length))?.[0].length ?? 0)
    );
  if (
    other?.mathematical &&
    /^-?\d+$|^\(?[A-J]\)?$/.test(other.text) &&
    /^-?\d+$|^\W*[A-J]\W*$/.test(answer.text) &&
    differ(answer, other)
  )
    return HEDGE;
  const retraction = RETRACTION.exec(tail);
  if (!retraction && !CORRECTION.test(tail.slice(0, 60))) return answer;
  const replaced = [...text.slice(end, end + 2 * NEAR).matchAll(REPLACEMENT)].at(-1);
  const value = replaced && valueAt(text, end + replaced.index + replaced[0].length);
  if (value?.mathematical && text.length - value.end < 120) return value;
  return retraction && retraction.index < 120 ? "the answer is taken back" : answer;
}

function overrules(text: string, statement: Statement, box: Span): boolean {
  if (!differ(statement, box)) return false;
  const corrected = CORRECTION.test(text.slice(Math.max(box.end, statement.from - NEAR), statement.from));
  if (!statement.mathematical) return corrected && !/\d/.test(box.text);
  if (corrected) return true;
  // Without a correction, a rounded value or an option's letter only restates the box.
  const form = (x: Span): string =>
    /^\W*(?:\\text\w*\W*)?[A-J]\b/.test(x.text) ? "letter" : /\d\.\d/.test(x.text) ? "decimal" : "exact";
  const integers = [statement, box].every((x) => /^-?\d+$/.test(x.text));
  return (
    integers ||
    (statement.final && form(statement) === form(box) && readAnswer(statement.text).type === readAnswer(box.text).type)
  );
}

function fromStatement(text: string, statements: Statement[], earlier: Span | undefined, truncated: boolean): Finding {
  const last = statements.at(-1)!;
  if (truncated && !/[.\n$)\]]\s|[$\n]/.test(text.slice(last.end, last.end + 80))) return "cut off inside the answer";
  return hedged(text, last, statements.at(-2) ?? earlier) ? HEDGE : afterthought(text, last, last.end);
}

function fromBoxes(text: string, all: Box[], truncated: boolean): Finding {
  let boxes = all;
  const last = all.at(-1)!;
  if (!last.closed) {
    // A model that repeats itself until it is cut off has still answered.
    if (
      !all.at(-2)?.text.startsWith(last.text) ||
      CORRECTION.test(text.slice(Math.max(all.at(-2)!.to, last.from - NEAR), last.from))
    )
      return "a cut-off box";
    boxes = all.slice(0, -1);
  }
  const rejected = (box: Box): boolean => REJECTED_BEFORE.test(text.slice(Math.max(0, box.from - 18), box.from));
  const kept = boxes.findLastIndex((box) => !rejected(box));
  if (kept < 0) return "the boxed value is denied";
  boxes = boxes.slice(0, kept + 1);
  const {to} = boxes[kept];
  if (boxes.length === 1 && text.length - to < 8) return boxes[0];

  const answer = joinBoxes(text, boxes);
  const statements = findStatements(text, to);
  const stated = statements.findLast((statement) => statement.mathematical) ?? statements.at(-1);
  if (stated && last.closed && overrules(text, stated, answer) && !(truncated && text.length - stated.end < 2)) {
    return fromStatement(text, [stated], answer, truncated);
  }
  if (answer.text.includes("\\text{ or }") && answer.count > 1) {
    const around = sentenceBefore(text, answer.from) + text.slice(answer.from, to + NEAR);
    if (UNSURE.test(around) || /\b(?:could|might|maybe|perhaps|possibly)\b/i.test(around)) return HEDGE;
  }
  if (hedged(text, answer, boxes.at(-answer.count - 1))) return HEDGE;
  // A statement that repeats the box settles any doubt between them.
  return afterthought(text, answer, stated && !differ(stated, answer) ? stated.end : to);
}

/** A text that is nothing but its answer. */
function bareValue(text: string): Span | null {
  if (text.length > 200) return null;
  const whole = stripped(text, 0, text.length);
  const lettered = /^\([A-J]\) [^\n]{1,80}$/.test(whole.text);
  const isValue =
    /[\p{L}\p{N}]/u.test(whole.text) && !whole.text.includes("=") && valueLength(whole.text) === whole.text.length;
  return lettered || isValue || /^(?:yes|no|true|false)$/i.test(whole.text) ? whole : null;
}

function fromText(text: string, truncated: boolean): Finding {
  const boxes = findBoxes(text);
  const statements = boxes.length ? [] : findStatements(text, 0);
  const first = boxes[0]?.closed ? boxes[0].to : statements[0]?.end;
  const label = first !== undefined && text.length - first > 8 ? inlineLabel(text, first) : -1;
  if (label > 0) return fromText(text.slice(0, label), false);
  if (boxes.length) return fromBoxes(text, boxes, truncated);
  const best = statements.findLastIndex(
    (x, i) => x.mathematical || x.final || /\d/.test(x.text) || !statements[i - 1]?.mathematical
  );
  if (best >= 0) return fromStatement(text, statements.slice(0, best + 1), undefined, truncated);
  return (!truncated && bareValue(text)) || NO_ANSWER;
}

function shifted(found: Finding, by: number): Finding {
  return typeof found === "string" ? found : {text: found.text, start: found.start + by, end: found.end + by};
}

function fromTags(text: string, open: number, truncated: boolean): Finding {
  const start = open + "<answer>".length;
  const close = text.indexOf("</answer>", start);
  const inside = text.slice(start, close < 0 ? text.length : close);
  let found = fromText(inside, truncated && close < 0);
  if (close < 0)
    return found === NO_ANSWER || (typeof found !== "string" && found.text === inside.trim())
      ? "a cut-off answer tag"
      : shifted(found, start);
  if (found === NO_ANSWER && inside.trim()) {
    const all = stripped(inside, 0, inside.length);
    found = (readAnswer(all.text).type === "unread" && soleNumber(inside, all.start, all.end)) || all;
  }
  if (typeof found === "string") return found;
  const answer = shifted(found, start) as Span;
  const end = close + "</answer>".length;
  const later = CORRECTION.test(text.slice(end, end + NEAR)) ? fromText(text.slice(end), truncated) : NO_ANSWER;
  if (later !== NO_ANSWER) return shifted(later, end);
  const before = /<answer>([^<]{1,200})<\/answer>\s*(?:,|or)?\s*$/.exec(text.slice(Math.max(0, open - 240), open));
  return before && differ(answer, span(before[1], 0, before[1].length)) ? HEDGE : afterthought(text, answer, end);
}

const THINKING =
  /<(\/?)(?:think|thinking|reasoning)>|<\|(?:begin|(end))_of_thought\|>|<(answer)>(?!\s*(?:(?:answer here|\.\.\.|and)\s*)?<\/answer>)/gi;

/** Where the reply starts after any thinking (−1 if that never ends), and its last answer tag. */
function layout(text: string): {reply: number; tag: number} {
  let [reply, tag] = [0, -1];
  if (!text.includes("<")) return {reply, tag};
  for (const {index, 0: mark, 1: slash, 2: end, 3: answer} of text.matchAll(THINKING)) {
    if (answer) tag = index;
    else [reply, tag] = [slash || end ? index + mark.length : -1, -1];
  }
  return {reply, tag};
}

function find(text: string, truncated: boolean): Finding {
  const {reply, tag} = layout(text);
  // An answer tag that closes the response also closes its thinking.
  if (tag >= 0 && (reply >= 0 || text.trimEnd().endsWith("</answer>"))) return fromTags(text, tag, truncated);
  if (reply < 0) return "unfinished thinking";
  return reply ? shifted(fromText(text.slice(reply), truncated), reply) : fromText(text, truncated);
}

/**
 * The final answer of a response. `truncated` says that it hit the token limit, so that its last words may be half a
 * number.
 */
export function extractAnswer(response: string, {truncated = false}: {truncated?: boolean} = {}): Extraction {
  const text = ownText(response, (part) => ![NO_ANSWER, "unfinished thinking"].includes(find(part, false) as string));
  const cut = truncated && text.length === response.length;
  const found = find(text, cut);
  if (typeof found !== "string") {
    return {answer: {text: found.text, start: found.start, end: found.end}, missing: null, fallback: null};
  }
  if (found !== NO_ANSWER) return {answer: null, missing: found, fallback: null};
  if (cut) return {answer: null, missing: "cut off before an answer", fallback: null};
  const start = Math.max(layout(text).reply, text.length - 5 * NEAR);
  const fallback = numbersIn(text, start, text.length).at(-1) ?? null;
  return {answer: null, missing: text.trim() ? NO_ANSWER : "an empty response", fallback};
}
