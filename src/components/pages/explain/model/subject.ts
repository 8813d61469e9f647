import {countsOf} from "../../../../lib/report/rows.js";
import type {BenchmarkSummary, RunSummary} from "../../../../lib/report/schema.js";
import {smallestN} from "../../../../lib/stats/count.js";
import {basisOf, runsOf, type Scene} from "../../../comparison/scene.js";

/** With fewer attempts at a problem, there is nothing to draw from and no curve to speak of. */
export const FEWEST_ATTEMPTS = 4;

/** A scene as the explainer tells it: one run, and perhaps a run trained from it. */
export interface Subject {
  summary: BenchmarkSummary;
  first: RunSummary;
  trained: RunSummary | null;
  /** The problems that both have, and the fewest attempts at any of them. */
  rows: number[];
  n: number;
  /** The benchmark with its verdicts and filters, for a figure's source. */
  source: string;
}

export function subjectOf(scene: Scene): Subject {
  const {summary, rows} = scene;
  const [first, trained = null] = runsOf(scene);
  const n = smallestN(runsOf(scene).flatMap((run) => countsOf(run, rows)));
  return {summary, first, trained, rows, n, source: `${summary.name}, ${basisOf(scene)}`};
}
