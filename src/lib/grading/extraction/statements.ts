// Answers given in prose: "the answer is 5", "Answer: 5", "5 is the answer" and "#### 5".

import {span} from "./boxes.js";
import type {Claim} from "./claim.js";
import {stripped, type Value, valueAt} from "./values.js";

export interface Statement extends Claim, Value {
  /** Whether it calls itself final or correct. */
  final: boolean;
}

const MAX_STATEMENTS = 40;

const SUBJECT = String.raw`answers?(?: (?:to|for) (?:the|this|your) (?:question|problem))?|(?<=(?:correct|right) )(?:option|choice)(?: letter)?`;
const VERB = String.raw`['’]s\b|(?:,? (?:therefore|thus|then),?)? (?:is|are|(?:should|must|would|will) be)\b`;
const LABEL_END = String.raw`(?=[ *]{0,3}[:=：]|(?<=final answer\*{0,2}) ?\n)`;
const CHINESE = String.raw`【答案】|答案(?:应该?)?[是为选：:]|正确的?选项[是为]|(?:故|所以|因此|本题)应?选择?(?=[\s:：*$(（]{0,4}[A-J]\b|[\s:：]{0,2}[A-J]{2})`;
const FOREIGN = String.raw`(?:\b(?:antwort|réponse|respuesta|resposta|risposta|jawaban)|ответ|答え|정답)(?: finale?)?(?=[ *]{0,3}[:：])`;
const OPENING = new RegExp(
  String.raw`\b(?:(final|correct|right|actual|true) )?(?:${SUBJECT})(?:\*\*)?(?:(${VERB})|${LABEL_END}|(?=[.!]|$))|(?<!#)####(?!#)|${CHINESE}|${FOREIGN}`,
  "gi"
);
/** Words before an opening that keep it from being a claim. */
const SUPPOSING =
  /(?:\b(?:if|whether|suppose|supposing|assume|assuming|unless|might|may|could|maybe|perhaps|tempting|wrong|incorrect|mistake|claims?|guess|doubt|not (?:sure|true))|(?:not|n['’]t) (?:think|believe|mean|say))\b[^.,;:!?\n]{0,40}$|(?:如果|假[设如]|若|可能|也许|或许|错误的?|误以为|不是说?)[^。，；：！？,.\n]{0,8}$/i;
/** The value in "so 5 is the answer". */
const VALUE_FIRST =
  /(?:^|[.,\n] ?|\b(?:so|thus|hence|therefore) )(\$[^$\n]{1,60}\$|\\\(.{1,60}\\\)|[-*(]{0,3}[\dA-J][^\s]{0,20}) is (?:the|our|my) $/di;
/** A response that closes by naming one option: "… is (C) 12." */
const CLOSING_OPTION = /(?:\b(?:is|option|choose):?\s{1,4}|:\n\n)(\([A-J]\))[^\n()]{0,80}\s{0,8}$/d;

function statementAt(text: string, {index, 0: opening, 1: emphasis, 2: verb}: RegExpExecArray): Statement | null {
  const start = Math.max(0, index - 90);
  const before = text.slice(start, index);
  if (SUPPOSING.test(before)) return null;
  const end = index + opening.length;
  if (!verb && /^[.!]?$/.test(text.slice(end, end + 1))) {
    const [from, to] = VALUE_FIRST.exec(before)?.indices![1] ?? [];
    if (from === undefined) return null;
    return {
      ...stripped(text, start + from, start + to!),
      from: start + from,
      to: end,
      mathematical: true,
      final: !!emphasis
    };
  }
  const value = valueAt(text, end, !verb);
  if (!value) return null;
  if (opening !== "####") return {...value, from: index, to: value.end, final: !!emphasis};
  // Markdown's headings have the same marker: "#### 1. Find the radius".
  const lineEnd = /^[^\n<]*/.exec(text.slice(value.end, value.end + 80))![0];
  const alone = value.mathematical && /^[\s.$*)\\]*$|^(?: [a-z]+){1,3}\.?\s*$/.test(lineEnd);
  return alone ? {...value, from: index, to: value.end, final: true} : null;
}

/** The answers that `text` states outside its boxes, in order. Of very many, the first and the last few. */
export function findStatements(text: string, boxes: Claim[]): Statement[] {
  const openings: RegExpExecArray[] = [];
  OPENING.lastIndex = 0;
  for (let match; (match = OPENING.exec(text));) openings.push(match);
  if (openings.length > MAX_STATEMENTS) openings.splice(MAX_STATEMENTS / 2, openings.length - MAX_STATEMENTS);
  const statements = openings
    .flatMap((opening) => statementAt(text, opening) ?? [])
    .filter(({from, to}) => !boxes.some((box) => box.from < to && from < box.to));
  // "The answer is simple" does not outweigh a value.
  const weighty = statements.filter(
    (x, i) => x.mathematical || x.final || /\d/.test(x.text) || !statements[i - 1]?.mathematical
  );
  if (weighty.length || boxes.length) return weighty;
  const start = Math.max(0, text.length - 120);
  const [from, to] = CLOSING_OPTION.exec(text.slice(start))?.indices![1] ?? [];
  if (from === undefined) return [];
  return [
    {...span(text, start + from, start + to!), from: start + from, to: start + to!, mathematical: true, final: false}
  ];
}
