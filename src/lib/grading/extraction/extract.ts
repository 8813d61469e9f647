import {readAnswer} from "../reading/read.js";
import type {Extraction} from "../types.js";
import {type Box, findBoxes, span} from "./boxes.js";
import {type Claim, CORRECTION, differ, type Finding, HEDGE, NEAR, NO_ANSWER} from "./claim.js";
import {lastList} from "./lists.js";
import {ownText, unlabelledQuestion} from "./run-on.js";
import {afterthought, isDisowned, isDoubted, isHedged, overrules} from "./stance.js";
import {findStatements, type Statement} from "./statements.js";
import {bareValue, numbersIn, soleNumber, stripped} from "./values.js";

const UNFINISHED = "unfinished thinking";
const CUT_OFF = "cut off before an answer";

function fromStatement(text: string, statement: Statement, earlier: Claim | undefined, truncated: boolean): Finding {
  if (truncated && !/[.)\]]\s|[$\n]/.test(text.slice(statement.to, statement.to + 80))) return CUT_OFF;
  return isHedged(text, statement, earlier) ? HEDGE : afterthought(text, statement, statement.to);
}

function fromBoxes(text: string, all: Box[], statements: Statement[], truncated: boolean): Finding {
  const [previous, last] = [all.at(-2), all.at(-1)!];
  if (!last.closed) {
    // A model that repeats itself until it is cut off has still answered.
    const repeats = previous?.text.startsWith(last.text) && all.at(-3)?.text === previous.text;
    if (!repeats || CORRECTION.test(text.slice(Math.max(previous!.to, last.from - NEAR), last.from)))
      return "a cut-off box";
  }
  const boxes = all.slice(0, all.findLastIndex((box) => box.closed && !isDisowned(text, box)) + 1);
  const stated = statements.findLast((statement) => statement.mathematical) ?? statements.at(-1);
  if (boxes.length === 0)
    return stated ? fromStatement(text, stated, undefined, truncated) : "the answer is taken back";

  const answer = lastList(text, boxes);
  if (stated && overrules(text, stated, answer)) {
    const found = fromStatement(text, stated, answer, truncated);
    if (found !== CUT_OFF || !answer.text.startsWith(stated.text)) return found;
  }
  if ((answer.alternatives && isDoubted(text, answer)) || isHedged(text, answer, boxes.at(-answer.count - 1)))
    return HEDGE;
  // A statement that repeats the box settles any doubt between them.
  return afterthought(text, answer, stated && !differ(stated, answer) ? stated.to : answer.to);
}

