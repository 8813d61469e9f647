// A sweep's figures against the training step, each as the mean over seeds with their spread.
import {namesOf} from "../../model/training.js";
import {mean, smallestN, sum} from "../../stats/count.js";
import {answerEntropyAt} from "../../stats/entropy.js";
import {spreadOf, type Spread} from "../../stats/seeds.js";
import {counted, listed, whole} from "../../text/words.js";
import type {Report} from "../report.js";
import {countsOf, firstSamples, totalOf} from "../rows.js";
import {gapIn, passIn, reachOf, runIn, type Shared} from "./shared.js";
import type {Sweep} from "./sweep.js";

export interface StepPoint extends Spread {
  step: number;
  /** One for each seed, lined up with `values`. */
  runs: string[];
  values: number[];
}

export interface Series {
  label: string;
  unit: "share" | "points" | "nats" | "routes";
  /** The starting model's value. */
  start: number | null;
  /** A line begins at the starting model. It passes over the checkpoints that have no value. */
  lines: {training: string; points: StepPoint[]}[];
  /** What a reader needs to know of it. */
  note: string;
}

/** The largest k that every run has, leaving aside those with a single sample. */
export function commonK(sweep: Sweep): number {
  const reaches = runsOfSweep(sweep).map((run) => reachOf(sweep.parts, run));
  return Math.min(Math.max(...reaches), ...reaches.filter((reach) => reach > 1));
}

/** The k above 1 that the start and some checkpoint have: powers of two, and each run's largest. */
export function kChoices(sweep: Sweep): number[] {
  const [start, ...reaches] = runsOfSweep(sweep).map((run) => reachOf(sweep.parts, run));
  const largest = Math.min(start, Math.max(...reaches));
  const powers = Array.from({length: Math.floor(Math.log2(largest))}, (_, i) => 2 ** (i + 1));
  return [...new Set([...powers, ...reaches, largest])].filter((k) => k > 1 && k <= largest).sort((a, b) => a - b);
}

export function passByStep(sweep: Sweep, k: number): Series {
  const short = runsOfSweep(sweep).filter((run) => reachOf(sweep.parts, run) < k);
  const note = short.length ? `pass@${whole(k)} needs more samples than there are of ${listed(short)}.` : "";
  const valueOf = (run: string): number | null => (short.includes(run) ? null : passIn(sweep.parts, run, [k])[0]);
  return {label: `pass@${whole(k)}`, unit: "share", note, ...byStep(sweep, valueOf)};
}

/** With one sample of the start there is no ceiling to measure it from. */
export function gapByStep(sweep: Sweep): Series | null {
  const {parts, start} = sweep;
  if (reachOf(parts, start.name) === 1) return null;
  const ceiling = listed(gapIn(parts, start.name, start.name).ks.map((k) => `pass@${whole(k)}`));
  const note = `ΔSE is the ${ceiling} of ${start.name} minus a checkpoint’s pass@1.`;
  return {label: "ΔSE, points", unit: "points", note, ...byStep(sweep, (run) => gapIn(parts, start.name, run).gap)};
}

/** At the fewest samples that any run has of a problem, since more samples would show more answers. */
export async function answerEntropyByStep(report: Report, sweep: Sweep): Promise<Series | null> {
  const isLean = ({summary}: Shared): boolean => summary.runs.some(({maj, entropy}) => maj && !entropy);
  const parts = await Promise.all(
    sweep.parts.map(async (part) =>
      isLean(part) ? {...part, summary: await report.summary(part.summary.name, [], true)} : part
    )
  );
  const drawnOf = (part: Shared, run: string) => countsOf(firstSamples(runIn(part, run)), part.rows);
  const fewest = (run: string): number => Math.min(...parts.map((part) => smallestN(drawnOf(part, run))));
  const runs = runsOfSweep(sweep).filter((run) => fewest(run) > 1 && parts.every((part) => runIn(part, run).entropy));
  if (runs.length === 0) return null;
  const m = Math.min(...runs.map(fewest));
  const totalIn = async (part: Shared, run: string): Promise<number | null> => {
    if (drawnOf(part, run).every(({n}) => n === m)) return totalOf(runIn(part, run).entropy, part.rows);
    const tallies = await report.tallies(part.summary.name, run);
    return tallies && sum(part.rows.map((row) => answerEntropyAt(tallies[row], m)));
  };
  const means = runs.map(async (run) => {
    const totals = await Promise.all(parts.map((part) => totalIn(part, run)));
    return totals.every((total) => total !== null)
      ? mean(totals.map((total, i) => total / parts[i].rows.length))
      : null;
  });
  const values = await Promise.all(means);
  const note = `Answer entropy is that of ${counted(m, "sample")} of a problem, for every run.`;
  return {
    label: "Answer entropy, nats",
    unit: "nats",
    note,
    ...byStep(sweep, (run) => values[runs.indexOf(run)] ?? null)
  };
}

/** A checkpoint has a value only if all its seeds have one. */
export function byStep(sweep: Sweep, valueOf: (run: string) => number | null): Pick<Series, "start" | "lines"> {
  const pointOf = (step: number, runs: string[]): StepPoint[] => {
    const values = runs.map(valueOf);
    return values.every((value) => value !== null) ? [{step, runs, values, ...spreadOf(values)}] : [];
  };
  const start = pointOf(sweep.startStep, [sweep.start.name]);
  const lines = sweep.trainings.flatMap(({name, checkpoints}) => {
    const points = checkpoints.flatMap((checkpoint) => pointOf(checkpoint.step ?? 0, namesOf(checkpoint)));
    return points.length
      ? {training: name, points: [...start.filter(({step}) => step < points[0].step), ...points]}
      : [];
  });
  return {start: start[0]?.mean ?? null, lines};
}

/** The start's name, and then every checkpoint's. */
export function runsOfSweep({start, trainings}: Sweep): string[] {
  return [start.name, ...trainings.flatMap(({checkpoints}) => checkpoints.flatMap(namesOf))];
}
