// About how wide a band would be with twice the problems, or with twice the samples of each.
import {groupResiduals, type Stratum} from "./band.js";
import type {Beta} from "./beyond.js";
import {eachCurve, largestK, sum, type Count} from "./count.js";
import {hypergeometric} from "./hypergeometric.js";

/** One run on one benchmark. */
export interface Fitted {
  counts: Count[];
  prior: Beta;
}

/** A benchmark's s(k)², before its weight in any average. */
export interface Variances {
  now: number;
  moreProblems: number;
  moreSamples: number;
}

/**
 * More problems repeat the residuals that were seen. More samples remove only the part of them that is the luck of
 * the samples, which is estimated from each run's fit.
 * @param stratum Each problem's pass@k, at this k alone.
 */
export function bandVariances(stratum: Stratum, runs: readonly Fitted[], k: number): Variances {
  const residuals = groupResiduals(stratum);
  const [problems, groups] = [stratum.run.length, residuals.length];
  const variance = (squares: number, times = 1): number =>
    ((squares + (problems / groups) ** 2) * times * groups) / (times * groups - 1) / (times * problems) ** 2;
  const squares = sum(residuals.map((residual) => residual ** 2));
  const [luck, doubled] = [1, 2].map((times) => sum(runs.map((run) => totalLuck(run, times, k))));
  const removed = luck > 0 ? Math.min(luck, squares) * (1 - doubled / luck) : 0;
  return {now: variance(squares), moreProblems: variance(2 * squares, 2), moreSamples: variance(squares - removed)};
}

/** A problem that was settled early would get no more samples, so its luck is left out. */
function totalLuck({counts, prior}: Fitted, times: number, k: number): number {
  const open = counts.filter((count) => largestK(count) === count.n);
  return sum(eachCurve((n, c) => [samplingVariance(prior, {n, c}, times * n, k)], open, [k]).flat());
}

/**
 * The variance of the pass@k estimate from `samples` fresh samples, averaged over the success rates p that the count
 * leaves likely under a prior. Two draws of k have j samples in common with the hypergeometric chance, and then both
 * miss with chance (1 − p)^(2k − j).
 */
export function samplingVariance({alpha, beta}: Beta, {n, c}: Count, samples: number, k: number): number {
  const misses = [1];
  for (let m = 0; m < 2 * k; m++) misses.push((misses[m] * (beta + n - c + m)) / (alpha + beta + n + m));
  return hypergeometric(samples, k, k).reduce(
    (total, chance, j) => total + chance * (misses[2 * k - j] - misses[2 * k]),
    0
  );
}
