// Verdicts that reviewers have reversed. Labels change with every key press, so these are laid over a study's counts.
import {traceKey} from "../labels/label.js";
import type {LabelIndex} from "../labels/log.js";
import {resolve} from "../labels/resolve.js";
import type {Sample} from "../model/sample.js";
import type {Tally} from "../model/study.js";
import {whatCounts, type Graded} from "../model/verdict.js";
import {smallestN} from "../stats/count.js";
import {reportedKs} from "../stats/grid.js";
import {majAt, majCurve} from "../stats/majority.js";
import type {Counts, StoredRun} from "./schema.js";
import {countsFrom, outcomesOf, stoppedCounts, STOPPED_LISTS, tally} from "./tally.js";

/** One run's samples of one problem, where some are overruled. */
export interface Overruling {
  benchmark: string;
  run: string;
  problem: string;
  /** The texts whose verdict is reversed, each with the verdict that it had. */
  traces: [trace: string, graded: boolean][];
  /** How many samples those are. */
  samples: number;
  /** Of the samples alone, without any that the run holds only as counts. */
  before: Tally;
  after: Tally;
  /** Where sampling stopped early: every verdict as reviewed, as 0 or 1. The tallies are then of the first samples. */
  outcomes?: string;
}

/** The problems of a benchmark on which some label gives a verdict of its own. */
export function contestedProblems(labels: LabelIndex, benchmark: string): string[] {
  const own = [...labels.values()].flat().filter((label) => label.benchmark === benchmark);
  return [...new Set(own.flatMap(({problem, correct}) => (correct === undefined ? [] : problem)))];
}

export function findOverruling(
  where: Pick<Overruling, "benchmark" | "run" | "problem">,
  samples: readonly (Graded & Pick<Sample, "trace">)[],
  {regrade, stopAfter}: Pick<StoredRun, "regrade" | "stopAfter">,
  labels: LabelIndex
): Overruling | null {
  const traces = new Map<string, [string, boolean]>();
  const marked = samples.map((sample) => {
    const {trace} = sample;
    const graded = whatCounts(sample, {verdicts: "standing", regrade}).correct === true;
    const resolution = trace === null ? null : resolve(labels.get(traceKey({...where, trace})) ?? [], graded);
    const overruled = trace !== null && resolution?.correct === !graded;
    if (overruled) traces.set(trace, [trace, graded]);
    return {...sample, overruled};
  });
  const first = marked.slice(0, stopAfter?.atLeast);
  const [before, after] = (["standing", "reviewed"] as const).map((verdicts) => tally(first, {verdicts, regrade}));
  if (traces.size === 0 || !before || !after) return null;
  return {
    ...where,
    traces: [...traces.values()],
    samples: marked.filter(({overruled}) => overruled).length,
    before,
    after,
    outcomes: stopAfter && outcomesOf(marked, {verdicts: "reviewed", regrade})?.map(Number).join("")
  };
}

/** A run's counts by the verdicts that stand, with its overrulings, each under its problem's row. */
export function reviewedCounts(run: StoredRun, overrulings: Map<number, Overruling>): Counts {
  const {
    n,
    drawn = n,
    stopAfter,
    counts: {standing}
  } = run;
  if (overrulings.size === 0) return standing;
  const reviewed = structuredClone(standing);
  const present = drawn.flatMap((size) => (size > 0 ? {n: Math.min(size, stopAfter?.atLeast ?? size), c: 0} : []));
  const ks = reportedKs(smallestN(present));
  for (const [row, {before, after, outcomes = ""}] of overrulings) {
    if (stopAfter) {
      const again = stoppedCounts([Array.from(outcomes, (digit) => digit === "1")], stopAfter, drawn);
      for (const name of STOPPED_LISTS) reviewed[name]?.splice(row, 1, again[name][0]);
    } else reviewed.c[row] += after.c - before.c;
    const {blank, entropy} = countsFrom([after], true);
    if (reviewed.blank && blank) reviewed.blank[row] = blank[0];
    if (reviewed.entropy && entropy) reviewed.entropy[row] = entropy[0];
    if (!reviewed.maj) continue;
    const [was, is] = [before, after].map((each) => majAt(majCurve(each), each.n, ks));
    reviewed.maj = reviewed.maj.map((mean, i) => mean + (is[i] - was[i]) / present.length);
  }
  return reviewed;
}
