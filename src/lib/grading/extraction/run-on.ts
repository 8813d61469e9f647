// A base model often goes on after its answer: it invents the next question, and answers that too.

const DECOR = String.raw`[ \t#*>\[]{0,8}`;
const NUMBERED = String.raw`(?: ?#?\d{1,4}(?:\.\d{1,3})?)?`;
const TURN = String.raw`(?:User|Human|USER|HUMAN|Instruction)[*\]]{0,2} ?:|(?:user|system)\n|You are an? (?:AI|helpful) assistant`;
const QUESTION = String.raw`(?:(?:New|Next|Another|Follow-up|Practice|Similar) )?(?:[Qq]uestion|[Pp]roblem|QUESTION|PROBLEM|Q|Exercise|Example|Task|问题|题目)${NUMBERED}(?:[*\]]{0,2} ?[:：]|[*\]]{0,2} ?\n|(?<=\d)[.)] |(?<=\])|\] )`;
const REPLY = String.raw`(?:Solution|Answer|Assistant|A)[*\]]{0,2} ?[:\n]`;

const LABEL = new RegExp(`${DECOR}(?:(${TURN})|(${QUESTION})|(${REPLY}))`, "y");
const NEXT_REPLY = new RegExp(`(?:\\n${DECOR}|\\? )${REPLY}`);
const INLINE = /(?<=[.$\]}] ?)(?:Human|User|Question|Problem|Q):/g;
const END_OF_TEXT =
  /<\|(?:endoftext|im_end|im_start|eot_id|end_of_text|end|user)\|>|<\/s>|<eos>|<end_of_turn>|<｜end▁of▁sentence｜>/y;
const ASKING = /\?\s*$|^\s*(?:Find|Compute|Calculate|Evaluate|Determine|Solve|Simplify|What|How)\b/;
const MAX_LABELS = 12;

/** The first letters of labels, and the marks that may come before them. */
const MAY_START = new Uint8Array(128);
for (const letter of " \t#*>[UHIusYNAFPSQqpET") MAY_START[letter.charCodeAt(0)] = 1;

function tokenEnd(text: string): number {
  for (let at = text.indexOf("<", 1); at >= 0; at = text.indexOf("<", at + 1)) {
    END_OF_TEXT.lastIndex = at;
    if (END_OF_TEXT.test(text)) return at;
  }
  return text.length;
}

/**
 * The response without what follows its own end. A label such as `Problem:` may also restate the problem, so it ends
 * the response only after an answer, or after finished working when it gets a reply of its own.
 */
export function ownText(response: string, hasAnswer: (text: string) => boolean): string {
  const text = response.slice(0, tokenEnd(response));
  let labels = 0;
  for (let at = text.indexOf("\n"); at >= 0 && labels < MAX_LABELS; at = text.indexOf("\n", at + 1)) {
    if (MAY_START[text.charCodeAt(at + 1)] === 0) continue;
    LABEL.lastIndex = at + 1;
    const label = LABEL.exec(text);
    if (!label) continue;
    labels++;
    const [, turn, question] = label;
    const before = text.slice(0, at).trimEnd();
    if (turn && before) return before;
    if (question) {
      if (hasAnswer(before)) return before;
      const worked =
        /\d/.test(before) &&
        /[\d.$)\]]$/.test(before.slice(-1)) &&
        !/^\W*(?:Given|Let's|We are|To )/.test(before.slice(before.lastIndexOf("\n") + 1));
      if (worked && NEXT_REPLY.test(text.slice(at, at + 1500))) return before;
    } else if (!turn) {
      // A reply with no label on its question.
      const start = before.lastIndexOf("\n") + 1;
      if (ASKING.test(before.slice(start, start + 1500)) && hasAnswer(before.slice(0, start)))
        return before.slice(0, start);
    }
  }
  return text;
}

/** The place of a label that follows an answer on the same line, as in `…is 5.Human: …`, or −1. */
export function inlineLabel(text: string, after: number): number {
  INLINE.lastIndex = after;
  return INLINE.exec(text)?.index ?? -1;
}
