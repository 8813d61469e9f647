// What every figure of a study is a function of, and its keys in an address.
import {Refusal} from "../refusal.js";
import {listed} from "../text/words.js";
import {filterJson, parseFilter, type Filter} from "./filter.js";
import {VERDICT_SETS, type RunInfo, type VerdictSet} from "./study.js";

export interface Comparison {
  /** A benchmark's name, or `AVERAGE`. */
  benchmark: string;
  run: string;
  /** The run that it is compared against, if any. */
  parent: string | null;
  verdicts: VerdictSet;
  problems: Filter;
  samples: Filter;
  /** Whether multiple-choice problems are left out. */
  open: boolean;
}

/** Stands for the average over benchmarks wherever a benchmark is named, unless the study has one of that name. */
export const AVERAGE = "average";

export function isAverage({benchmarks}: Pick<Outline, "benchmarks">, name: string): boolean {
  return name === AVERAGE && !benchmarks.some((each) => each.name === AVERAGE);
}

export const COMPARISON_KEYS = ["benchmark", "compare", "parent", "verdicts", "where", "samples", "open"] as const;
export type ComparisonKey = (typeof COMPARISON_KEYS)[number];
/** Null is the default. */
export type ComparisonParams = Record<ComparisonKey, string | null>;

/** Which runs have samples of which benchmarks. */
export interface Outline {
  runs: readonly RunInfo[];
  benchmarks: readonly {name: string; runs: readonly string[]}[];
  defaultBenchmark?: string;
}

/** The benchmarks that all these runs have samples of. */
export function benchmarksWith({benchmarks}: Outline, ...names: (string | null)[]): string[] {
  return benchmarks.filter(({runs}) => names.every((run) => run === null || runs.includes(run))).map(({name}) => name);
}

/** The average has the runs that are on two benchmarks or more. */
export function runsOn(outline: Outline, benchmark: string): readonly string[] {
  if (!isAverage(outline, benchmark)) return outline.benchmarks.find(({name}) => name === benchmark)?.runs ?? [];
  return outline.runs.map(({name}) => name).filter((run) => benchmarksWith(outline, run).length > 1);
}

/** Each benchmark, and then the average if there is one. */
export function benchmarkChoices(outline: Outline): string[] {
  const names = outline.benchmarks.map(({name}) => name);
  return isAverage(outline, AVERAGE) && runsOn(outline, AVERAGE).length > 0 ? [...names, AVERAGE] : names;
}

/** A run's declared parent, if that has samples of the benchmark. */
export function parentOn(outline: Outline, benchmark: string, run: string): string | null {
  const parent = outline.runs.find(({name}) => name === run)?.parent;
  if (isAverage(outline, benchmark) && benchmarksWith(outline, run, parent ?? null).length < 2) return null;
  return runsOn(outline, benchmark).find((name) => name === parent) ?? null;
}

/** Of those that have the named runs: the study's default, or the first on which a run can be compared with its parent. */
function leadingBenchmark(outline: Outline, {compare, parent}: Partial<ComparisonParams>): string | undefined {
  const having = benchmarksWith(outline, compare ?? null, parent || null);
  const names = having.length > 0 ? having : benchmarksWith(outline);
  const hasPair = (name: string) => runsOn(outline, name).some((run) => parentOn(outline, name, run) !== null);
  return names.find((name) => name === outline.defaultBenchmark) ?? names.find(hasPair) ?? names[0];
}

/** A run with a parent, trained by RL, at its latest step, as far as the benchmark has such a run. */
function leadingRun(outline: Outline, benchmark: string): string {
  const compared = ({name}: RunInfo): number => Number(parentOn(outline, benchmark, name) !== null);
  const trained = ({role}: RunInfo): number => Number(role === "rl");
  const present = outline.runs.filter(({name}) => runsOn(outline, benchmark).includes(name));
  present.sort((a, b) => compared(b) - compared(a) || trained(b) - trained(a) || (b.step ?? 0) - (a.step ?? 0));
  return present[0].name;
}

/** Fills in the defaults. It refuses a name that the study does not have, and a filter that cannot be read. */
export function readComparison(outline: Outline, params: Partial<ComparisonParams> = {}): Comparison {
  const benchmarks = benchmarkChoices(outline);
  const benchmark = oneOf(
    benchmarks,
    params.benchmark ?? leadingBenchmark(outline, params),
    "This study has no benchmark"
  );
  const runNamed = (name: string): string => oneOf(runsOn(outline, benchmark), name, `${benchmark} has no run`);
  const run = runNamed(params.compare ?? leadingRun(outline, benchmark));
  const parent = (params.parent === run ? null : params.parent) ?? parentOn(outline, benchmark, run);
  return {
    benchmark,
    run,
    parent: parent ? runNamed(parent) : null,
    verdicts: oneOf(VERDICT_SETS, params.verdicts ?? "standing", "There are no verdicts"),
    problems: parseFilter(params.where ?? null),
    samples: parseFilter(params.samples ?? null),
    open: params.open === "true"
  };
}

/** It always names the benchmark and the run, so that a link means the same when the study has grown. */
export function comparisonParams(outline: Outline, comparison: Comparison): ComparisonParams {
  const {benchmark, run, parent, verdicts, problems, samples, open} = comparison;
  return {
    benchmark,
    compare: run,
    parent: parent === parentOn(outline, benchmark, run) ? null : (parent ?? ""),
    verdicts: verdicts === "standing" ? null : verdicts,
    where: filterJson(problems),
    samples: filterJson(samples),
    open: open ? "true" : null
  };
}

/** The same runs and verdicts on another benchmark, as far as it has those runs. Filters belong to one benchmark. */
export function onBenchmark(outline: Outline, {run, parent, verdicts}: Comparison, benchmark: string): Comparison {
  const has = (name: string | null): boolean => name === null || runsOn(outline, benchmark).includes(name);
  const runs = has(run) && {compare: run, parent: parent !== null && has(parent) ? parent : null};
  return readComparison(outline, {benchmark, verdicts, ...runs});
}

function oneOf<Name extends string>(names: readonly Name[], asked: string | undefined, lack: string): Name {
  const found = names.find((name) => name === asked);
  if (found === undefined) throw new Refusal(`${lack} named “${asked}”.`, `The choices are ${listed(names, 12)}.`);
  return found;
}
