// A behaviour is a condition on one column of the samples. A sample with no value there counts on neither side.
import type {Condition} from "../../model/filter.js";
import type {Split} from "../../stats/behaviour.js";
import type {Count} from "../../stats/count.js";
import {quoted} from "./column.js";
import type {Query} from "./database.js";
import {columnNamed, selectedSamples, type SampleSelection} from "./filter.js";

/** By run, and then by the problem's row. A problem with no value is absent. */
export type Splits = Map<string, Map<number, Split>>;

/** True; for a count, at least once; for other numbers, the upper half; for text, the commonest. Null with no values. */
export async function usualCondition(
  query: Query,
  selection: SampleSelection,
  name: string
): Promise<Condition | null> {
  const {type, own} = columnNamed(name, selection.ownColumns);
  const {sql, params} = selectedSamples({...selection, first: true});
  const known = `WITH known AS (SELECT ${quoted(name)} AS value ${sql} AND ${quoted(name)} IS NOT NULL)`;
  const first = async (select: string) => (await query(`${known} ${select}`, params)).rows().at(0);
  const commonest = await first("SELECT value FROM known GROUP BY value ORDER BY count(*) DESC, value LIMIT 1");
  if (!commonest) return null;
  if (type === "BOOLEAN") return ["true"];
  if (type === "VARCHAR") return [String(commonest.value)];
  if (own?.tag && own.tag.builtin !== "length") return {min: 1};
  const above = await first(`SELECT coalesce(min(value) FILTER (value > middle), max(value)) AS least
    FROM known, (SELECT quantile_disc(value, 0.5) AS middle FROM known)`);
  return {min: Number(above?.least)};
}

export async function behaviourSplits(
  query: Query,
  selection: SampleSelection,
  name: string,
  when: Condition
): Promise<Splits> {
  const value = quoted(columnNamed(name, selection.ownColumns).name);
  const count = async (filters: SampleSelection["filters"]) => {
    const {sql, params} = selectedSamples({...selection, filters, first: true});
    const select = "SELECT run, problem, count(*) AS n, count(*) FILTER (correct) AS c";
    const result = await query(`${select} ${sql} AND ${value} IS NOT NULL GROUP BY ALL`, params);
    return result.rows() as unknown as (Count & {run: string; problem: string})[];
  };
  const rowOf = new Map(selection.summary.problems.map((id, row) => [id, row]));
  const splits: Splits = new Map();
  for (const {run, problem, n, c} of await count(selection.filters)) {
    const own = splits.get(run) ?? new Map<number, Split>();
    splits.set(run, own.set(rowOf.get(problem) ?? -1, {has: {n: 0, c: 0}, lacks: {n, c}}));
  }
  for (const {run, problem, n, c} of await count([...selection.filters, new Map([[name, when]])])) {
    const split = splits.get(run)?.get(rowOf.get(problem) ?? -1);
    if (split) Object.assign(split, {has: {n, c}, lacks: {n: split.lacks.n - n, c: split.lacks.c - c}});
  }
  return splits;
}
