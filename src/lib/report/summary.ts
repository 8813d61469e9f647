// A benchmark's stored counts, as one set of verdicts sees them.
import type {VerdictSet} from "../model/study.js";
import {reviewedCounts, type Overruling} from "./overrulings.js";
import type {BenchmarkSummary, RunSummary, StoredSummary} from "./schema.js";

/** A run that lacks such verdicts is left out. */
export function summaryUnder(
  stored: StoredSummary,
  countedBy: VerdictSet,
  overrulings: readonly Overruling[] = []
): BenchmarkSummary {
  const runs = stored.runs.flatMap((run): RunSummary[] => {
    const own = overrulingsByRow(stored, run.run, overrulings);
    const counts = {reviewed: reviewedCounts(run, own), ...run.counts};
    const overruled = run.n.map((_, row) => own.get(row)?.samples ?? 0);
    const chosen = counts[countedBy];
    return chosen ? [{...run, ...chosen, counts, overruled}] : [];
  });
  return {...stored, countedBy, runs};
}

export function overrulingsByRow(
  {name, problems}: StoredSummary,
  run: string,
  overrulings: readonly Overruling[]
): Map<number, Overruling> {
  const own = overrulings.filter((each) => each.benchmark === name && each.run === run);
  return new Map(own.map((each) => [problems.indexOf(each.problem), each]));
}
