// The multiplier band of arXiv 2609.22547, with one more residual r₀(k) = 1 for a problem unlike any seen.
import {seededRandom, type Random} from "../random.js";
import {meanCurve, sum} from "./count.js";
import {logSpaced} from "./grid.js";

const CONFIDENCE = 0.95;
const DRAWS = 5000;
const BAND_KS = 64;
const SEED = 2504;

/** mean ± q·s(k), which holds for all k at once. */
export interface Band {
  lower: number[];
  upper: number[];
  q: number;
}

export interface BandOptions {
  /** Each problem's group, where problems come in groups that are alike. */
  clusters?: readonly number[] | null;
  /** The least r₀, where one problem's value can be off by more than 1. */
  leastUnseen?: number;
}

/** One benchmark of an average: each problem's values under a run, and under its parent for a difference. */
export interface Stratum extends BandOptions {
  run: readonly ArrayLike<number>[];
  parent?: readonly ArrayLike<number>[];
}

/** The band of one run's own curve, from each problem's values at `ks`. Null with one problem or one group. */
export function curveBand(
  curves: readonly ArrayLike<number>[],
  ks: readonly number[],
  options: BandOptions = {}
): Band | null {
  return averageBand([{run: curves, ...options}], ks);
}

/** The band of the run's curve minus its parent's, from each problem's values at `ks`. */
export function differenceBand(
  parent: readonly ArrayLike<number>[],
  run: readonly ArrayLike<number>[],
  ks: readonly number[],
  options: BandOptions = {}
): Band | null {
  return averageBand([{parent, run, ...options}], ks);
}

/**
 * The band of the plain mean of B benchmarks. With a benchmark's M problems in G groups, its residuals are summed
 * within each group, r₀ = M/G, and all are scaled by √(G/(G − 1)) / (B·M). s(k)² is the sum of their squares.
 */
export function averageBand(strata: readonly Stratum[], ks: readonly number[]): Band | null {
  const grouped = strata.map(({run, clusters}) => groupsOf(run.length, clusters));
  if (grouped.some((groups) => groups.length < 2)) return null;
  const divisors = grouped.map(({length}, s) => ((strata.length * strata[s].run.length) ** 2 * (length - 1)) / length);
  const probes = logSpaced(ks, BAND_KS);
  const squares = new Float64Array(ks.length);
  const products = probes.map(() => new Float64Array(probes.length));
  const [residual, probed] = [new Float64Array(ks.length), new Float64Array(probes.length)];
  const addResidual = (scale: number): void => {
    for (let at = 0; at < ks.length; at++) squares[at] += (scale * residual[at]) ** 2;
    for (let a = 0; a < probes.length; a++) probed[a] = scale * residual[probes[a]];
    for (let a = 0; a < probes.length; a++) {
      const row = products[a];
      for (let b = 0; b < probes.length; b++) row[b] += probed[a] * probed[b];
    }
  };
  const means = strata.map(meanOf);
  for (const [s, {run, parent, leastUnseen = 1}] of strata.entries()) {
    // Residuals are kept on the scale of the first benchmark's.
    const [groups, scale] = [grouped[s], Math.sqrt(divisors[0] / divisors[s])];
    residual.fill(Math.max(leastUnseen, run.length / groups.length));
    addResidual(scale);
    for (const group of groups) {
      residual.fill(0);
      for (const i of group)
        for (let at = 0; at < ks.length; at++) residual[at] += run[i][at] - (parent ? parent[i][at] : 0) - means[s][at];
      addResidual(scale);
    }
  }
  const q = criticalValue(
    products.map((row, a) => row.map((product, b) => product / Math.sqrt(squares[probes[a]] * squares[probes[b]])))
  );
  const [mean, floor] = [meanCurve(means), strata[0].parent ? -1 : 0];
  const half = squares.map((total) => q * Math.sqrt(total / divisors[0]));
  return {
    lower: mean.map((centre, at) => Math.max(floor, centre - half[at])),
    upper: mean.map((centre, at) => Math.min(1, centre + half[at])),
    q
  };
}

/** The run's mean curve, less its parent's if there is one. */
export function meanOf({run, parent}: Stratum): number[] {
  const less = parent && meanCurve(parent);
  return meanCurve(run).map((value, at) => value - (less?.[at] ?? 0));
}

/** The same benchmark, with only the values at one position of its ks. */
export function atOneK({run, parent, ...options}: Stratum, at: number): Stratum {
  return {...options, run: run.map((curve) => [curve[at]]), parent: parent?.map((curve) => [curve[at]])};
}

/** Each group's sum of residuals, at the first k. */
export function groupResiduals(stratum: Stratum): number[] {
  const {run, parent, clusters} = stratum;
  const [mean] = meanOf(stratum);
  return groupsOf(run.length, clusters).map((group) => sum(group.map((i) => run[i][0] - (parent?.[i][0] ?? 0) - mean)));
}

/** The problems of each group. With no clusters, each problem is a group of its own. */
export function groupsOf(problems: number, clusters?: readonly number[] | null): number[][] {
  const groups = new Map<number, number[]>();
  for (let i = 0; i < problems; i++) {
    const key = clusters?.[i] ?? i;
    if (!groups.get(key)?.push(i)) groups.set(key, [i]);
  }
  return [...groups.values()];
}

/**
 * The 95th percentile of the largest |Σ eᵢ rᵢ(k)| / √S(k). Those sums are jointly normal with the residuals'
 * correlation, so they are drawn from its few factors: the same distribution as M + 1 multipliers give, at a cost that
 * does not grow with M.
 */
function criticalValue(correlation: Float64Array[]): number {
  const factors = choleskyFactors(correlation);
  const sums = new Float64Array(correlation.length);
  const largest = new Float64Array(DRAWS);
  for (let draw = 0; draw < DRAWS; draw++) {
    sums.fill(0);
    for (let f = 0; f < factors.length; f++) {
      const factor = factors[f];
      const e = normals(f)[draw];
      for (let a = 0; a < sums.length; a++) sums[a] += e * factor[a];
    }
    for (let a = 0; a < sums.length; a++) largest[draw] = Math.max(largest[draw], Math.abs(sums[a]));
  }
  return largest.sort()[Math.ceil(CONFIDENCE * DRAWS) - 1];
}

/** Vectors whose outer products sum to the matrix, largest remaining variance first. The matrix is used up. */
function choleskyFactors(matrix: Float64Array[]): Float64Array[] {
  const factors: Float64Array[] = [];
  for (;;) {
    // The margin keeps rounding from choosing among equal variances, so the order of problems cannot matter.
    const pivot = matrix.reduce((best, row, a) => (row[a] > matrix[best][best] + 1e-10 ? a : best), 0);
    const variance = matrix[pivot][pivot];
    if (!(variance > 1e-7)) return factors;
    const factor = matrix[pivot].map((covariance) => covariance / Math.sqrt(variance));
    matrix.forEach((row, a) => factor.forEach((weight, b) => (row[b] -= factor[a] * weight)));
    factors.push(factor);
  }
}

const streams: Float64Array[] = [];

/** A factor's standard normal draws, the same for every band. */
function normals(factor: number): Float64Array {
  return (streams[factor] ??= drawNormals(seededRandom(SEED + factor)));
}

/** Box and Muller's method. */
function drawNormals(random: Random): Float64Array {
  return new Float64Array(DRAWS).map(() => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()));
}
