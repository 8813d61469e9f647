// A base model often goes on after its answer: it invents the next question, and answers that too.

import type {Marker} from "../../text/thinking.js";
import {type Claim, CORRECTION, NEAR, sentenceBefore} from "./claim.js";

const DECOR = String.raw`[ \t#*>\[]{0,8}`;
const NUMBERED = String.raw`(?: ?#?\d{1,4}(?:\.\d{1,3})?)?`;
const TURN = String.raw`(?:User|Human|USER|HUMAN|Instruction|Your turn)[*\]]{0,2} ?:|user\n|You are an? (?:AI|helpful) assistant`;
const ANOTHER = String.raw`(?:(?:New|Next|Another|Follow-up|Practice|Similar) )?`;
const HEADING = String.raw`[Qq]uestion|[Pp]roblem|QUESTION|PROBLEM|Q|Exercise|Example|Task|Input|问题|题目`;
const QUESTION = String.raw`${ANOTHER}(?:${HEADING})${NUMBERED}(?:[*\]]{0,2} ?[:：\n]|(?<=\d)[.)][ *]|\] )`;
const REPLY = String.raw`(?:Solution|My solution|Answer|Assistant|A)[*\]]{0,2} ?[:\n]`;

const LABEL = new RegExp(`${DECOR}(?:(${TURN})|(${QUESTION})|${REPLY})`, "y");
const GETS_REPLY = new RegExp(String.raw`[a-z] [a-z][^]*?(?:\n${DECOR}|\? )${REPLY}`);
const END_OF_TEXT =
  /<\|(?:endoftext|im_end|eot_id|eom_id|start_header_id|end_of_text|return|user)\|>|<\|end\|>(?!\s?<\|(?:start\|>(?!user)|channel))|<\|im_start\|>(?!think|answer)|<\/s>|<eos>|<eoa>|<turn\|>|<end_of_turn>|<｜end▁of▁sentence｜>|<\/answer>(?=\s{0,4}(?:User|Human):)/y;
