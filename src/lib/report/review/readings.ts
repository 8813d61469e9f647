// From labels to how far each problem's samples have been read, in their random order.
import {reviewerKey, traceKey, type Label, type Reviewer} from "../../labels/label.js";
import type {LabelIndex} from "../../labels/log.js";
import {resolve} from "../../labels/resolve.js";
import type {Reading} from "../../stats/reading.js";
import type {BenchmarkSummary, RunSummary, SiteSample} from "../schema.js";
import {sampleOrder} from "./reading-order.js";

export type GradedSample = Pick<SiteSample, "run" | "trace" | "correct" | "overruled" | "kept">;

/** As much of a `ProblemDetail` as labels are counted against. */
export interface GradedProblem<Sample = GradedSample> {
  problem: {id: string};
  samples: Sample[];
}

/** A correct sample that waits to be read. */
export interface Turn<Sample = GradedSample> {
  sample: Sample;
  trace: string | null;
  /** Its trace's `traceKey`, or null if it has no text. */
  key: string | null;
  /** The grader's verdict, before any overruling. */
  graded: boolean;
}

/** The first n of a run's samples: where sampling stopped early, the later ones are not counted. */
export function countedSamples<Sample extends GradedSample>(
  samples: readonly Sample[],
  run: string,
  n: number
): Sample[] {
  return samples.filter((sample) => sample.kept && sample.run === run).slice(0, n);
}

/**
 * One run's correct samples of a problem, in their order. A sample that reviewers ruled right takes its place among them.
 * One that they ruled wrong keeps its place, and counts as invalid: leaving out only those that were read would bias the
 * rest. Null if some of the samples are only counted, and so cannot be read.
 */
export function turnsOf<Sample extends GradedSample>(
  {name: benchmark, countedBy}: BenchmarkSummary,
  {run, n}: RunSummary,
  row: number,
  {problem: {id: problem}, samples}: GradedProblem<Sample>,
  labels: LabelIndex
): Turn<Sample>[] | null {
  const own = countedSamples(samples, run, n[row]);
  if (own.length < n[row]) return null;
  const correct = own.flatMap((sample) => {
    const {trace} = sample;
    const key = trace === null ? null : traceKey({benchmark, problem, trace});
    const graded = sample.correct !== (countedBy === "reviewed" && sample.overruled);
    return graded || (key && resolve(labels.get(key) ?? [], graded)?.correct) ? {sample, trace, key, graded} : [];
  });
  return sampleOrder(problem, correct);
}

export function ofKind(labels: LabelIndex, kind: Reviewer["kind"]): (key: string) => Label[] {
  return (key) => labels.get(key)?.filter(({reviewer}) => reviewer.kind === kind) ?? [];
}

/** The labels that move a reviewer on: those of their own kind, and with `again` only once their own is among them. */
export function labelsFor(reviewer: Reviewer, labels: LabelIndex, again: boolean): (key: string) => Label[] {
  const alike = ofKind(labels, reviewer.kind);
  const isOwn = (label: Label): boolean => reviewerKey(label.reviewer) === reviewerKey(reviewer);
  return (key) => (!again || alike(key).some(isOwn) ? alike(key) : []);
}

/** Goes through the turns as far as a valid trace, or one that has none of these labels. */
export function readingOf(turns: readonly Turn<unknown>[], labelsOf: (key: string) => readonly Label[]): Reading {
  let beforeAmbiguous: number | undefined;
  for (const [failed, {key, graded}] of turns.entries()) {
    const resolution = key === null ? null : resolve(labelsOf(key), graded);
    if (!resolution) return {failed, finished: false, beforeAmbiguous};
    if (resolution.correct && resolution.reasoning === "valid") return {failed, finished: true, beforeAmbiguous};
    if (resolution.correct && resolution.reasoning === "ambiguous") beforeAmbiguous ??= failed;
  }
  return {failed: turns.length, finished: true, beforeAmbiguous};
}
