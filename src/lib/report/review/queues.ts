// Which traces to read. A queue names them from the summary's counts, so that only their problems are fetched.
import {seededRandom} from "../../random.js";
import {gradersDiffer} from "../disagreements.js";
import type {Report} from "../report.js";
import type {BenchmarkSummary, RunSummary, SiteSample} from "../schema.js";
import type {RunInfo} from "../../model/study.js";
import {AUDIT_THRESHOLD, auditProblems} from "../../labels/audit.js";
import {traceKey, type Label, type TraceRef} from "../../labels/label.js";
import type {LabelIndex} from "../../labels/log.js";
import {inConflict, resolve} from "../../labels/resolve.js";
import {inScope, type TraceScope} from "./scope.js";
import {firstSamples} from "../rows.js";

export const QUEUES = ["audit", "exclusive", "random", "disagreements", "conflicts", "invalid", "filter"] as const;
export type QueueName = (typeof QUEUES)[number];

export const RANDOM_SIZE = 100;

export interface QueueOptions {
  threshold?: number;
  size?: number;
  seed?: number;
  scope?: TraceScope | null;
}

/** One text to read, with every sample in the queue that has it. */
export interface QueueItem extends TraceRef {
  key: string;
  samples: SiteSample[];
}

export interface Queue {
  items: QueueItem[];
  /** Samples that belong in the queue, but whose text this report lacks. */
  withoutText: number;
}

interface Context extends QueueOptions {
  summary: BenchmarkSummary;
  runs: RunInfo[];
  labels: LabelIndex;
}

interface Selection {
  /** Whether the problem at this place in the summary can have a trace in the queue. */
  wants(i: number): boolean;
  pick(samples: SiteSample[], i: number): SiteSample[];
}

const SELECTIONS: Record<QueueName, (context: Context) => Selection> = {
  audit: ({summary, threshold = AUDIT_THRESHOLD}) => correctIn(summary, ({n, c}) => auditProblems(n, c, threshold)),
  exclusive: ({summary, runs}) => correctIn(summary, (run) => solvedAlone(run, summary, runs)),
  random: randomCorrect,
  disagreements: ({summary}) => ({
    wants: (i) => summary.runs.some(({disagreements}) => disagreements?.[i]),
    pick: (samples) => samples.filter(gradersDiffer)
  }),
  conflicts: (context) => labelled(context, inConflict),
  invalid: (context) =>
    labelled(context, (labels, graded) => {
      const {correct, reasoning} = resolve(labels, graded)!;
      return correct && reasoning === "invalid";
    }),
  filter: ({summary, scope}) => {
    const problems = new Set(scope ? (scope.problems ?? summary.problems) : []);
    const selected = inScope(scope ?? {benchmark: summary.name});
    return {wants: (i) => problems.has(summary.problems[i]), pick: (samples) => samples.filter(selected)};
  }
};

export async function loadQueue(
  report: Report,
  benchmark: string,
  name: QueueName,
  labels: LabelIndex,
  options: QueueOptions = {}
): Promise<Queue> {
  const summary = await report.summary(benchmark, []);
  const {wants, pick} = SELECTIONS[name]({...options, summary, runs: report.manifest.runs, labels});
  const places = new Map(summary.problems.flatMap((id, i) => (wants(i) ? [[id, i] as const] : [])));
  const items = new Map<string, QueueItem>();
  let withoutText = 0;
  for await (const {problem, samples} of report.eachProblem(benchmark, [...places.keys()])) {
    for (const sample of pick(
      samples.filter(({kept}) => kept),
      places.get(problem.id)!
    )) {
      if (!sample.trace || !sample.text) {
        withoutText++;
        continue;
      }
      const ref = {benchmark, problem: problem.id, trace: sample.trace};
      const key = traceKey(ref);
      if (!items.has(key)) items.set(key, {...ref, key, samples: []});
      items.get(key)!.samples.push(sample);
    }
  }
  return {items: [...items.values()], withoutText};
}

/** The problems that this run solved and its parent, or one of its children, tried and did not. */
export function solvedAlone(run: RunSummary, summary: BenchmarkSummary, runs: RunInfo[]): boolean[] {
  const parentOf = (name: string): string | null | undefined => runs.find((info) => info.name === name)?.parent;
  const related = summary.runs.filter((other) => parentOf(other.run) === run.run || parentOf(run.run) === other.run);
  const rivals = related.length > 0 ? related : summary.runs;
  return run.c.map((c, i) => c > 0 && rivals.some(({n, c}) => n[i] > 0 && c[i] === 0));
}

function correctIn(summary: BenchmarkSummary, problemsOf: (run: RunSummary) => boolean[]): Selection {
  const chosen = new Map(summary.runs.map((run) => [run.run, problemsOf(run)]));
  return {
    wants: (i) => [...chosen.values()].some((problems) => problems[i]),
    pick: (samples, i) => samples.filter(({run, correct}) => correct && chosen.get(run)![i])
  };
}

/** Each correct sample is equally likely. They are numbered by hash, so that the order of a dump does not matter. */
function randomCorrect({summary, size = RANDOM_SIZE, seed = 0}: Context): Selection {
  const withText = summary.runs.filter(({holds}) => holds === "traces");
  const runs = withText.map(firstSamples);
  const firsts = new Map(withText.map(({run, stopAfter}) => [run, stopAfter?.atLeast ?? Infinity]));
  const starts = [0];
  summary.problems.forEach((_, i) => starts.push(runs.reduce((sum, run) => sum + run.c[i], starts[i])));
  const total = starts.at(-1)!;
  const random = seededRandom(seed);
  const drawn = new Set<number>();
  while (drawn.size < Math.min(size, total)) drawn.add(Math.floor(random() * total));
  return {
    wants: (i) => [...drawn].some((number) => number >= starts[i] && number < starts[i + 1]),
    pick: (samples, i) =>
      samples
        .filter(({run, sample, correct}) => correct && sample < (firsts.get(run) ?? 0))
        .sort((a, b) => (a.trace! + a.run < b.trace! + b.run ? -1 : 1))
        .filter((_, j) => drawn.has(starts[i] + j))
  };
}

function labelled({summary, labels}: Context, test: (labels: readonly Label[], graded: boolean) => boolean): Selection {
  const problems = new Set(labelledProblems(summary.name, labels));
  return {
    wants: (i) => problems.has(summary.problems[i]),
    pick: (samples) =>
      samples.filter(({problem, trace, correct}) => {
        const found = trace && labels.get(traceKey({benchmark: summary.name, problem, trace}));
        return found && test(found, correct);
      })
  };
}

export function labelledProblems(benchmark: string, labels: LabelIndex): string[] {
  return [
    ...new Set([...labels.values()].flatMap(([label]) => (label.benchmark === benchmark ? [label.problem] : [])))
  ];
}
