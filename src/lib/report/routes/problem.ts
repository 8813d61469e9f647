// The routes of one problem, with the text and the landmarks behind them.
import {overlap} from "../../grading/routes/grouping.js";
import {routeNumbers, traceReading, type Reading} from "../../grading/routes/index.js";
import type {Source} from "../../store/source.js";
import {remember, type Report} from "../report.js";
import type {ProblemDetail, SiteSample} from "../schema.js";

export interface Routed extends Reading {
  sample: SiteSample;
  text: string;
  route: number;
}

export interface ProblemRoutes {
  /** Every run's samples that have text. None unless the site has all its traces, since each can change the groups. */
  traces: Routed[];
  routeOf(sample: Pick<SiteSample, "run" | "sample">): number | null;
}

const last = new WeakMap<Source, {problem: string; readings: Map<string, Promise<unknown>>}>();

/**
 * Routes are the same under all verdicts and filters, so the last problem's are kept.
 * @param only The runs to read, for a first sketch. Their routes may differ from those among all the runs.
 */
export async function problemRoutes(report: Report, detail: ProblemDetail, only?: string[]): Promise<ProblemRoutes> {
  const problem = JSON.stringify([detail.benchmark, detail.problem.id]);
  const known = last.get(report.source);
  const readings = known?.problem === problem ? known.readings : new Map<string, Promise<unknown>>();
  last.set(report.source, {problem, readings});
  const read = await remember(readings, JSON.stringify(only ?? null), () => readProblem(report, detail, only));
  const traces = detail.samples.flatMap((sample) => {
    const own = read.get(nameOf(sample));
    return own ? {...own, sample} : [];
  });
  return {traces, routeOf: (sample) => read.get(nameOf(sample))?.route ?? null};
}

const nameOf = ({run, sample}: Pick<SiteSample, "run" | "sample">): string => `${sample} ${run}`;

async function readProblem(
  report: Report,
  {benchmark, problem}: ProblemDetail,
  only?: string[]
): Promise<Map<string, Omit<Routed, "sample">>> {
  const [{kind}, whole] = await Promise.all([report.summary(benchmark, []), report.problem(benchmark, problem.id)]);
  const isRead = ({text, run}: SiteSample) => text && (only?.includes(run) ?? true);
  const samples = report.manifest.traces === "all" ? (whole?.samples ?? []).filter(isRead) : [];
  const read = traceReading(problem, kind);
  const readings = await Promise.all(
    samples.map(async (sample) => {
      const text = (await report.trace(sample)) ?? "";
      return {...read(text, sample), text};
    })
  );
  const numbers = routeNumbers(readings);
  return new Map(samples.map((sample, i) => [nameOf(sample), {...readings[i], route: numbers[i]}]));
}

/** The candidate most like a trace: on its route if any is, then by landmarks, then by ending, then by words. */
export function nearestTrace(trace: Routed, candidates: readonly Routed[]): Routed | null {
  const likeness = <T>(own: Set<T>, other: Set<T>): number =>
    overlap([...other].filter((item) => own.has(item)).length, own.size, other.size);
  const keysOf = ({landmarks}: Routed) => new Set(landmarks.map(({key}) => key));
  const wordsOf = ({text}: Routed) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const [keys, words] = [keysOf(trace), wordsOf(trace)];
  const tests = [
    (other: Routed) => Number(other.route === trace.route && other.sample.correct === trace.sample.correct),
    (other: Routed) => likeness(keys, keysOf(other)),
    (other: Routed) => Number(other.ending === trace.ending),
    (other: Routed) => likeness(words, wordsOf(other))
  ];
  const best = tests.reduce((left, test) => {
    const scores = left.map(test);
    const top = scores.reduce((a, b) => Math.max(a, b), 0);
    return left.filter((_, i) => scores[i] === top);
  }, candidates);
  return best[0] ?? null;
}