const PLAIN_LEAD = /(?<=(?:\bis|[=:\n]) ?(?:\$\$?|\\[([])?\s{0,8})/y;

/** Most responses close with their only box, and nothing before it can weaken it or be an earlier answer. */
function closesPlainly(text: string, box: Box): boolean {
  PLAIN_LEAD.lastIndex = box.from;
  if (!box.closed || text.length - box.to >= 6 || !PLAIN_LEAD.test(text)) return false;
  if (text.includes("####") && /#### ?[-$\d][^\sa-z]*\n/.test(text)) return false;
  for (let at = text.indexOf("wer"); at >= 0 && at < box.from - 40; at = text.indexOf("wer", at + 3)) {
    if (text[at - 1] === "s") return false;
  }
  return true;
}

function fromText(text: string, truncated: boolean): Finding {
  const boxes = findBoxes(text);
  const last = boxes.at(-1);
  if (boxes.length === 1 && closesPlainly(text, boxes[0])) return boxes[0];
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

function shifted(found: Finding, by: number): Finding {
  return typeof found === "string" ? found : {text: found.text, start: found.start + by, end: found.end + by};
}

const CLOSING_TAG = /<\/answer>/gi;

/** A server that stops at `</answer>` leaves the tag open, so an open tag counts unless the response was cut off. */
function fromTags(text: string, open: number, truncated: boolean): Finding {
  const start = open + "<answer>".length;
  CLOSING_TAG.lastIndex = start;
  const close = CLOSING_TAG.exec(text)?.index ?? -1;
  const inside = text.slice(start, close < 0 ? text.length : close);
  let found = fromText(inside, truncated && close < 0);
  if (found === NO_ANSWER && inside.trim() && !(truncated && close < 0)) {
    const all = stripped(inside, 0, inside.length);
    const isRead = readAnswer(all.text).type !== "unread";
    found =
      ((!isRead || /^[A-Z][a-z]+ [a-z]/.test(all.text)) && soleNumber(inside, all.start, all.end)) ||
      (all.text && (isRead || close >= 0) ? all : NO_ANSWER);
  }
  const answer = shifted(found, start);
  if (typeof answer === "string" || close < 0) return answer;
  const end = close + "</answer>".length;
  const later = CORRECTION.test(text.slice(end, end + NEAR)) ? fromText(text.slice(end), truncated) : NO_ANSWER;
  if (later !== NO_ANSWER) return shifted(later, end);
  const before = /<answer>([^<]{1,200})<\/answer>\s*(?:,|or)?\s*$/.exec(text.slice(Math.max(0, open - 240), open));
  return before && differ(answer, span(before[1], 0, before[1].length)) ? HEDGE : afterthought(text, answer, end);
}

const MARKS =
  /<(\/?)(?:think|thinking|reasoning)>|<\|(?:begin|(end))_of_thought\|>|<\|im_start\|>(?:think|(answer))|<(answer)>(?!\s{0,8}(?:(?:answer here|\.\.\.|and)\s{0,8})?<\/answer>| (?:and|tags?)\b)/iy;

/** Where the reply starts after any thinking (−1 if that never ends), its last answer tag, and any tag before it. */
function layout(text: string): {reply: number; tag: number; earlierTag: number} {
  let [reply, tag, earlierTag] = [0, -1, -1];
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", at + 1)) {
    MARKS.lastIndex = at;
    const match = MARKS.exec(text);
    if (!match) continue;
    const [mark, slash, end, turn, answer] = match;
    const closes = slash || end || turn;
    if (!answer && !closes && reply > 0 && tag >= 0) earlierTag = tag;
    if (answer) tag = at;
    else [reply, tag] = [closes ? at + mark.length : -1, -1];
  }
  return {reply, tag, earlierTag};
}

function find(text: string, truncated: boolean): Finding {
  const {reply, tag, earlierTag} = layout(text);
  // An answer tag that closes the response also closes its thinking.
  const counts = tag >= 0 && (reply >= 0 || text.trimEnd().endsWith("</answer>"));
  const tagged = counts ? fromTags(text, tag, truncated) : NO_ANSWER;
  if (tagged !== NO_ANSWER) return tagged;
  if (reply === 0) return fromText(text, truncated);
  const found = reply < 0 ? UNFINISHED : shifted(fromText(text.slice(reply), truncated), reply);
  // Thinking that starts again after an answer, and comes to nothing, leaves that answer standing.
  const fruitless = found === UNFINISHED || found === NO_ANSWER;
  return fruitless && earlierTag >= 0 && !CORRECTION.test(text.slice(earlierTag))
    ? fromTags(text, earlierTag, false)
    : found;
}

function hasAnswer(text: string): boolean {
  const found = find(text, false);
  return found !== NO_ANSWER && found !== UNFINISHED;
}

/**
 * The final answer of a response. `truncated` says that it hit the token limit, so that its last words may be half a
 * number.
 */
export function extractAnswer(response: string, {truncated = false}: {truncated?: boolean} = {}): Extraction {
  const text = ownText(response, hasAnswer);
  const cut = truncated && text.length === response.length;
  const found = find(text, cut);
  if (typeof found !== "string") {
    // Where the prompt opens the thinking there is no tag, only long second thoughts that reach the token limit.
    const rest = cut ? text.slice(found.end) : "";
    if (rest.length > 2 * NEAR && /\b(?:Wait|But wait|Hmm)\b/.test(rest) && layout(text).reply === 0) {
      return {answer: null, missing: UNFINISHED, fallback: null};
    }
    return {answer: {text: found.text, start: found.start, end: found.end}, missing: null, fallback: null};
  }
  if (found !== NO_ANSWER || cut) return {answer: null, missing: found === NO_ANSWER ? CUT_OFF : found, fallback: null};
  const start = Math.max(layout(text).reply, text.lastIndexOf(" ", text.length - 5 * NEAR), text.length - 6 * NEAR);
  const fallback = numbersIn(text, start, text.length).at(-1) ?? null;
  return {answer: null, missing: text.trim() ? NO_ANSWER : "an empty response", fallback};
}
