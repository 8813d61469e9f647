// Other benchmarks that might have been: problems drawn with replacement from those that we have.
import {seededRandom} from "../../../lib/random.js";
import {compareCounts} from "../../../lib/stats/compare.js";
import {eachCurve, meanCurve, type Count} from "../../../lib/stats/count.js";
import {findCrossover, firstLeader, type Side} from "../../../lib/stats/crossover.js";
import {logSpaced} from "../../../lib/stats/grid.js";
import {passCurve} from "../../../lib/stats/pass.js";

/** What one benchmark says. */
export interface Story {
  difference: number[];
  leader: Side | null;
  crossover: number | null;
}

export interface Pool {
  ks: number[];
  /** Each problem's pass@k under the run, less that under its parent. */
  differences: Float64Array[];
  whole: Story;
}

const GRID = 40;

export function poolOf(parent: readonly Count[], run: readonly Count[]): Pool {
  const {k, crossover} = compareCounts(parent, run, {band: false});
  // With the crossover itself on the coarser grid, this page and the report name the same k.
  const kept = new Set([...logSpaced(k, GRID).map((i) => k[i]), crossover.observed]);
  const ks = k.filter((each) => kept.has(each));
  const [before, after] = [parent, run].map((counts) => eachCurve(passCurve, counts, ks));
  const differences = after.map((curve, i) => Float64Array.from(curve, (value, j) => value - before[i][j]));
  return {ks, differences, whole: storyOf(ks, differences)};
}

/** Benchmark number `index` of this size. */
export function resample({ks, differences}: Pool, size: number, index: number): Story {
  const random = seededRandom(index);
  const drawn = Array.from({length: size}, () => differences[Math.floor(random() * differences.length)]);
  return storyOf(ks, drawn);
}

/** The same first leader, and a crossover within `factor` of the other's, or none in both. */
export function agrees(a: Story, b: Story, factor: number): boolean {
  if (a.leader !== b.leader) return false;
  if (a.crossover === null || b.crossover === null) return a.crossover === b.crossover;
  return a.crossover <= b.crossover * factor && b.crossover <= a.crossover * factor;
}

function storyOf(ks: number[], differences: Float64Array[]): Story {
  const difference = meanCurve(differences);
  return {difference, leader: firstLeader(difference), crossover: findCrossover(ks, difference).observed};
}
