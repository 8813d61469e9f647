import {differenceBand, type Band} from "./band.js";
import {eachCurve, meanCurve, smallestN, type Count} from "./count.js";
import {findCrossover, type Crossover} from "./crossover.js";
import {reportedKs} from "./grid.js";
import {passCurve} from "./pass.js";

/** A run against its parent, on the same problems. Every list lines up with `k`. */
export interface PairedCurves {
  problems: number;
  k: number[];
  parent: number[];
  run: number[];
  /** The run's value minus its parent's. */
  difference: number[];
  /** Null with one problem, or where it was not asked for. */
  band: Band | null;
  crossover: Crossover;
}

/**
 * Compares pass@k. The two lists hold the same problems in the same order.
 * @param options.band False skips the band, which is most of the work.
 */
export function compareCounts(
  parent: readonly Count[],
  run: readonly Count[],
  {band = true}: {band?: boolean} = {}
): PairedCurves {
  const ks = reportedKs(smallestN([...parent, ...run]));
  return compareProblemCurves(eachCurve(passCurve, parent, ks), eachCurve(passCurve, run, ks), ks, band);
}

/** Compares any metric, given each problem's values at `k`. */
export function compareProblemCurves(
  parentCurves: readonly ArrayLike<number>[],
  runCurves: readonly ArrayLike<number>[],
  k: number[],
  banded = true
): PairedCurves {
  const [parent, run] = [meanCurve(parentCurves), meanCurve(runCurves)];
  const difference = run.map((value, i) => value - parent[i]);
  const band = banded ? differenceBand(parentCurves, runCurves, k) : null;
  return {problems: runCurves.length, k, parent, run, difference, band, crossover: findCrossover(k, difference, band)};
}

/** A comparison with the band that was worked out for it elsewhere, such as in a worker. */
export function withBand(comparison: PairedCurves, band: Band | null): PairedCurves {
  return {...comparison, band, crossover: findCrossover(comparison.k, comparison.difference, band)};
}
