// Every training from one starting model, on the problems that all their checkpoints have.
import type {RunInfo} from "../../model/study.js";
import {narrowed, runsIn, trainingOf, trainingsOf, type Training} from "../../model/training.js";
import {counted, listed} from "../../text/words.js";
import type {BenchmarkSummary} from "../schema.js";
import {hasRun, mustShare, type Shared} from "./shared.js";

export interface Sweep {
  start: RunInfo;
  /** 0, unless the start is itself a checkpoint of these trainings. */
  startStep: number;
  /** Each has steps. */
  trainings: Training[];
  /** One benchmark, or those of an average. */
  parts: Shared[];
}

/**
 * The sweep that a run belongs to, or that starts from it. Where a training has no starting model on these benchmarks,
 * its first checkpoint stands in. Null if no run there has a step.
 * @param keeps Which runs may be among its checkpoints.
 */
export function sweepOf(
  infos: readonly RunInfo[],
  summaries: readonly BenchmarkSummary[],
  run: string,
  keeps: (run: string) => boolean = () => true
): Sweep | null {
  const present = (name: string | null): boolean => name !== null && summaries.every((each) => hasRun(each, name));
  const all = trainingsOf(infos);
  const stepped = narrowed(all, (name) => present(name) && keeps(name))
    .filter(({checkpoints}) => checkpoints[0].step !== null)
    .flatMap((training) => (present(training.start) ? training : fromFirstCheckpoint(training)));
  const starts = [trainingOf(stepped, run)?.start, run, trainingOf(all, run)?.start];
  const name = starts.find((each) => stepped.some(({start}) => start === each));
  const start = infos.find((info) => info.name === name);
  if (!start) return null;
  const trainings = stepped.filter((training) => training.start === name);
  const names = [start, ...trainings.flatMap(runsIn)].map((info) => info.name);
  const parts = summaries.map((summary) => mustShare(summary, names));
  const alike = trainings
    .flatMap(runsIn)
    .some(({algorithm, role}) => algorithm === start.algorithm && (algorithm !== null || role === start.role));
  const first = Math.min(...trainings.map(({checkpoints}) => checkpoints[0].step ?? 0));
  return {start, startStep: alike && (start.step ?? 0) < first ? (start.step ?? 0) : 0, trainings, parts};
}

/** A sentence, where sharing their problems leaves some out. */
export function leftOutNote(parts: readonly Shared[]): string {
  const lacking = parts.flatMap(({summary: {name, runs}, rows}) => {
    const more = runs[0].n.filter((_, row) => runs.some(({n}) => n[row] > 0)).length - rows.length;
    return more > 0 ? `${counted(more, "problem")} of ${name}` : [];
  });
  return lacking.length > 0 ? `Left out, because some of these runs lack them: ${listed(lacking)}.` : "";
}

function fromFirstCheckpoint({checkpoints: [first, ...checkpoints], ...training}: Training): Training[] {
  return first.runs.length === 1 && checkpoints.length > 0
    ? [{...training, start: first.runs[0].name, checkpoints}]
    : [];
}
