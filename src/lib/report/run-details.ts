// Token counts and answer entropies are most of a summary, and few first charts need them for more than two runs.
// So a benchmark with many runs keeps each run's tokens in a file, and all their entropies in another.
import type {Manifest, StoredRun} from "./schema.js";

export const SPLIT_ABOVE = 12;
export const ENTROPY_FILE = "entropy.json";

/** Of one run, for each set of verdicts. */
export type Entropies = Record<string, number[] | null>;

export function hasManyRuns({benchmarks}: Manifest): boolean {
  return benchmarks.some(({split}) => split);
}

export function tokensFile(run: number): string {
  return `tokens-${run}.json`;
}

export function entropiesOf({counts}: StoredRun): Entropies {
  return Object.fromEntries(Object.entries(counts).map(([set, {entropy}]) => [set, entropy]));
}

export function withDetails(run: StoredRun, tokens: StoredRun["tokens"], entropies: Entropies = {}): StoredRun {
  const counts = Object.entries(run.counts).map(([set, own]) => [set, {...own, entropy: entropies[set] ?? null}]);
  return {...run, tokens, counts: Object.fromEntries(counts) as StoredRun["counts"]};
}
