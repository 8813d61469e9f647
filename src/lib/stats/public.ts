// Statistics with their arguments checked, as the library and a notebook's kit offer them.
import type {Tally} from "../model/study.js";
import {compareCounts, type PairedCurves} from "./compare.js";
import {checkDraw, sum, type Count} from "./count.js";
import {majAt, majCurve} from "./majority.js";

/** The chance that the correct answer wins a vote among k of a problem's samples. */
export function majAtK(tally: Tally, k: number): number {
  checkDraw(tally.n, tally.c + sum(tally.wrong), k);
  checkDraw(tally.n, tally.c, k);
  return k === 0 ? 0 : majAt(majCurve(tally), tally.n, [k])[0];
}

/**
 * pass@k of a run against its parent, with the band and the crossover. Both lists hold the same problems in order.
 * @param options.clusters Each problem's group, where problems come in groups that are alike.
 */
export function compare(
  parent: readonly Count[],
  run: readonly Count[],
  {clusters}: {clusters?: readonly (string | number)[]} = {}
): PairedCurves {
  if (parent.length !== run.length || run.length === 0)
    throw new RangeError(`Both lists need the same problems, but they have ${parent.length} and ${run.length}.`);
  if (clusters && clusters.length !== run.length)
    throw new RangeError(`Each of the ${run.length} problems needs a group, but clusters has ${clusters.length}.`);
  const numbers = new Map(clusters?.map((group, i) => [group, i]));
  return compareCounts(parent, run, {clusters: clusters?.map((group, i) => numbers.get(group) ?? i)});
}
