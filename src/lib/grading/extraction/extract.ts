import {isUnmarked, type Marker, thinkingMarkers} from "../../text/thinking.js";
import {readAnswer} from "../reading/read.js";
import type {Extraction, Span} from "../types.js";
import {type Box, findBoxes, span} from "./boxes.js";
import {type Claim, CORRECTION, differ, type Finding, HEDGE, NEAR, NO_ANSWER} from "./claim.js";
import {withObjects} from "./json.js";
import {lastList} from "./lists.js";
import {beforeEndToken, echoLength, lastTurn, ownText, unlabelledQuestion} from "./run-on.js";
import {afterthought, isDisowned, isDoubted, isHedged, overrules, withLetter} from "./stance.js";
import {findStatements, type Statement} from "./statements.js";
import {bareValue, numbersIn, soleNumber, stripped} from "./values.js";

const UNFINISHED = "unfinished thinking";
const CUT_OFF = "cut off before an answer";
const MAX_FIELD = 2000;

function fromStatement(text: string, statement: Statement, earlier: Claim | undefined, truncated: boolean): Finding {
  if (truncated && !/[.)\]]\s|[$\n]/.test(text.slice(statement.to, statement.to + 80))) return CUT_OFF;
  return isHedged(text, statement, earlier) ? HEDGE : afterthought(text, statement, statement.to);
}

/** A model that repeats itself until it is cut off has still answered. */
function isRepeating(text: string, boxes: Box[]): boolean {
  const [earlier, previous, last] = boxes.slice(-3);
  if (!last || earlier.text !== previous.text || !previous.text.startsWith(last.text)) return false;
  return !CORRECTION.test(text.slice(Math.max(previous.to, last.from - NEAR), last.from));
}

/** @param statements Those after the last box. */
function fromBoxes(text: string, all: Box[], statements: Statement[], truncated: boolean): Finding {
  const last = all[all.length - 1];
  if (!last.closed && !isRepeating(text, all)) return "a cut-off box";
  const isEmpty = last.closed && !last.text;
  const filled = isEmpty ? [] : all.filter((box) => box.text);
  const boxes = filled.slice(0, filled.findLastIndex((box) => box.closed && !isDisowned(text, box)) + 1);
  const stated = statements.findLast((statement) => statement.mathematical) ?? statements.at(-1);
  if (boxes.length === 0) {
    if (stated) return fromStatement(text, stated, undefined, truncated);
    return isEmpty ? "an empty answer" : "the answer is taken back";
  }

  const answer = lastList(text, boxes);
  if (stated && overrules(text, stated, answer)) {
    const found = fromStatement(text, stated, answer, truncated);
    if (found !== CUT_OFF || !answer.text.startsWith(stated.text)) return found;
  }
  if ((answer.alternatives && isDoubted(text, answer)) || isHedged(text, answer, boxes.at(-answer.count - 1)))
    return HEDGE;
  const option = withLetter(answer, stated);
  if (stated && option !== answer) {
    const letter = fromStatement(text, stated, undefined, truncated);
    if (letter !== CUT_OFF) return letter === stated ? option : letter;
  }
  // A statement that repeats the box settles any doubt between them.
  return afterthought(text, answer, stated && !differ(stated, answer) ? stated.to : answer.to);
}

