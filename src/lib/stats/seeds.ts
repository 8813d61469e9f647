// Training seeds are replicates. Each has its own pass@k: pooling their samples would measure a mixture of models.
import type {BandOptions} from "./band.js";
import {compareAverage, type CompareOptions, type PairedCurves} from "./compare.js";
import {eachCurve, meanCurve, smallestN, sum, type Count} from "./count.js";
import {leader} from "./crossover.js";
import {reportedKs} from "./grid.js";
import {passCurve} from "./pass.js";

export interface Spread {
  mean: number;
  /** The standard deviation between seeds, with S − 1 below the line. Null with one seed. */
  sd: number | null;
}

export function spreadOf(values: readonly number[]): Spread {
  const mean = sum(values) / values.length;
  const squares = sum(values.map((value) => (value - mean) ** 2));
  return {mean, sd: values.length > 1 ? Math.sqrt(squares / (values.length - 1)) : null};
}

/** How many of the seeds' differences have the sign of their mean. */
export function agreeing(differences: readonly number[]): number {
  const side = leader(spreadOf(differences).mean);
  return differences.filter((difference) => leader(difference) === side).length;
}

/** One benchmark's counts under a parent and under each seed, of the same problems in the same order. */
export interface SeedCounts extends BandOptions {
  parent: readonly Count[];
  seeds: readonly (readonly Count[])[];
}

export interface SeedComparison extends PairedCurves {
  /** Each seed's own pass@k. `run` is their mean. */
  seeds: number[][];
  /** At each k, how many seeds are on the same side of the parent as their mean. */
  agreeing: number[];
}

/**
 * Several seeds against their parent, on one benchmark or on the average of several. The band is that of each
 * problem's mean over seeds, so it covers the choice of problems and not of seeds.
 */
export function compareSeeds(
  benchmarks: readonly SeedCounts[],
  options: Pick<CompareOptions, "band"> = {}
): SeedComparison {
  const k = reportedKs(Math.min(...benchmarks.flatMap(({parent, seeds}) => [parent, ...seeds].map(smallestN))));
  const strata = benchmarks.map(({parent, seeds, clusters}) => {
    const [before, ...after] = [parent, ...seeds].map((counts) => eachCurve(passCurve, counts, k));
    const run = after.length > 1 ? before.map((_, i) => meanCurve(after.map((curves) => curves[i]))) : after[0];
    return {parent: before, run, clusters, means: after.map(meanCurve)};
  });
  const paired = compareAverage(strata, k, options);
  const seeds = strata[0].means.map((_, seed) => meanCurve(strata.map(({means}) => means[seed])));
  return {
    ...paired,
    seeds,
    agreeing: paired.parent.map((value, at) => agreeing(seeds.map((curve) => curve[at] - value)))
  };
}
