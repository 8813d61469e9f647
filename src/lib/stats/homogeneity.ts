// Whether several files could be draws from one model. If they are, each problem's correct samples fall among its
// files by chance, whatever its success rate, and both tests below need no more than that.
import {sum, type Count} from "./count.js";

/** For each problem, the count in each file that has it. */
export type ByFile = readonly (Count & {file: number})[];

export interface Homogeneity {
  /** The p-value for some files being right more often throughout. */
  level: number;
  /** The p-value for the files being good at different problems. */
  pattern: number;
}

export function homogeneity(problems: Iterable<ByFile>): Homogeneity {
  const files = new Map<number, {excess: number; variance: number}>();
  const pearson = {value: 0, mean: 0, variance: 0};
  for (const counts of problems) {
    const [n, c] = [sum(counts.map(({n}) => n)), sum(counts.map(({c}) => c))];
    if (counts.length < 2 || c === 0 || c === n) continue;
    const spread = (c / n) * (1 - c / n);
    let value = 0;
    for (const count of counts) {
      const [excess, total] = [count.c - (count.n * c) / n, files.get(count.file) ?? {excess: 0, variance: 0}];
      total.excess += excess;
      total.variance += (count.n * spread * (n - count.n)) / (n - 1);
      files.set(count.file, total);
      value += excess ** 2 / (count.n * spread);
    }
    if (n < 4) continue;
    pearson.value += value;
    pearson.mean += ((counts.length - 1) * n) / (n - 1);
    pearson.variance += pearsonVariance(counts, n, c);
  }
  // Each file's excess is about normal. Two files with the same problems mirror each other, which is the worst case.
  const squares = [...files.values()].map(({excess, variance}) => excess ** 2 / variance);
  return {
    level: upperTail({value: sum(squares), mean: squares.length, variance: 4 * squares.length}),
    pattern: upperTail(pearson)
  };
}

/** The exact variance of Pearson's χ² for a table of files by verdicts with these margins: Dawson, Biometrika 41 (1954). */
function pearsonVariance(counts: ByFile, n: number, c: number): number {
  const files = counts.length;
  const [nu, mu] = [((files - 1) * (n - files)) / (n - 1), (n - 2) / (n - 1)];
  const sigma = (n * sum(counts.map((count) => 1 / count.n)) - files ** 2) / (n - 2);
  const tau = (n * (1 / c + 1 / (n - c)) - 4) / (n - 2);
  return ((2 * n) / (n - 3)) * (nu - sigma) * (mu - tau) + (n ** 2 / (n - 1)) * sigma * tau;
}

/** For a scaled χ² with this mean and variance, by Wilson and Hilferty's cube root and a bound on the normal tail. */
function upperTail({value, mean, variance}: {value: number; mean: number; variance: number}): number {
  if (!(variance > 1e-6)) return 1;
  const spread = variance / (9 * mean ** 2);
  const z = (Math.cbrt(value / mean) - 1 + spread) / Math.sqrt(spread);
  return z > 0 ? Math.min(1, Math.exp(-(z ** 2) / 2) / (z * Math.sqrt(2 * Math.PI))) : 1;
}