const ASKING = /\?\s*$|^\s*(?:Find|Compute|Calculate|Evaluate|Determine|Solve|Simplify|What|How)\b/;
const PREAMBLE =
  /\b(?:let['’]?s|let us|let me|restate|step[- ]by[- ]step|to (?:solve|find|determine)|given|problem|we (?:are|need)|sure|certainly)\b/i;
const SELF_TALK = /\b(?:I|we|me|us|our|let['’]s|hmm|but|so|that|this|these|right|correct|check|verify|why)\b/i;
const ANNOUNCED =
  /(?<=[.$\]}] ?)(?:Human|User|Question|Problem|Q):|\b(?:another|next|new|a similar|a different|(?:answer|solve) (?:this|the following)(?= \w+(?: on your own)?:)) (?:math )?(?:problem|question|exercise)\b/i;
const MAX_LABELS = 12;
const NEWLINE = 10;

/** The first two characters of labels. Looking them up rules out most lines far faster than `LABEL` can. */
const STARTS = "Us|US|us|Hu|HU|In|Yo|Ne|Fo|Pr|PR|pr|Si|So|Ex|Ta|My|qu".split("|");
const MAY_START = new Uint8Array(128 * 128);
for (const start of STARTS) MAY_START[128 * start.charCodeAt(0) + start.charCodeAt(1)] = 1;
for (const letter of "QA") MAY_START.fill(1, 128 * letter.charCodeAt(0), 128 * (letter.charCodeAt(0) + 1));
const IS_DECOR = new Uint8Array(128);
for (const mark of " \t#*>[") IS_DECOR[mark.charCodeAt(0)] = 1;

function mayBeLabel(text: string, start: number): boolean {
  for (let at = start; at < start + 9 && at + 1 < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 128) return true;
    if (!IS_DECOR[code]) return MAY_START[128 * code + (text.charCodeAt(at + 1) & 127)] === 1;
  }
  return false;
}

export function beforeEndToken(text: string): string {
  for (let at = text.indexOf("<", 1); at >= 0; at = text.indexOf("<", at + 1)) {
    END_OF_TEXT.lastIndex = at;
    if (END_OF_TEXT.test(text)) return text.slice(0, text.startsWith("</answer>", at) ? END_OF_TEXT.lastIndex : at);
  }
  return text;
}

const ECHO = /^\s{0,8}(?:Preamble|Subproblem 0):/;
const PART = /(?<=^|\n)(?:Subproblem (\d+)|Problem|Preamble):/g;

/**
 * A problem in parts, as in Minerva, quotes the solved parts before the one that it asks. This is how much of a
 * response only repeats those.
 */
export function echoLength(text: string): number {
  if (!ECHO.test(text)) return 0;
  let [length, next] = [0, 0];
  for (const {index, 1: number} of text.matchAll(PART)) {
    if (number === `${next}`) length = next++ > 0 ? index : 0;
    else if (next > 0) break;
  }
  return length;
}

const MODEL_TURN = "[assistant]\n";

/** In a conversation, whose turns stand under their roles, only the model's last turn can give its answer. */
export function lastTurn(text: string): [start: number, end: number] | null {
  if (!text.startsWith(MODEL_TURN)) return null;
  const later = text.lastIndexOf(`\n\n${MODEL_TURN}`);
  const from = later < 0 ? 0 : later + 2;
  const [{length: heading}] = /^(?:\[assistant\]\n)+/.exec(text.slice(from)) ?? [""];
  const next = text.slice(from).search(/\n\n\[(?:user|tool|system)\]\n/);
  return [from + heading, next < 0 ? text.length : from + Math.max(heading, next)];
}

/** Whether `at` lies in thinking that the prompt opened, where the problem is often quoted. */
function isThinking(markers: Marker[], at: number): boolean {
  const close = markers.find(({opens}) => !opens)?.start ?? -1;
  return close > at && (markers[0].start < at || !markers[0].opens);
}

/**
 * The response without what follows its own end. A label such as `Problem:` may also restate the problem, so it ends
 * the response only after an answer, or after finished working when it gets a reply of its own.
 */
export function ownText(text: string, markers: Marker[], hasAnswer: (text: string) => boolean): string {
  let labels = 0;
  for (let at = text.indexOf("\n"); at >= 0 && labels < MAX_LABELS; at = text.indexOf("\n", at + 1)) {
    while (text.charCodeAt(at + 1) === NEWLINE) at++;
    if (!mayBeLabel(text, at + 1)) continue;
    LABEL.lastIndex = at + 1;
    const label = LABEL.exec(text);
    if (!label) continue;
    labels++;
    const [, turn, question] = label;
    const before = text.slice(0, at).trimEnd();
    const lineStart = before.lastIndexOf("\n") + 1;
    const line = before.slice(Math.max(lineStart, before.length - 4 * NEAR));
    if (!before || (!turn && isThinking(markers, at))) continue;
    if (turn) return before;
    if (question) {
      if (/\b(?:re-?read|read (?:it|the \w+) again|look again)/i.test(line)) continue;
      const isPreamble = line.endsWith(":") || (before.length < NEAR && !/=/.test(before) && PREAMBLE.test(line));
      if (hasAnswer(before) || (!isPreamble && GETS_REPLY.test(text.slice(at, at + 2 * NEAR)))) return before;
    } else if (ASKING.test(line) && !CORRECTION.test(line) && hasAnswer(before.slice(0, lineStart))) {
      return before.slice(0, lineStart);
    }
  }
  return text;
}

/** Where a new question starts between two claims with no label at the start of a line, or −1. */
export function unlabelledQuestion(text: string, claims: Claim[]): number {
  for (let i = 0; i < Math.min(claims.length - 1, MAX_LABELS); i++) {
    const {from, to} = claims[i];
    const gap = text.slice(to, Math.min(claims[i + 1].from, to + 2 * NEAR));
    const announced = ANNOUNCED.exec(gap);
    if (announced && !CORRECTION.test(gap.slice(0, announced.index))) return to + announced.index;
    const [lead, line] = /^[^\n]{0,40}\n+(?=(.+))/.exec(gap) ?? ["", ""];
    if (
      !/\d/.test(line) ||
      SELF_TALK.test(line) ||
      CORRECTION.test(gap) ||
      /^\W*(?:Step|Part|Now|Next|Then)\b/.test(line)
    )
      continue;
    const sentence = sentenceBefore(text, from) + text.slice(from, to);
    const isQuestion = /\?(?:\s|$)/.test(line);
    const isFinal = /answer|####/i.test(sentence);
    if (
      isFinal
        ? isQuestion || ASKING.test(line)
        : isQuestion && lead.endsWith("\n\n") && !/\b(?:step|first)\b/i.test(sentence)
    ) {
      return to + lead.length;
    }
  }
  return -1;
}
