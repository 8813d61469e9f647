// Whether a response stands by a claim: it may deny it, hedge it, take it back or replace it.

import {isConstant} from "../numbers/expression.js";
import {letterOf} from "../reading/answer.js";
import {readAnswer} from "../reading/read.js";
import type {Span} from "../types.js";
import {type Claim, CORRECTION, differ, type Finding, HEDGE, isRounding, NEAR, sentenceBefore} from "./claim.js";
import type {Statement} from "./statements.js";
import {numbersIn, valueAt} from "./values.js";

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map((pattern) => pattern.source).join("|"), flags);

const DENIED =
  /(?:\bnot|n['’]t(?: be)?|\b(?:cannot|never) be|\brather than|\binstead of|\\neq?|不是|不等于|不为|[而并]非)\s*(?:\$+|\\[([])?\s*$/i;
const SUPPOSED =
  /\b(?:suppose|assume|if the answer|might|tempt\w+|naive\w*|at first|initially|mistake|wrong answer)\b/i;
const REBUTTED = /^[^\n]{0,120}?(?:\bbut\b|\bhowever\b|contradict|impossible|\bfails?\b|\bwrong\b)/i;
const UNSURE = anyOf(
  "i",
  /\b(?:not sure|unsure|not certain|uncertain|unclear|(?:don['’]t|do not) know) (?:which|whether|between)/,
  /\b(?:cannot|can['’]t|can not|unable to) (?:tell|decide|choose|say|determine which|pick)/,
  /\beither (?:one|could|is possible)|\bone of (?:these|them|the two) is|\bdepending on|\bboth (?:are|seem|look) (?:\w+ly )?(?:possible|plausible|reasonable)/,
  /不确定|无法(?:确定|判断)|取决于/
);
const TENTATIVE =
  /\b(?:could|might|may) (?:also|instead|equally|be)\b|\b(?:maybe|perhaps|possibly|another (?:possib\w+|reading|interpretation))\b|^\W*or\b(?! rather)|[也还又](?:有?可能|可以是)|也许|或许|^\s*或/i;
const RETRACTION = anyOf(
  "i",
  /\b(?:that|this|it)(?: answer| result| value| idea)?(?: is|['’]s| was) (?:\w+ly )?(?:wrong|incorrect|not (?:right|correct|the answer)|a mistake)/,
  /^[\s$*\\)\]]*,? ?(?:which )?(?:is|was|would be) (?:\w+ly )?(?:wrong|incorrect|not (?:right|correct|the answer))/,
  /\b(?:that|this) (?:can['’]t|cannot|isn['’]t) (?:be )?(?:right|correct)/,
  /\bI(?:['’]ve| have)? (?:made an? (?:\w+ )?(?:mistake|error)|was wrong|miscounted|miscalculated|double[- ]counted)/,
  /\bI(?: am|['’]m)? (?:retract|withdraw|take (?:that|it) back|give up|(?:unable to|cannot|can['’]t) solve)/,
  /\b(?:(?:scratch|ignore|disregard) that|correction:|(?:no,? wait|(?:wait|hmm|actually),? no)[,.:!])/,
  /\b(?:oops|whoops|on second thoughts?|I (?:forgot|overlooked|missed|misread)|but it(?: is|['’]s) (?:really|actually))\b/,
  /\bso (?:this|that) (?:is not|isn['’]t) (?:valid|possible|allowed)/,
  /(?<=^|[，。！,.!\n] ?)(?:但是?)?(?:我|这|这个答案)?(?:不对|算?错了|是错的|有误)/
);
const REPLACEMENT = anyOf(
  "gi",
  /\b(?:it|that|this|the \w+) should (?:\w+ly )?(?:be|have been)/,
  /\b(?:actually|no|wait|sorry|oops|thoughts?)[,.]? it(?: is|['’]s)|\bit(?: is|['’]s) (?:actually|really)/,
  /\bI meant?|\bmake that|\bthe (?:correct|right|true) \w+ is|\bcorrection:|\b(?:no,? wait|wait,? no|or rather),?/,
  /应该?[是为]/
);
const ALTERNATIVE_AFTER =
  /^[\s$*)\]\\.]{0,8}[,(]? ?\(?(?:or(?: maybe| perhaps| possibly| it (?:could|might) be)?|(?:but|though|although) it (?:could|might|may)(?: also)? be) |^[\s$*)\]\\。，,]{0,8}(?:或者?是?|还是|也(?:可能|许)是)/i;
const OPTION = /^\(?([A-J])\)?$/;
const ALTERNATIVE_BEFORE = /\b(?:is|be|either) \$?(-?\d+)\$?,? or (?:\$|\\\()?$|(?<![\d.])(-?\d+)\$? ?或者? ?\$?$/;

/** Whether the claim is made only to be turned down: "not 9", or "one might guess 9, but…". */
export function isDisowned(text: string, claim: Claim): boolean {
  if (DENIED.test(text.slice(Math.max(0, claim.from - 20), claim.from))) return true;
  if (text.length - claim.to < 8) return false;
  return REBUTTED.test(text.slice(claim.to, claim.to + 140)) && SUPPOSED.test(sentenceBefore(text, claim.from));
}

/** Whether words of doubt surround a list of alternatives, which could otherwise be an equation's solutions. */
export function isDoubted(text: string, claim: Claim): boolean {
  const around = sentenceBefore(text, claim.from) + text.slice(claim.from, claim.to + NEAR);
  return UNSURE.test(around) || /\b(?:could|might|maybe|perhaps|possibly)\b|可能|也许|或许|还是/i.test(around);
}

/** Whether the claim and an earlier one are both left standing. */
export function isHedged(text: string, claim: Claim, earlier: Claim | undefined): boolean {
  const sentence = sentenceBefore(text, claim.from);
  const rival = ALTERNATIVE_BEFORE.exec(sentence)?.slice(1).find(Boolean);
  if (rival && /^-?\d+$/.test(claim.text) && rival !== claim.text) return true;
  if (!earlier || claim.from - earlier.to > NEAR) return false;
  const gap = text.slice(earlier.to, claim.from);
  const cases =
    (/^\W*(?:if|assuming)\b|当.*时|若|如果/i.test(sentenceBefore(text, earlier.from)) ||
      /^[^.\n]{0,12}\bif\b/.test(gap)) &&
    /\b(?:if|otherwise|assuming|else)\b|[；;，]\s*(?:当|若|如果|否则)/i.test(
      sentence + text.slice(claim.to, claim.to + 14)
    );
  const either = /\bor (?!rather)[^.]*$/.test(gap) && !CORRECTION.test(gap) && sentence.length > gap.length;
  const open = cases || either || TENTATIVE.test(sentence) || UNSURE.test(text.slice(claim.to, claim.to + NEAR));
  return open && differ(claim, earlier);
}

/** What the text from `end` on makes of an answer. */
export function afterthought(text: string, answer: Span, end: number): Finding {
  const tail = text.slice(end, end + NEAR);
  const alternative = ALTERNATIVE_AFTER.exec(tail);
  const other = alternative && valueAt(text, end + alternative[0].length);
  const shape = (x: Span): string =>
    /^-?\d+\)?$/.test(x.text) ? "integer" : /^(?:\W|text)*[A-J]\W*$/.test(x.text) ? "letter" : x.text;
  if (other && shape(other) === shape(answer) && differ(answer, other)) return HEDGE;

  const retraction = RETRACTION.exec(tail);
  if (!retraction && !CORRECTION.test(tail.slice(0, 60))) return answer;
  const replacement = [...text.slice(end, end + 2 * NEAR).matchAll(REPLACEMENT)].at(-1);
  const value = replacement && valueAt(text, end + replacement.index + replacement[0].length);
  if (value?.mathematical && /^[^\n=]{0,80}\s*$/.test(text.slice(value.end, value.end + 200))) return value;
  if (!retraction || retraction.index > 120) return answer;
  const clause = sentenceBefore(tail, retraction.index);
  const asked =
    /^[^.\n]*\?/.test(tail.slice(retraction.index)) || /\b(?:if|whether|unless|in case|maybe|perhaps)\b/i.test(clause);
  // Checking again and finding the same stands by it.
  const confirmed =
    numbersIn(text, Math.max(end + retraction.index, text.length - 80), text.length).at(-1)?.text === answer.text &&
    /\b(?:still|indeed|after all|confirm\w*)\b/i.test(text.slice(-120));
  return asked || confirmed ? answer : "the answer is taken back";
}

/** A box and then "Answer: B" are one answer, the option with its content. */
export function withLetter(box: Claim, statement: Statement | undefined): Span {
  const letter = statement && OPTION.exec(statement.text)?.[1];
  if (!letter || letterOf(readAnswer(box.text))) return box;
  return {text: `(${letter}) ${box.text}`, start: box.start, end: statement.end};
}

/** Whether a statement after a box replaces it. Without a correction, a rounded value or a letter only restates it. */
export function overrules(text: string, statement: Statement, box: Claim): boolean {
  if (!differ(statement, box)) return false;
  const corrected = CORRECTION.test(text.slice(Math.max(box.to, statement.from - NEAR), statement.from));
  if (!statement.mathematical) return corrected && !/\d/.test(box.text);
  if (corrected) return true;
  const [stated, boxed] = [readAnswer(statement.text), readAnswer(box.text)];
  if (OPTION.test(statement.text) && letterOf(boxed)) return true;
  if (stated.type !== "scalar" || boxed.type !== "scalar") return statement.final && stated.type === boxed.type;
  const converted =
    stated.unit?.kind !== boxed.unit?.kind && ![statement, box].every(({text}) => /^\W*\d+(?: [a-z]+)?$/.test(text));
  if (converted || !letterOf(stated) !== !letterOf(boxed) || isRounding(box, statement) || isRounding(statement, box))
    return false;
  return statement.final || (isConstant(stated.value) && isConstant(boxed.value) && !stated.unit);
}
