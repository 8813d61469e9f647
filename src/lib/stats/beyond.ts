// A forecast of pass@k beyond n, from a beta distribution of the problems' success rates. Never a finding.
import {largestK, type Count} from "./count.js";

/** How far a forecast goes, as a multiple of n. */
export const FARTHEST = 8;

export interface Beta {
  alpha: number;
  beta: number;
}

/** The beta-binomial's maximum likelihood. The search is bounded, so that counts that are all alike have a fit too. */
export function fitBeta(counts: readonly Count[]): Beta {
  const [right, wrong, all] = [
    exceeding(counts.map(({c}) => c)),
    exceeding(counts.map(({n, c}) => n - c)),
    exceeding(counts.map(({n}) => n))
  ];
  const rising = (from: number, weights: number[]): number =>
    weights.reduce((total, weight, j) => total + weight * Math.log(from + j), 0);
  const betaOf = (size: number, odds: number): Beta => ({
    alpha: Math.exp(size) / (1 + Math.exp(-odds)),
    beta: Math.exp(size) / (1 + Math.exp(odds))
  });
  const likelihood = ({alpha, beta}: Beta): number =>
    rising(alpha, right) + rising(beta, wrong) - rising(alpha + beta, all);
  const bestOfSize = (size: number): Beta =>
    betaOf(
      size,
      peak((odds) => likelihood(betaOf(size, odds)), -24, 24)
    );
  return bestOfSize(peak((size) => likelihood(bestOfSize(size)), -8, 16));
}

/** 1 − B(α, β + k) / B(α, β), at each of the ascending `ks`. */
export function betaPass({alpha, beta}: Beta, ks: readonly number[]): number[] {
  let [drawn, miss] = [0, 1];
  return ks.map((k) => {
    for (; drawn < k; drawn++) miss *= (beta + drawn) / (alpha + beta + drawn);
    return 1 - miss;
  });
}

/**
 * The counts that a likelihood needs. Where sampling stopped at a problem's `correct`-th right sample, its count
 * leaves that sample out, and here it is put back.
 */
export function asDrawn(counts: readonly Count[], correct = 0): Count[] {
  return counts.map((count) =>
    largestK(count) > count.n && count.c < correct ? {...count, n: count.n + 1, c: count.c + 1} : count
  );
}

/** For j = 0, 1, …: how many of the values are above j. */
function exceeding(values: readonly number[]): number[] {
  const above = new Array<number>(values.reduce((a, b) => Math.max(a, b), 0)).fill(0);
  for (const value of values) if (value > 0) above[value - 1]++;
  for (let j = above.length - 2; j >= 0; j--) above[j] += above[j + 1];
  return above;
}

/** Where a function with one peak is highest, by golden section. */
function peak(height: (x: number) => number, low: number, high: number): number {
  const ratio = (Math.sqrt(5) - 1) / 2;
  const at = (x: number): {x: number; y: number} => ({x, y: height(x)});
  let [left, right] = [at(high - ratio * (high - low)), at(low + ratio * (high - low))];
  while (high - low > 1e-4) {
    if (left.y > right.y) [high, right, left] = [right.x, left, at(right.x - ratio * (right.x - low))];
    else [low, left, right] = [left.x, right, at(left.x + ratio * (high - left.x))];
  }
  return (low + high) / 2;
}
