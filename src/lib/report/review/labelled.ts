// Labels as counts, which the estimators in lib/stats turn into CoT-pass@k.
import type {BenchmarkSummary, ProblemDetail} from "../schema.js";
import {traceKey} from "../../labels/label.js";
import type {LabelIndex} from "../../labels/log.js";
import {resolve} from "../../labels/resolve.js";

/** One run under review. The lists line up with the summary's problems, and lower ≤ upper ≤ c. */
export interface ReviewedCounts {
  run: string;
  n: number[];
  /** Correct samples, after the reviewers' overrulings. */
  c: number[];
  /** Correct samples whose reasoning is known to be valid. */
  lower: number[];
  /** Correct samples whose reasoning is not known to be invalid: also the ambiguous and the unlabelled. */
  upper: number[];
  /** Correct samples that are labelled ambiguous. */
  ambiguous: number[];
  /** Samples whose verdict a reviewer changed. */
  overruled: number;
  /** Samples whose deciding label is a person's, and a model's. */
  labelled: {person: number; model: number};
}

/** `details` must hold every problem that has a label. A label counts for each sample with that very text. */
export function labelledCounts(
  summary: BenchmarkSummary,
  details: Iterable<ProblemDetail>,
  labels: LabelIndex
): ReviewedCounts[] {
  const runs = new Map<string, ReviewedCounts>();
  for (const {run, n, c} of summary.runs) {
    const [lower, ambiguous] = [n.map(() => 0), n.map(() => 0)];
    runs.set(run, {run, n, c: [...c], lower, upper: [...c], ambiguous, overruled: 0, labelled: {person: 0, model: 0}});
  }
  for (const {benchmark, problem, samples} of details) {
    const i = summary.problems.indexOf(problem.id);
    for (const {run, trace, correct: graded} of samples.filter(({kept}) => kept)) {
      const resolution = trace && resolve(labels.get(traceKey({benchmark, problem: problem.id, trace})) ?? [], graded);
      if (!resolution) continue;
      const {correct, reasoning, by} = resolution;
      const counts = runs.get(run)!;
      counts.labelled[by]++;
      if (correct !== graded) counts.overruled++;
      counts.c[i] += Number(correct) - Number(graded);
      counts.upper[i] += Number(correct && reasoning !== "invalid") - Number(graded);
      if (correct && reasoning === "valid") counts.lower[i]++;
      if (correct && reasoning === "ambiguous") counts.ambiguous[i]++;
    }
  }
  return [...runs.values()];
}

/** A row of the paper's table. The last four add up to `problems`. */
export interface AuditRow {
  problems: number;
  /** Problems with at least one valid trace. */
  valid: number;
  /** Problems with no valid trace so far, and some still to read. */
  open: number;
  /** Problems whose traces were all read, the best being ambiguous. */
  ambiguous: number;
  /** Problems whose correct traces all proved invalid or were overruled. */
  none: number;
}

export function auditRow({lower, upper, ambiguous}: ReviewedCounts, audited: readonly boolean[]): AuditRow {
  const row = {problems: 0, valid: 0, open: 0, ambiguous: 0, none: 0};
  for (const [i, included] of audited.entries()) {
    if (!included) continue;
    row.problems++;
    row[lower[i] > 0 ? "valid" : upper[i] > ambiguous[i] ? "open" : ambiguous[i] > 0 ? "ambiguous" : "none"]++;
  }
  return row;
}