const PLAIN_END = /[\s$.*\\)\]]{0,5}$/y;
const PLAIN_LEAD = /(?<=(?:\bis|[=:\n]) ?(?:\$\$?|\\[([])?\s{0,8})/y;

/** Most responses close with their only box, and nothing before it can weaken it or be an earlier answer. */
function closesPlainly(text: string, box: Box): boolean {
  PLAIN_LEAD.lastIndex = box.from;
  PLAIN_END.lastIndex = box.to;
  if (!box.closed || !box.text || !PLAIN_END.test(text) || !PLAIN_LEAD.test(text)) return false;
  if (text.includes("####") && /#### ?[-$\d][^\sa-z]*\n/.test(text)) return false;
  for (let at = text.indexOf("wer"); at >= 0 && at < box.from - 40; at = text.indexOf("wer", at + 3)) {
    if (text[at - 1] === "s") return false;
  }
  return true;
}

function fromText(text: string, truncated: boolean): Finding {
  const written = findBoxes(text);
  if (written.length === 1 && closesPlainly(text, written[0])) return written[0];
  const boxes = withObjects(text, written, answerInField);
  const last = boxes.at(-1);
  const statements = findStatements(text, boxes);
  const question = unlabelledQuestion(
    text,
    [...boxes.slice(0, 20), ...statements].sort((a, b) => a.from - b.from)
  );
  if (question > 0) return fromText(text.slice(0, question), false);
  if (last)
    return fromBoxes(
      text,
      boxes,
      statements.filter(({from}) => from >= last.to),
      truncated
    );
  if (statements.length) return fromStatement(text, statements.at(-1)!, statements.at(-2), truncated);
  return (!truncated && bareValue(text)) || NO_ANSWER;
}

const moved = ({text, start, end}: Span, by: number): Span => ({text, start: start + by, end: end + by});
const shifted = (found: Finding, by: number): Finding => (typeof found === "string" ? found : moved(found, by));

/** The answer in a place that is meant for nothing else, where even words that cannot be read are one. */
function fromSlot(inside: string, closed: boolean, truncated: boolean): Finding {
  const found = fromText(inside, truncated);
  if (found !== NO_ANSWER || truncated) return found;
  const all = stripped(inside, 0, inside.length);
  if (!all.text) return NO_ANSWER;
  const isRead = readAnswer(all.text).type !== "unread";
  const isSentence = !isRead || /^[A-Z][a-z]+ [a-z]/.test(all.text);
  return (isSentence && soleNumber(inside, all.start, all.end)) || (isRead || closed ? all : NO_ANSWER);
}

function answerInField(field: string): Span | null {
  const found = field.length > MAX_FIELD ? NO_ANSWER : fromSlot(field, true, false);
  return typeof found === "string" ? null : found;
}

const CLOSING_TAG = /<\/answer>/gi;

/** A server that stops at `</answer>` leaves the tag open, so an open tag counts unless the response was cut off. */
function fromTags(text: string, open: number, truncated: boolean): Finding {
  const start = open + "<answer>".length;
  CLOSING_TAG.lastIndex = start;
  const close = CLOSING_TAG.exec(text)?.index ?? -1;
  const inside = text.slice(start, close < 0 ? text.length : close);
  const answer = shifted(fromSlot(inside, close >= 0, truncated && close < 0), start);
  if (typeof answer === "string" || close < 0) return answer;
  const end = close + "</answer>".length;
  const later = CORRECTION.test(text.slice(end, end + NEAR)) ? fromText(text.slice(end), truncated) : NO_ANSWER;
  if (later !== NO_ANSWER) return shifted(later, end);
  const before = /<answer>([^<]{1,200})<\/answer>\s*(?:,|or)?\s*$/.exec(text.slice(Math.max(0, open - 240), open));
  return before && differ(answer, span(before[1], 0, before[1].length)) ? HEDGE : afterthought(text, answer, end);
}

const ANSWER_TAG = /<answer>(?!\s{0,8}(?:(?:answer here|\.\.\.|and)\s{0,8})?<\/answer>| (?:and|tags?)\b)/iy;

/** The last answer tag from `start` to `end`, or −1. */
function lastTag(text: string, start: number, end: number): number {
  const part = text.slice(start, end);
  let tag = -1;
  for (let at = part.indexOf("<"); at >= 0; at = part.indexOf("<", at + 1)) {
    ANSWER_TAG.lastIndex = start + at;
    if (ANSWER_TAG.test(text)) tag = start + at;
  }
  return tag;
}

/** The last answer tag of a reply after which the thinking starts again, or −1. */
function tagBeforeThinking(text: string, markers: Marker[]): number {
  for (let i = markers.length - 1; i > 0; i--) {
    const [before, after] = [markers[i - 1], markers[i]];
    const tag = after.opens && !before.opens ? lastTag(text, before.end, after.start) : -1;
    if (tag >= 0) return tag;
  }
  return -1;
}

/** @param all The markers of `text`, or of a longer text that starts with it. */
function find(text: string, all: Marker[], truncated: boolean): Finding {
  const markers = all.filter(({end}) => end <= text.length);
  const {end: reply = 0, opens: unfinished = false} = markers.at(-1) ?? {};
  const tag = lastTag(text, reply, text.length);
  // An answer tag that closes the response also closes its thinking.
  const counts = tag >= 0 && (!unfinished || text.trimEnd().endsWith("</answer>"));
  const tagged = counts ? fromTags(text, tag, truncated) : NO_ANSWER;
  if (tagged !== NO_ANSWER) return tagged;
  if (reply === 0) return fromText(text, truncated);
  const found = unfinished ? UNFINISHED : shifted(fromText(text.slice(reply), truncated), reply);
  // Thinking that starts again after an answer, and comes to nothing, leaves that answer standing.
  const earlierTag = found === UNFINISHED || found === NO_ANSWER ? tagBeforeThinking(text, markers) : -1;
  return earlierTag >= 0 && !CORRECTION.test(text.slice(earlierTag)) ? fromTags(text, earlierTag, false) : found;
}

function hasAnswer(text: string, markers: Marker[]): boolean {
  const found = find(text, markers, false);
  return found !== NO_ANSWER && found !== UNFINISHED;
}

/** The box of a response that closes plainly and is all its own. It spares most responses the search for markers. */
function plainAnswer(response: string): Span | null {
  if (!response.includes("}", response.length - 6) || !isUnmarked(response)) return null;
  const boxes = findBoxes(response);
  if (boxes.length !== 1 || !closesPlainly(response, boxes[0])) return null;
  return ownText(response, [], (before) => hasAnswer(before, [])) === response ? boxes[0] : null;
}

const answered = (answer: Span): Extraction => ({answer: moved(answer, 0), missing: null, fallback: null});

function extractWithin(response: string, [start, end]: [number, number], truncated: boolean): Extraction {
  const {answer, missing, fallback} = extractAnswer(response.slice(start, end), {truncated});
  return {answer: answer && moved(answer, start), missing, fallback: fallback && moved(fallback, start)};
}

/**
 * The final answer of a response. `truncated` says that it hit the token limit, so that its last words may be half a
 * number.
 */
export function extractAnswer(response: string, {truncated = false}: {truncated?: boolean} = {}): Extraction {
  const turn = lastTurn(response);
  if (turn) return extractWithin(response, turn, truncated);
  const plain = plainAnswer(response);
  if (plain) return answered(plain);
  const echo = echoLength(response);
  if (echo) return extractWithin(response, [echo, response.length], truncated);
  const markers = thinkingMarkers(response);
  const text = ownText(beforeEndToken(response), markers, (before) => hasAnswer(before, markers));
  const reply = markers.findLast(({end}) => end <= text.length)?.end ?? 0;
  const cut = truncated && text.length === response.length;
  const found = find(text, markers, cut);
  if (typeof found !== "string") {
    // Where the prompt opens the thinking there is no tag, only long second thoughts that reach the token limit.
    const rest = cut ? text.slice(found.end) : "";
    if (rest.length > 2 * NEAR && /\b(?:Wait|But wait|Hmm)\b/.test(rest) && reply === 0) {
      return {answer: null, missing: UNFINISHED, fallback: null};
    }
    return answered(found);
  }
  if (found !== NO_ANSWER || cut) return {answer: null, missing: found === NO_ANSWER ? CUT_OFF : found, fallback: null};
  const start = Math.max(reply, text.lastIndexOf(" ", text.length - 5 * NEAR), text.length - 6 * NEAR);
  const fallback = numbersIn(text, start, text.length).at(-1) ?? null;
  return {answer: null, missing: text.trim() ? NO_ANSWER : "an empty response", fallback};
}
