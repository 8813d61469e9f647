import {canonical} from "../canonical.js";
import {Budget} from "../numbers/budget.js";
import {roundsTo} from "../numbers/rounding.js";
import {readAnswer} from "../reading/read.js";
import type {Span} from "../types.js";

/** Something put forward as an answer. `from` and `to` take in its box or its opening words. */
export interface Claim extends Span {
  from: number;
  to: number;
}

/** An answer, or why there is none. */
export type Finding = Span | string;

export const NO_ANSWER = "no final answer";
export const HEDGE = "a hedge between several answers";
/** How far from an answer its surroundings are read. */
export const NEAR = 400;
/** Longer answers are the same only if their texts are, which bounds the work of extraction. */
const MAX_COMPARED = 200;

export function differ(a: Span, b: Span): boolean {
  if (a.text === b.text) return false;
  if (Math.max(a.text.length, b.text.length) > MAX_COMPARED) return true;
  const [x, y] = [a, b].map(({text}) => canonical(readAnswer(text), new Budget(10_000)));
  return x !== y;
}

/** Whether `shown` is a decimal that only rounds `exact`. */
export function isRounding(exact: Span, shown: Span): boolean {
  if (!/^-?\d+\.\d+$/.test(shown.text) || /^-?\d+$/.test(exact.text) || exact.text.length > MAX_COMPARED) return false;
  const [a, b] = [readAnswer(exact.text), readAnswer(shown.text)];
  return (
    a.type === "scalar" && b.type === "scalar" && roundsTo(a.value, shown.text, b.value, false, new Budget(20_000))
  );
}

/** The part of the sentence that comes before `at`. */
export function sentenceBefore(text: string, at: number): string {
  const sentences = text.slice(Math.max(0, at - NEAR / 2), at).split(/[.!?]\s|\n\n|[。！？]/);
  return sentences.at(-1)!;
}

export const CORRECTION =
  /\b(?:wait|actually|oops|sorry|mistake|error|wrong|incorrect|instead|correction|rather|forgot|missed|re-?read|however|no[,:])|不对|错了|有误|等等|更正|重新/i;
