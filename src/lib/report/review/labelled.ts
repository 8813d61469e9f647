// Labels as counts, which the estimators in lib/stats turn into CoT-pass@k.
import type {BenchmarkSummary} from "../schema.js";
import {traceKey} from "../../labels/label.js";
import {indexLabels, type LabelIndex} from "../../labels/log.js";
import {resolve} from "../../labels/resolve.js";
import {labelledProblems} from "./queues.js";
import {countedSamples, type GradedProblem} from "./readings.js";

/** The labels of a benchmark, with at least each problem that has one. */
export interface Labelled<Problem = GradedProblem> {
  labels: LabelIndex;
  problems: ReadonlyMap<string, Problem>;
}

export function labelsOn(benchmark: string, labels: LabelIndex, models = true): LabelIndex {
  const all = [...labels.values()].flat();
  return indexLabels(
    all.filter((label) => label.benchmark === benchmark && (models || label.reviewer.kind === "person"))
  );
}

/** @param fetched The problems that are already at hand. It gains the others. */
export async function withProblems<Problem extends GradedProblem>(
  report: {eachProblem(benchmark: string, ids: readonly string[]): AsyncIterable<Problem>},
  benchmark: string,
  labels: LabelIndex,
  fetched = new Map<string, Problem>()
): Promise<Labelled<Problem>> {
  const missing = labelledProblems(benchmark, labels).filter((id) => !fetched.has(id));
  for await (const detail of report.eachProblem(benchmark, missing)) fetched.set(detail.problem.id, detail);
  return {labels, problems: fetched};
}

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
  details: Iterable<GradedProblem>,
  labels: LabelIndex
): ReviewedCounts[] {
  const runs = new Map<string, ReviewedCounts>();
  for (const {run, n, c} of summary.runs) {
    const [lower, ambiguous] = [n.map(() => 0), n.map(() => 0)];
    runs.set(run, {run, n, c: [...c], lower, upper: [...c], ambiguous, overruled: 0, labelled: {person: 0, model: 0}});
  }
  const benchmark = summary.name;
  for (const {problem, samples} of details) {
    const i = summary.problems.indexOf(problem.id);
    const counted = summary.runs.flatMap(({run, n}) => countedSamples(samples, run, n[i]));
    for (const {run, trace, correct: graded} of counted) {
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
