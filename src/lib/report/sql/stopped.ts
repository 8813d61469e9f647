// What SQL must know of the runs whose sampling stopped early.
import type {StopRule} from "../../model/study.js";
import type {Count} from "../../stats/count.js";
import {listed} from "../../text/words.js";
import type {Summaries} from "../report.js";
import {countsOf, sharedRows} from "../rows.js";
import {literal} from "./column.js";

export interface StoppedRun {
  benchmark: string;
  run: string;
  rule: StopRule;
  /** The problems that need more samples before they answer for every k. */
  unsettled: Count[];
}

export async function stoppedRuns(report: Summaries): Promise<StoppedRun[]> {
  const {stopsEarly, benchmarks} = report.manifest;
  const summaries = stopsEarly ? await Promise.all(benchmarks.map(({name}) => report.summary(name, []))) : [];
  return summaries.flatMap(({name: benchmark, runs}) =>
    runs.flatMap((each) => {
      const {run, stopAfter: rule} = each;
      if (!rule) return [];
      const unsettled = countsOf(each, sharedRows([each])).filter(({n, maxK = n}) => maxK < rule.n);
      return {benchmark, run, rule, unsettled};
    })
  );
}

/** A condition on n, c and k: the count is a settled problem's, and k is within the full n. */
export function settledSql(stopped: readonly StoppedRun[]): string {
  const rules = stopped.map(({rule: {correct, atLeast, n}, unsettled}) => {
    const alike = new Set(unsettled.filter(({c}) => c >= correct - 1).map((count) => count.n));
    const butFor = alike.size > 0 ? ` AND NOT (c = ${correct - 1} AND n IN (${[...alike]}))` : "";
    return `(n >= ${atLeast} AND c >= ${correct - 1} AND k <= ${n}${butFor})`;
  });
  return [...new Set(rules), "false"].join(" OR ");
}

/** Needs `samples`. */
export function firstSamplesView(stopped: readonly StoppedRun[]): string {
  const kept = stopped.map(
    ({benchmark, run, rule}) =>
      `NOT (benchmark = ${literal(benchmark)} AND run = ${literal(run)} AND sample_index >= ${rule.atLeast})`
  );
  return `CREATE VIEW passk.first_samples AS FROM main.samples WHERE ${[...kept, "true"].join(" AND ")};`;
}

/** For a query that takes a mean or a count over `samples`, which such runs would bias. */
export function stoppedNotice(stopped: readonly StoppedRun[], sql: string): string | null {
  const runs = listed([...new Set(stopped.map(({run}) => run))]);
  const isAtRisk =
    /\b(FROM|JOIN)\s+"?samples\b/i.test(sql) && /\b(avg|mean|sum|count|count_if|countif|median)\s*\(/i.test(sql);
  return runs && isAtRisk
    ? `Sampling of ${runs} stopped early, so hard problems have more rows in samples. Take shares from first_samples, and accuracy from counts.`
    : null;
}
