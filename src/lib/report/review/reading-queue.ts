// The queue behind the estimate. It grows as it is read: a run's next trace of a problem joins it only if those before
// were not valid.
import {sort} from "d3-array";
import type {Label} from "../../labels/label.js";
import type {LabelIndex} from "../../labels/log.js";
import type {Report} from "../report.js";
import {firstSamples} from "../rows.js";
import type {BenchmarkSummary, RunSummary, SiteSample} from "../schema.js";
import {labelledProblems, type QueueItem} from "./queues.js";
import {problemOrder} from "./reading-order.js";
import {readingOf, turnsOf, type Turn} from "./readings.js";

/** One of several reviewers, from 1, who take the problems in turn. */
export interface Part {
  part: number;
  team: number;
}

export interface ReadingOptions extends Partial<Part> {
  /** How many problems without any label to fetch. By default, all. */
  ahead?: number;
}

export interface QueuedProblem {
  /** For each run that has correct samples. */
  runs: Turn<SiteSample>[][];
  items: Map<string, QueueItem>;
}

export interface ReadingQueue {
  problems: QueuedProblem[];
  /** How many more there are, which were not fetched. */
  later: number;
  /** Correct samples whose text this report lacks. */
  withoutText: number;
}

export interface Reached {
  /** Every trace that the order has come to, labelled or not. */
  items: QueueItem[];
  /** The problems that need no more reading. */
  finished: number;
}

/** It holds the problems that have a correct sample to read. */
export async function loadReadingQueue(
  report: Report,
  summary: BenchmarkSummary,
  compared: readonly RunSummary[],
  labels: LabelIndex,
  {part = 1, team = 1, ahead = Infinity}: ReadingOptions = {}
): Promise<ReadingQueue> {
  const runs = compared.filter(({holds}) => holds === "traces").map(firstSamples);
  const labelled = new Set(
    labelledProblems(summary.name, labels).filter((id) => report.keepsProblem(summary.name, id))
  );
  const isSolved = (row: number): boolean => runs.some(({c}) => c[row] > 0) || labelled.has(summary.problems[row]);
  // Dealt out before any filter, so that reviewers who look at different pairs still keep apart.
  const mine = problemOrder(summary.problems).filter((row, place) => place % team === part - 1 && isSolved(row));
  const end = mine.filter((row) => !labelled.has(summary.problems[row]))[ahead];
  const wanted = end === undefined ? mine : mine.slice(0, mine.indexOf(end));

  const places = new Map(wanted.map((row, place) => [summary.problems[row], place]));
  const problems: QueuedProblem[] = [];
  let withoutText = 0;
  for await (const detail of report.eachProblem(summary.name, [...places.keys()])) {
    const place = places.get(detail.problem.id) ?? 0;
    const turns = runs.map((run) => turnsOf(summary, run, wanted[place], detail, labels) ?? []);
    const items = new Map<string, QueueItem>();
    for (const {sample, key} of turns.flat()) {
      const {benchmark, problem, trace, text} = sample;
      if (!key || !trace || !text) withoutText++;
      else if (!items.get(key)?.samples.push(sample))
        items.set(key, {benchmark, problem, trace, key, samples: [sample]});
    }
    problems[place] = {runs: turns.filter((own) => own.length > 0), items};
  }
  return {problems: problems.filter(({runs}) => runs.length > 0), later: mine.length - wanted.length, withoutText};
}

/** Within a problem, each run's first trace comes before any second one, and the hashes decide which run's leads. */
export function reachedIn(problems: readonly QueuedProblem[], labelsOf: (key: string) => readonly Label[]): Reached {
  let finished = 0;
  const items = problems.flatMap(({runs, items}) => {
    const readings = runs.map((turns) => readingOf(turns, labelsOf));
    finished += Number(readings.every((reading) => reading.finished));
    const turns = runs.flatMap((own, i) => own.slice(0, readings[i].failed + 1).map(({key}, round) => ({key, round})));
    const mixed = sort(
      turns,
      ({round}) => round,
      ({key}) => key
    );
    return [...new Set(mixed.flatMap(({key}) => (key && items.get(key)) || []))];
  });
  return {items, finished};
}
