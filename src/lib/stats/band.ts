// The multiplier band of arXiv 2609.22547, with one more residual r₀(k) = 1 for a problem unlike any seen.
import {seededRandom, type Random} from "../random.js";
import {meanCurve} from "./count.js";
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

/** The band of one run's own curve, from each problem's values at `ks`. Null with one problem or one group. */
export function curveBand(
  curves: readonly ArrayLike<number>[],
  ks: readonly number[],
  options: BandOptions = {}
): Band | null {
  return band(ks, meanCurve(curves), curves.length, 0, (i, at) => curves[i][at], options);
}

/** The band of the run's curve minus its parent's, from each problem's values at `ks`. */
export function differenceBand(
  parent: readonly ArrayLike<number>[],
  run: readonly ArrayLike<number>[],
  ks: readonly number[],
  options: BandOptions = {}
): Band | null {
  const parentMean = meanCurve(parent);
  const difference = meanCurve(run).map((value, at) => value - parentMean[at]);
  return band(ks, difference, run.length, -1, (i, at) => run[i][at] - parent[i][at], options);
}

/** With M problems in G groups, residuals are summed within each group, r₀ = M/G and s(k) = √(S(k)·G/(G − 1)) / M. */
function band(
  ks: readonly number[],
  mean: number[],
  problems: number,
  floor: number,
  value: (problem: number, at: number) => number,
  {clusters, leastUnseen = 1}: BandOptions
): Band | null {
  const groups = groupsOf(problems, clusters);
  if (groups.length < 2) return null;
  const probes = logSpaced(ks, BAND_KS);
  const unseen = Math.max(leastUnseen, problems / groups.length);
  const squares = new Float64Array(ks.length).fill(unseen ** 2);
  const products = probes.map(() => new Float64Array(probes.length).fill(unseen ** 2));
  const residual = new Float64Array(ks.length);
  for (const group of groups) {
    residual.fill(0);
    for (const i of group) for (let at = 0; at < ks.length; at++) residual[at] += value(i, at) - mean[at];
    for (let at = 0; at < ks.length; at++) squares[at] += residual[at] ** 2;
    for (let a = 0; a < probes.length; a++) {
      const row = products[a];
      for (let b = 0; b < probes.length; b++) row[b] += residual[probes[a]] * residual[probes[b]];
    }
  }
  const q = criticalValue(
    products.map((row, a) => row.map((product, b) => product / Math.sqrt(squares[probes[a]] * squares[probes[b]])))
  );
  const half = mean.map((_, at) => (q * Math.sqrt((squares[at] * groups.length) / (groups.length - 1))) / problems);
  return {
    lower: mean.map((centre, at) => Math.max(floor, centre - half[at])),
    upper: mean.map((centre, at) => Math.min(1, centre + half[at])),
    q
  };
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
