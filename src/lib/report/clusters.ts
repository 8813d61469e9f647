// Problems that come in groups that are alike, such as several with one wording. A band counts each group once.
import type {Problem} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {groupsOf} from "../stats/band.js";
import {compareCounts, type Grouping, type PairedCurves} from "../stats/compare.js";
import {sum} from "../stats/count.js";
import {listed} from "../text/words.js";
import {clustersOf, countsOf, sharedRows} from "./rows.js";
import type {BenchmarkSummary, RunSummary, StoredSummary} from "./schema.js";

/** Numbers the groups of a column. A problem with no value in it is a group of its own. */
export function clusterBy(benchmark: string, problems: readonly Problem[], column: string): StoredSummary["cluster"] {
  const values = problems.map(({columns}) => (Object.hasOwn(columns, column) ? String(columns[column]) : ""));
  if (!values.some(Boolean)) {
    const known = [...new Set(problems.flatMap(({columns}) => Object.keys(columns)))];
    throw new Refusal(
      `The cluster of ${benchmark} is “${column}”, but none of its problems has that column.`,
      known.length
        ? `Name one of its columns in study.yaml: ${listed(known, 12)}.`
        : "Give it a problem set with that column, or take cluster out of study.yaml."
    );
  }
  const numbers = new Map<string | number, number>();
  const groups = values.map((value, row) => {
    const number = numbers.get(value || row) ?? numbers.size;
    numbers.set(value || row, number);
    return number;
  });
  return {column, groups};
}

/** How these rows are grouped, or null where the benchmark declares no cluster. */
export function groupingOf(summary: Pick<BenchmarkSummary, "cluster">, rows: readonly number[]): Grouping | null {
  if (!summary.cluster) return null;
  const sizes = groupsOf(rows.length, clustersOf(summary, rows)).map(({length}) => length);
  const inEffect = rows.length ** 2 / sum(sizes.map((size) => size ** 2));
  return {column: summary.cluster.column, groups: sizes.length, uneven: inEffect < sizes.length / 2};
}

/** pass@k of a run against its parent, with the band that the benchmark's design calls for. */
export function compareRuns(
  summary: BenchmarkSummary,
  parent: RunSummary,
  run: RunSummary,
  rows: readonly number[] = sharedRows([parent, run])
): PairedCurves {
  const paired = compareCounts(countsOf(parent, rows), countsOf(run, rows), {clusters: clustersOf(summary, rows)});
  return {...paired, grouping: groupingOf(summary, rows)};
}
