// A row is a position in a summary's `problems`. Filters and pairings are lists of rows.
import type {BenchmarkSummary, RunSummary} from "./schema.js";
import {smallestN, sum, type Count} from "../stats/count.js";
import type {RunInfo} from "../model/study.js";
import {interpolate, reportedKs} from "../stats/grid.js";

/** The rows that all these runs have. */
export function sharedRows(runs: readonly RunSummary[]): number[] {
  return [...runs[0].n.keys()].filter((row) => runs.every(({n}) => n[row] > 0));
}

/** The problems that one of two runs has and the other lacks. */
export function unpairedProblems({problems}: BenchmarkSummary, parent: RunSummary, run: RunSummary): string[] {
  return problems.filter((_, row) => parent.n[row] > 0 !== run.n[row] > 0);
}

export function countsOf({n, c, maxK}: Pick<RunSummary, "n" | "c" | "maxK">, rows: readonly number[]): Count[] {
  return rows.map((row) => (maxK ? {n: n[row], c: c[row], maxK: maxK[row]} : {n: n[row], c: c[row]}));
}

/** The largest k that each problem can be asked for. */
export function largestKs({n, maxK = n}: Pick<RunSummary, "n" | "maxK">): number[] {
  return maxK;
}

/**
 * The samples that were drawn whatever their verdicts, as an ordinary run: all of them, or the first `atLeast` where
 * sampling stopped early. maj@k, pass^k and every share of samples are taken from these.
 */
export function firstSamples(run: RunSummary): RunSummary {
  const {stopAfter, drawn, firstC, maxK, drawnC, ...rest} = run;
  if (!stopAfter) return run;
  const n = run.n.map((size) => Math.min(size, stopAfter.atLeast));
  // A run that holds only counts cannot tell its first samples apart. Its counts are as good, for no larger a k.
  if (!firstC) return {...rest, maxK: n};
  const sets = Object.entries(run.counts).map(([set, {c, firstC = c, blank, entropy, maj}]) => [
    set,
    {c: firstC, blank, entropy, maj}
  ]);
  return {...rest, n, c: firstC, counts: Object.fromEntries(sets)};
}

/** A run's maj@k over all its problems, at those of the ascending `ks` that its first samples reach. */
export function majOf(run: RunSummary, ks: readonly number[]): number[] | null {
  const n = smallestN(countsOf(firstSamples(run), sharedRows([run])));
  return (
    run.maj &&
    interpolate(
      reportedKs(n),
      run.maj,
      ks.filter((k) => k <= n)
    )
  );
}

/** Every sample that can be read, and the correct ones. Where sampling stopped early, their ratio is no accuracy. */
export function allSamples({n, c, drawn = n, drawnC = c}: RunSummary): Pick<RunSummary, "n" | "c"> {
  return {n: drawn, c: drawnC};
}

/** The group of each of these rows, for a band. Null where the benchmark declares no cluster. */
export function clustersOf({cluster}: Pick<BenchmarkSummary, "cluster">, rows: readonly number[]): number[] | null {
  return cluster ? rows.map((row) => cluster.groups[row]) : null;
}

/** A column's sum over some rows, or null if it is unknown. */
export function totalOf(column: readonly number[] | null, rows: readonly number[]): number | null {
  return column && sum(rows.map((row) => column[row]));
}

/** The rows whose few samples end the curves early. None if every problem has as many. */
export function limitingRows(runs: readonly RunSummary[], rows: readonly number[]): number[] {
  const counts = rows.map((row) => ({n: Math.min(...runs.map((run) => largestKs(run)[row])), c: 0}));
  const least = smallestN(counts);
  const limiting = rows.filter((_, i) => counts[i].n === least);
  return limiting.length < rows.length ? limiting : [];
}

/** Each run that shares a problem of this benchmark with its parent. */
export function comparedPairs(
  runs: readonly RunInfo[],
  summary: BenchmarkSummary
): {parent: RunSummary; run: RunSummary}[] {
  return runs.flatMap((info) => {
    const [parent, run] = [info.parent, info.name].map((name) => summary.runs.find((each) => each.run === name));
    return parent && run && sharedRows([parent, run]).length ? [{parent, run}] : [];
  });
}
