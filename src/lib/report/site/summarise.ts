import {canVote, type GradingSettings, type Kind, type Problem, type Scalar} from "../../model/study.js";
import type {Part} from "../../store/store-index.js";
import type {Store} from "../../store/store.js";
import {DIGEST_FIELDS, digestRun, type DigestInput, type RunDigest} from "./digest.js";
import {mergeColumns, readRunTable} from "./run-table.js";
import {unlikeFiles} from "./unlike-files.js";
import {clusterBy} from "../clusters.js";
import type {Manifest, StoredSummary} from "../schema.js";
import {mapLists} from "../tally.js";
import type {OwnColumn} from "../../model/sample.js";
import type {Asked} from "./stop-rule.js";

/** What a study shows of one benchmark. Every run has at least one part. */
export interface BenchmarkView {
  name: string;
  kind: Kind;
  grading: GradingSettings;
  runs: {run: string; regrade: boolean; parts: Part[]; asked?: Asked}[];
  /** The column by which its problems come in groups. */
  cluster?: string;
  /** Further columns of its problems, by id. */
  columns?: Record<string, Record<string, Scalar>>;
}

export interface StudyView extends Omit<Manifest, "benchmarks" | "attachments" | "traces" | "sampleColumns"> {
  benchmarks: BenchmarkView[];
}

export interface Summarised {
  summary: StoredSummary;
  /** Those that some run has, lined up with the summary. */
  problems: Problem[];
  digests: RunDigest[];
}

/** Gives a run's digest: by calling `make`, or from a cache. */
export type Digester = (input: DigestInput, make: () => Promise<RunDigest>) => Promise<RunDigest>;

export async function summarise(
  store: Store,
  {name, kind, grading, runs, cluster, columns = {}}: BenchmarkView,
  digester: Digester = (_, make) => make()
): Promise<Summarised> {
  const all = (await store.catalogue(name)).problems;
  const whole: RunDigest[] = [];
  for (const run of runs) {
    const input = {...run, kind, grading, problems: all.map(({id}) => id)};
    const make = async (): Promise<RunDigest> => {
      const digest = digestRun(await readRunTable(store.storage, run.parts, [...DIGEST_FIELDS]), input);
      const unlike = await unlikeFiles(store.storage, run.parts);
      return unlike ? {...digest, summary: {...digest.summary, unlike}} : digest;
    };
    whole.push(await digester(input, make));
  }
  const keep = all.map((_, i) => whole.some(({summary}) => summary.n[i] > 0));
  const some = <T>(values: T[]): T[] => values.filter((_, i) => keep[i]);
  const problems = some(all).map((problem) => ({
    ...problem,
    columns: {...problem.columns, ...(Object.hasOwn(columns, problem.id) && columns[problem.id])}
  }));
  const someOf = (sets: RunDigest["votes"]): RunDigest["votes"] =>
    Object.fromEntries(Object.entries(sets).map(([set, lists]) => [set, some(lists)]));
  const digests = whole.map(({summary, votes, tallies}) => ({
    summary: mapLists(summary, some),
    votes: someOf(votes),
    tallies: someOf(tallies)
  }));
  const unreadable = (problem: Problem): boolean =>
    canVote(kind) && Boolean(problem.gold) && store.graders.of(problem, grading).grader.unreadable !== null;
  return {
    summary: {
      name,
      kind,
      grading,
      problems: problems.map(({id}) => id),
      choices: problems.map(({choices}) => choices?.length ?? 0),
      unreadableGolds: problems.filter(unreadable).map(({id}) => id),
      ...(cluster !== undefined && {cluster: clusterBy(name, some(all), cluster)}),
      runs: digests.map(({summary}) => summary)
    },
    problems,
    digests
  };
}

export function sampleColumnsOf({benchmarks}: StudyView): OwnColumn[] {
  return mergeColumns(benchmarks.flatMap(({runs}) => runs.flatMap(({parts}) => parts)));
}
