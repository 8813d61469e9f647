import {canVote, type GradingSettings, type Kind, type Problem, type Scalar} from "../../model/study.js";
import type {Part} from "../../store/store-index.js";
import type {Store} from "../../store/store.js";
import {DIGEST_FIELDS, digestRun, narrow, type DigestInput, type RunDigest} from "./digest.js";
import {readRunTable} from "./run-table.js";
import type {BenchmarkSummary} from "../schema.js";

/** What a study shows of one benchmark. Every run has at least one part. */
export interface BenchmarkView {
  name: string;
  kind: Kind;
  grading: GradingSettings;
  runs: {run: string; regrade: boolean; parts: Part[]}[];
  /** Further columns of its problems, by id. */
  columns?: Record<string, Record<string, Scalar>>;
}

export interface Summarised {
  summary: BenchmarkSummary;
  /** Those that some run has, lined up with the summary. */
  problems: Problem[];
  digests: RunDigest[];
}

/** Gives a run's digest: by calling `make`, or from a cache. */
export type Digester = (input: DigestInput, make: () => Promise<RunDigest>) => Promise<RunDigest>;

export async function summarise(
  store: Store,
  {name, kind, grading, runs}: BenchmarkView,
  digester: Digester = (_, make) => make()
): Promise<Summarised> {
  const all = (await store.catalogue(name)).problems;
  const whole: RunDigest[] = [];
  for (const run of runs) {
    const input = {...run, kind, grading, problems: all.map(({id}) => id)};
    const make = async (): Promise<RunDigest> =>
      digestRun(await readRunTable(store.storage, run.parts, [...DIGEST_FIELDS]), input);
    whole.push(await digester(input, make));
  }
  const keep = all.map((_, i) => whole.some(({summary}) => summary.n[i] > 0));
  const problems = all.filter((_, i) => keep[i]);
  const digests = whole.map((digest) => narrow(digest, keep));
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
      runs: digests.map(({summary}) => summary)
    },
    problems,
    digests
  };
}
