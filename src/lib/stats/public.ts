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

/** pass@k of a run against its parent, with the band and the crossover. Both lists hold the same problems in order. */
export function compare(parent: readonly Count[], run: readonly Count[]): PairedCurves {
  if (parent.length !== run.length || run.length === 0)
    throw new RangeError(`Both lists need the same problems, but they have ${parent.length} and ${run.length}.`);
  return compareCounts(parent, run);
}
