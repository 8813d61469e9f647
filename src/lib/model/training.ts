// How a study's runs make up trainings, checkpoints and training seeds.
import {group} from "d3-array";
import type {RunInfo} from "./study.js";

/** One step of a training. Its runs are replicates, one for each training seed: average them, and never pool them. */
export interface Checkpoint {
  step: number | null;
  runs: RunInfo[];
}

/** One method from one starting model. A run that belongs with no other is a training of one checkpoint. */
export interface Training {
  /** Unlike that of any other training: the algorithm where that is enough, or the name of its only run. */
  name: string;
  algorithm: string | null;
  /** The run that it started from, which is none of its checkpoints. */
  start: string | null;
  /** In order of step, and never empty. */
  checkpoints: Checkpoint[];
}

/**
 * Every run in exactly one training, in the order of the runs. Runs belong together if they have one start and one
 * algorithm, and differ in step or in training seed. Give it all of `manifest.runs`, so that names hold on every page.
 */
export function trainingsOf(runs: readonly RunInfo[]): Training[] {
  const byName = new Map(runs.map((run) => [run.name, run]));
  const lineOf = (run: RunInfo): string => JSON.stringify([startOf(run, byName), methodOf(run), run.step === null]);
  // Two runs in one place differ in something that is not declared, such as temperature, so each stands alone.
  const places = grouped(runs, (run) => JSON.stringify([lineOf(run), run.step, run.trainingSeed ?? null]));
  const doubled = new Set(places.filter((alike) => alike.length > 1).flat());
  const alone = (run: RunInfo): boolean => doubled.has(run) || (run.step === null && run.trainingSeed == null);
  const lines = grouped(runs, (run) => (alone(run) ? JSON.stringify(run.name) : lineOf(run)));
  const trainings = lines.map((members): Training => {
    const [first] = members;
    const ordered = members.toSorted((a, b) => (a.step ?? 0) - (b.step ?? 0) || seedOrder(a) - seedOrder(b));
    return {
      name: first.algorithm ?? (members.length > 1 ? sharedName(members) : first.name),
      algorithm: first.algorithm,
      start: startOf(first, byName),
      checkpoints: grouped(ordered, ({step}) => step).map((alike) => ({step: alike[0].step, runs: alike}))
    };
  });
  return distinctlyNamed(trainings);
}

/** Its runs, by step and then by seed. */
export function runsIn({checkpoints}: Training): RunInfo[] {
  return checkpoints.flatMap(({runs}) => runs);
}

export function namesOf({runs}: Checkpoint): string[] {
  return runs.map(({name}) => name);
}

export function trainingOf(trainings: readonly Training[], run: string): Training | undefined {
  return trainings.find((training) => runsIn(training).some(({name}) => name === run));
}

/** The checkpoints, in order of step, that have this run's training and its seed. It is among them. */
export function pathOf(runs: readonly RunInfo[], run: string): RunInfo[] {
  const training = trainingOf(trainingsOf(runs), run);
  const members = training ? runsIn(training) : [];
  const seed = members.find(({name}) => name === run)?.trainingSeed ?? null;
  return members.filter(({trainingSeed = null}) => trainingSeed === seed);
}

/** The trainings with only some of their runs, such as those that have samples of a benchmark. */
export function narrowed(trainings: readonly Training[], keeps: (run: string) => boolean): Training[] {
  return trainings.flatMap((training) => {
    const checkpoints = training.checkpoints
      .map(({step, runs}) => ({step, runs: runs.filter(({name}) => keeps(name))}))
      .filter(({runs}) => runs.length > 0);
    return checkpoints.length > 0 ? [{...training, checkpoints}] : [];
  });
}

const FEW = 8;

/**
 * For a view with a column or a row for each run: all of `present` while they are few. Otherwise the `wanted` ones, and
 * as far as there is room the last checkpoint of each training under one seed. In the order of `present`.
 */
export function fewRuns(
  runs: readonly RunInfo[],
  present: readonly string[],
  wanted: readonly (string | null)[]
): string[] {
  if (present.length <= FEW) return [...present];
  const ends = narrowed(trainingsOf(runs), (run) => present.includes(run)).map(
    ({checkpoints}) => checkpoints[checkpoints.length - 1].runs[0].name
  );
  const chosen = new Set(present.filter((run) => wanted.includes(run)));
  for (const run of ends) if (chosen.size < FEW) chosen.add(run);
  return present.filter((run) => chosen.has(run));
}

/** Without an algorithm, the role keeps fine-tuning apart from RL. */
function methodOf({algorithm, role}: RunInfo): string {
  return JSON.stringify(algorithm ?? [role]);
}

/** A checkpoint may name the one before it as its parent. */
function startOf(run: RunInfo, byName: Map<string, RunInfo>): string | null {
  const parent = byName.get(run.parent ?? "");
  if (!parent?.parent || parent.role === "base" || methodOf(parent) !== methodOf(run)) return run.parent;
  return parent.step !== null && run.step !== null && parent.step < run.step ? startOf(parent, byName) : run.parent;
}

function seedOrder({trainingSeed}: RunInfo): number {
  return trainingSeed ?? -1;
}

/** "rl" for rl-100 and rl-step200, or failing that their role. */
function sharedName(runs: RunInfo[]): string {
  const stems = new Set(runs.map(({name}) => name.replace(/([-_ .]*((?<![a-z])(step|seed|ckpt|s))?[-_ ]?\d+)+$/i, "")));
  const [stem] = stems;
  return stems.size === 1 && stem ? stem : (runs[0].role ?? "training");
}

function distinctlyNamed(trainings: Training[]): Training[] {
  const renamed = (all: Training[], rename: (training: Training) => string): Training[] =>
    all.map((training) =>
      all.some((other) => other !== training && other.name === training.name)
        ? {...training, name: rename(training)}
        : training
    );
  const byRun = renamed(trainings, (each) => (runsIn(each).length > 1 ? each.name : runsIn(each)[0].name));
  const byStart = renamed(byRun, (each) =>
    runsIn(each).length > 1 && each.start ? `${each.name} from ${each.start}` : each.name
  );
  return renamed(byStart, (each) => (runsIn(each).length > 1 ? `${each.name} (${runsIn(each)[0].name}…)` : each.name));
}

function grouped<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  return [...group(items, keyOf).values()];
}
