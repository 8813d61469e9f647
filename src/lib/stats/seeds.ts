// Training seeds are replicates. Each has its own pass@k: pooling their samples would measure a mixture of models.
import {differenceBand, type BandOptions} from "./band.js";
import type {PairedCurves} from "./compare.js";
import {eachCurve, meanCurve, smallestN, sum, type Count} from "./count.js";
import {findCrossover, leader} from "./crossover.js";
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

export interface SeedComparison extends PairedCurves {
  /** Each seed's own pass@k. `run` is their mean. */
  seeds: number[][];
  /** At each k, how many seeds are on the same side of the parent as their mean. */
  agreeing: number[];
}

/**
 * Several seeds against their parent, all on the same problems in the same order. The band is that of each problem's
 * mean over seeds, so it covers the choice of problems and not of seeds.
 * @param options False skips the band, which is most of the work.
 */
export function compareSeeds(
  parentCounts: readonly Count[],
  seedCounts: readonly (readonly Count[])[],
  options: BandOptions | false = {}
): SeedComparison {
  const k = reportedKs(Math.min(...[parentCounts, ...seedCounts].map(smallestN)));
  const [before, ...after] = [parentCounts, ...seedCounts].map((counts) => eachCurve(passCurve, counts, k));
  const [parent, seeds] = [meanCurve(before), after.map(meanCurve)];
  const run = meanCurve(seeds);
  const difference = run.map((value, at) => value - parent[at]);
  const averaged = (): number[][] => before.map((_, problem) => meanCurve(after.map((curves) => curves[problem])));
  const band = options ? differenceBand(before, averaged(), k, options) : null;
  return {
    problems: before.length,
    k,
    parent,
    run,
    difference,
    band,
    crossover: findCrossover(k, difference, band),
    seeds,
    agreeing: parent.map((value, at) => agreeing(seeds.map((curve) => curve[at] - value)))
  };
}
