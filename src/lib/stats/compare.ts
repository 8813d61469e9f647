import {averageBand, type Band, type BandOptions, type Stratum} from "./band.js";
import {eachCurve, meanCurve, smallestN, sum, type Count} from "./count.js";
import {findCrossover, type Crossover} from "./crossover.js";
import {reportedKs} from "./grid.js";
import {passCurve} from "./pass.js";

const SIDES = ["parent", "run"] as const;

/** Problems that come in `groups` groups, by the values of a column. */
export interface Grouping {
  column: string;
  groups: number;
  /** Whether a few large groups hold most of the problems. The band is then too narrow. */
  uneven: boolean;
}

/** A run against its parent, on the same problems. Every list lines up with `k`. */
export interface PairedCurves {
  problems: number;
  k: number[];
  parent: number[];
  run: number[];
  /** The run's value minus its parent's. */
  difference: number[];
  /** Null with one problem or one group, or where it was not asked for. */
  band: Band | null;
  crossover: Crossover;
  /** What the band counts once, if not each problem. */
  grouping?: Grouping | null;
}

export interface CompareOptions extends BandOptions {
  /** False skips the band, which is most of the work. */
  band?: boolean;
}

/** Compares pass@k. The two lists hold the same problems in the same order. */
export function compareCounts(
  parent: readonly Count[],
  run: readonly Count[],
  {band, ...options}: CompareOptions = {}
): PairedCurves {
  const ks = reportedKs(smallestN([...parent, ...run]));
  const stratum = {parent: eachCurve(passCurve, parent, ks), run: eachCurve(passCurve, run, ks), ...options};
  return compareAverage([stratum], ks, {band});
}

export type PairedStratum = Stratum & Required<Pick<Stratum, "parent">>;

/** Compares the plain means of several benchmarks' curves, in which each benchmark counts the same. */
export function compareAverage(
  strata: readonly PairedStratum[],
  k: number[],
  {band: banded = true}: Pick<CompareOptions, "band"> = {}
): PairedCurves {
  const [parent, run] = SIDES.map((side) => meanCurve(strata.map((each) => meanCurve(each[side]))));
  const difference = run.map((value, i) => value - parent[i]);
  const band = banded ? averageBand(strata, k) : null;
  const problems = sum(strata.map(({run}) => run.length));
  return {problems, k, parent, run, difference, band, crossover: findCrossover(k, difference, band)};
}

/** A comparison with the band that was worked out for it elsewhere, such as in a worker. */
export function withBand(comparison: PairedCurves, band: Band | null): PairedCurves {
  return {...comparison, band, crossover: findCrossover(comparison.k, comparison.difference, band)};
}
