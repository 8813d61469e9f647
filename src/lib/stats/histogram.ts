import type {Count} from "./count.js";

export const ACCURACY_BINS = [
  "0",
  ...Array.from({length: 9}, (_, i) => `(${i / 10}, ${(i + 1) / 10}]`),
  "(0.9, 1)",
  "1"
];

/** Which of the twelve bins holds c/n. */
export function accuracyBin({n, c}: Count): number {
  return c === n ? 11 : Math.ceil((10 * c) / n);
}

/** The number of problems in each of `ACCURACY_BINS`. */
export function accuracyHistogram(counts: readonly Count[]): number[] {
  const bins = ACCURACY_BINS.map(() => 0);
  for (const count of counts) bins[accuracyBin(count)]++;
  return bins;
}
