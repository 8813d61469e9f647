import {closingBrace} from "../../text/formulas.js";
import type {Span} from "../types.js";
import type {Claim} from "./claim.js";

/** One that is left blank has no text. */
export interface Box extends Claim {
  closed: boolean;
}

/** `text` from `start` to `end`, without the spaces around it. */
export function span(text: string, start: number, end: number): Span {
  const raw = text.slice(start, end);
  const trimmed = raw.trim();
  const from = trimmed.length === raw.length ? start : start + raw.length - raw.trimStart().length;
  return {text: trimmed, start: from, end: from + trimmed.length};
}

/** What follows the letters `box` in `\boxed{`, `\fbox{`, `\framebox[2cm]{` and `\bbox[red]{`. */
const OPENING = /(?:ed)?(?:\[[^\]\n]{0,40}\]){0,2}\s{0,8}\{/y;
const UNBRACED =
  /ed(?: {0,8}\(([^()\n]{1,80})\)| {0,8}((?:-?\d+(?:[.,]\d+)*|\\(?!boxed)[a-zA-Z]+|(?<= )[A-Z]\b)[^\s$]{0,80}?)(?=[.,]?(?:[\s$]|\\[)\]]|$)))/dy;
const TOKEN_END = "<|end_of_box|>";

/** Where the command that has `box` at `at` starts, or −1. A JSON escape may have eaten `\b` or `\f`. */
function commandStart(text: string, at: number): number {
  if (text.startsWith("ed", at + 3))
    return text[at - 1] === "\\" ? at - 1 : /[a-zA-Z]/.test(text[at - 1] ?? "") ? -1 : at;
  const prefix = /(?:\\f|\\frame|\\b|\f)$/.exec(text.slice(Math.max(0, at - 6), at));
  return prefix ? at - prefix[0].length : -1;
}

function boxAt(text: string, at: number): Box | null {
  if (text.startsWith("<|begin_of_box|>", at - 11)) {
    const end = text.indexOf(TOKEN_END, at);
    const inside = span(text, at + 5, end < 0 ? text.length : end);
    return {...inside, from: at - 11, to: end < 0 ? text.length : end + TOKEN_END.length, closed: end >= 0};
  }
  const from = text[at] === "\b" ? at : commandStart(text, at);
  if (from < 0) return null;
  OPENING.lastIndex = UNBRACED.lastIndex = at + 3;
  if (OPENING.test(text)) {
    const close = closingBrace(text, OPENING.lastIndex - 1);
    const {text: inside, start, end} = span(text, OPENING.lastIndex, close < 0 ? text.length : close);
    // A minus sign just outside the box is part of the value.
    const negated = text[from - 1] === "-" && /[$=(] ?$/.test(text.slice(Math.max(0, from - 3), from - 1));
    return {
      text: negated ? `-(${inside})` : inside,
      start,
      end,
      from,
      to: close < 0 ? text.length : close + 1,
      closed: close >= 0
    };
  }
  const bare = text[from] === "\\" ? UNBRACED.exec(text) : null;
  if (!bare) return null;
  const [start, end] = bare.indices![1] ?? bare.indices![2]!;
  return {...span(text, start, end), from, to: UNBRACED.lastIndex, closed: true};
}

/** A box that is left blank: `\boxed{}`, `\boxed{...}` or `\boxed{your answer}`. */
const PLACEHOLDER =
  /^(?:\\[,;! ]|\\q?quad|\\[lc]?dots|\\text\b|\\phantom\{\w*\}|[\s.?…_<>[\]{}~]|your|the|final|answer|result|here)*$/i;
/** The words before a blank box that is not meant to be filled: "put it within \boxed{}", or an option's letter. */
const MENTION =
  /(?<=(?:\b(?:in|into|within|inside|us(?:e|ing)|with|as|format|form|like|an?|the)|\([A-J]\)|[在于用入])[\s:：$`'"*]{0,4}(?:\\[([])?[ \\]?)/iy;

export const isBlank = (text: string): boolean => text.length < 60 && PLACEHOLDER.test(text);

export function isMentioned(text: string, box: Box): boolean {
  MENTION.lastIndex = box.from;
  return MENTION.test(text);
}

/** After this many boxes that never close, the rest of the text counts as one. */
const MAX_UNCLOSED = 4;

/** The outermost boxes, in order. The last may be cut off. */
export function findBoxes(text: string): Box[] {
  const boxes: Box[] = [];
  let unclosed = 0;
  // An x is rare, which makes it the fastest letter to look for.
  for (let x = text.indexOf("x", 2); x >= 0; x = text.indexOf("x", x + 1)) {
    if (text.charCodeAt(x - 1) !== 111 || (text.charCodeAt(x - 2) !== 98 && text.charCodeAt(x - 2) !== 8)) continue;
    const box = boxAt(text, x - 2);
    if (!box) continue;
    if (box.closed && isBlank(box.text)) {
      if (isMentioned(text, box)) continue;
      box.text = "";
    }
    if (boxes.at(-1)?.closed === false) boxes.pop();
    boxes.push(box);
    if (box.closed) x = box.to - 1;
    else if (++unclosed > MAX_UNCLOSED) break;
  }
  return boxes;
}
