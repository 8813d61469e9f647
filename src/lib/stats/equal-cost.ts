import type {StopRule} from "../model/study.js";
import {smallestN, sum, type Count} from "./count.js";
import {meanPass} from "./pass.js";

/** Tokens in a sample: the mean over problems of each problem's mean. Null where the run has no token counts. */
export function meanTokens(
  {n, tokens, stopAfter}: {n: number[]; tokens: number[] | null; stopAfter?: StopRule},
  rows: readonly number[]
): number | null {
  const first = stopAfter?.atLeast ?? Infinity;
  return tokens && sum(rows.map((row) => tokens[row] / Math.min(n[row], first))) / rows.length;
}

/** The cost of each k: k × mean tokens. */
export function costOf(ks: readonly number[], tokensEach: number): number[] {
  return ks.map((k) => k * tokensEach);
}

/** pass@k at the largest k that a budget of tokens pays for; null if it pays for no sample, or for more than n. */
export function passAtCost(
  counts: readonly Count[],
  tokensEach: number,
  budget: number
): {k: number; pass: number} | null {
  const k = Math.floor(budget / tokensEach + 1e-9);
  return k >= 1 && k <= smallestN(counts) ? {k, pass: meanPass(counts, [k])[0]} : null;
}
