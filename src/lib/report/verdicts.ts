// How figures and tables name the verdicts that they count.
import type {VerdictSet} from "../model/study.js";
import {sum} from "../stats/count.js";
import {counted} from "../text/words.js";
import type {BenchmarkSummary, RunSummary, StoredSummary} from "./schema.js";
import type {RunStats} from "./stats-json.js";

/** For those that stand: whose they are. */
export function verdictsOf({countedBy}: BenchmarkSummary, ...runs: RunSummary[]): RunStats["verdicts"] {
  if (countedBy !== "standing") return countedBy;
  return runs.every(({verdicts}) => verdicts === runs[0].verdicts) ? runs[0].verdicts : "mixed";
}

export function verdictsName({grading}: StoredSummary, verdicts: VerdictSet | "mixed"): string {
  return {
    standing: "as the study declares",
    mixed: "the dump’s and passk’s, as the study declares",
    dump: "the dump’s",
    passk: "passk’s",
    fallback: `passk’s, ${grading.lastNumber ? "without" : "with"} the last-number fallback`,
    reviewed: "as reviewed"
  }[verdicts];
}

export function overrulingsNotCounted(
  {countedBy}: BenchmarkSummary,
  runs: readonly RunSummary[],
  rows: readonly number[] = [...runs[0].n.keys()]
): number {
  return countedBy === "reviewed" ? 0 : sum(runs.flatMap(({overruled}) => rows.map((row) => overruled[row])));
}

/** "verdicts: passk’s, not counting 3 overrulings by reviewers". */
export function verdictsNote(summary: BenchmarkSummary, runs = summary.runs, rows?: readonly number[]): string {
  const ignored = overrulingsNotCounted(summary, runs, rows);
  const caveat = ignored > 0 ? `, not counting ${counted(ignored, "overruling")} by reviewers` : "";
  return `verdicts: ${verdictsName(summary, verdictsOf(summary, ...runs))}${caveat}`;
}
