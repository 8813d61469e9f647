// Whether two files speak of the same problem. Harnesses wrap questions in prompts and mangle golds.
import {graderFor} from "../grading/index.js";
import type {Wording} from "./wordings.js";

/** Below this many words, a likeness may be chance, or two problems made from one template. */
const FEWEST_WORDS = 8;
const FEWEST_WITH_GOLD = 3;
const NEAR_COPY_WORDS = 20;
const NEAR_COPY_SHARE = 0.85;

/** From worst to best. */
export const DIFFERENT = 0;
const ALIKE = 1;
const WRAPPED = 2;
export const EQUAL = 3;

/** The weaker kinds of likeness count only where the golds or the ids bear them out. */
export function likeness(a: Wording, b: Wording, sameGold: boolean, sameId: boolean): number {
  if (a.text === b.text) return EQUAL;
  const within = (inner: Wording, outer: Wording): boolean =>
    outer.text.includes(inner.text) &&
    (sameGold || inner.text.includes(outer.core) || (sameId && inner.words.length >= FEWEST_WORDS));
  if (within(a, b) || within(b, a)) return WRAPPED;
  if (a.core === b.core && a.coreWords.length >= (sameGold ? FEWEST_WITH_GOLD : FEWEST_WORDS)) return WRAPPED;
  return sameGold && nearCopies(a.coreWords, b.coreWords) ? ALIKE : DIFFERENT;
}

/** One is the other with a few words mended, or with its figure left out, and none of its numbers changed. */
function nearCopies(a: string[], b: string[]): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length < NEAR_COPY_WORDS) return false;
  const numbers = (words: string[]): string[] => words.filter((word) => /\d/.test(word));
  if (!isSubsequence(numbers(short), numbers(long))) return false;
  const triples = (words: string[]): string[] => words.slice(2).map((word, i) => `${words[i]} ${words[i + 1]} ${word}`);
  const known = new Set(triples(long));
  return triples(short).filter((triple) => known.has(triple)).length >= NEAR_COPY_SHARE * (short.length - 2);
}

function isSubsequence(short: ArrayLike<string>, long: ArrayLike<string>): boolean {
  let found = 0;
  for (let i = 0; i < long.length && found < short.length; i++) if (long[i] === short[found]) found++;
  return found === short.length;
}

/**
 * Whether two golds are one answer. A harness's cleaning drops units, letters and mark-up but keeps digits and signs,
 * so `4:30p..` agrees with `\text{4:30 p.m.}`, and `-5` does not agree with `5`.
 */
export function goldsAgree(a: string, b: string, choices?: string[]): boolean {
  if (a === b) return true;
  const signs = (gold: string): string => (gold.match(/[-+/[\]]|\d+(?:\.\d+)?|\\(?:sqrt|pi|infty)/g) ?? []).join(" ");
  const letters = (gold: string): string => gold.toLowerCase().replace(/\\[a-z]+|[^\p{L}]/gu, "");
  const [short, long] = [letters(a), letters(b)].sort((x, y) => x.length - y.length);
  // With no digits to go by, a letter or two could be part of anything.
  const isDistinctive = /\d/.test(a) || short.length > 2 || short === long;
  if (signs(a) === signs(b) && isDistinctive && (short || signs(a)) && isSubsequence(short, long)) return true;
  return graderFor({gold: a, choices}).grade(b).correct || graderFor({gold: b, choices}).grade(a).correct;
}
