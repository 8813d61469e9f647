// One problem's CoT-pass@k from a few labels. Its correct samples are read in a random order until one is valid. If that
// is the j-th, the chance that k draws hold at least j correct samples is an unbiased estimate.
import {checkDraw} from "./count.js";

/** How far one problem's correct samples have been read, in their random order. */
export interface Reading {
  /** How many were read before a valid one, the first without a label, or the end. */
  failed: number;
  /** Whether it came to a valid one or to the end. */
  finished: boolean;
  /** How many were read before the first ambiguous one, if there was one. */
  beforeAmbiguous?: number;
}

/** The same reading, had its first ambiguous sample been valid. */
export function leniently(reading: Reading): Reading {
  return reading.beforeAmbiguous === undefined ? reading : {failed: reading.beforeAmbiguous, finished: true};
}

/** The hypergeometric P(X ≥ j) at each of the ascending `ks`, as the sum of the chances that draw t is the j-th correct one. */
export function atLeastCurve(n: number, c: number, j: number, ks: readonly number[]): number[] {
  checkDraw(n, c, ks.at(-1) ?? 0);
  if (j > c) return ks.map(() => 0);
  // In logarithms, as the first chances can be too small for a double.
  let logChance = 0;
  for (let i = 0; i < j; i++) logChance += Math.log((c - i) / (n - i));
  let [t, total] = [j, 0];
  return ks.map((k) => {
    if (k >= n - c + j) return 1;
    for (; t <= k; t++) {
      total += Math.exp(logChance);
      logChance += Math.log((t / (t - j + 1)) * ((n - t - c + j) / (n - t)));
    }
    return Math.min(total, 1);
  });
}
