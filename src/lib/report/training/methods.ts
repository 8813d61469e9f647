// The rows of a paper's table, and the lines of its figures: one checkpoint each, with its training seeds.
import type {RunInfo} from "../../model/study.js";
import {namesOf, narrowed, trainingOf, trainingsOf, type Checkpoint, type Training} from "../../model/training.js";
import {whole} from "../../text/words.js";

export interface Method {
  name: string;
  training: string;
  step: number | null;
  /** The run that it is compared against. */
  start: string | null;
  /** One for each seed. */
  runs: string[];
}

/**
 * The last checkpoint of each training, or those that are named, after the models that they started from.
 * @param names Of runs, or of trainings, which stand for their last checkpoints.
 */
export function methodsOf(
  infos: readonly RunInfo[],
  present: (run: string) => boolean,
  names?: readonly string[]
): Method[] {
  const isRun = (name: string): boolean => infos.some((info) => info.name === name);
  const all = trainingsOf(infos);
  const chosen = narrowed(all, present).flatMap((training) => {
    const isNamed = !names || (names.includes(training.name) && !isRun(training.name));
    const last = isNamed ? training.checkpoints.slice(-1).flatMap(namesOf) : [];
    return narrowed([training], (run) => last.includes(run) || (names ?? []).includes(run));
  });
  const starts = new Set(chosen.flatMap(({start}) => (start !== null && present(start) ? start : [])));
  const labelOf = ({name, checkpoints}: Training, {step, runs}: Checkpoint): string => {
    if (runs.length === 1 && (starts.has(runs[0].name) || names?.includes(runs[0].name))) return runs[0].name;
    return checkpoints.length > 1 ? `${name}, step ${whole(step ?? 0)}` : name;
  };
  const methods = chosen.flatMap((training) =>
    training.checkpoints.map((checkpoint) => ({
      name: labelOf(training, checkpoint),
      training: training.name,
      step: checkpoint.step,
      start: starts.has(training.start ?? "") ? training.start : null,
      runs: namesOf(checkpoint)
    }))
  );
  const added = [...starts]
    .filter((start) => !methods.some(({runs}) => runs.join() === start))
    .map((start) => ({
      name: start,
      training: trainingOf(all, start)?.name ?? start,
      step: null,
      start: null,
      runs: [start]
    }));
  const place = ({start, runs}: Method): number => infos.findIndex(({name}) => name === (start ?? runs[0]));
  return [...added, ...methods].sort(
    (a, b) => place(a) - place(b) || Number(a.start !== null) - Number(b.start !== null)
  );
}
