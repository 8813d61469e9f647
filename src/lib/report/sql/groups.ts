// Samples grouped by any one of their columns.
import {tickStep} from "d3-array";
import type {Condition} from "../../model/filter.js";
import type {Scalar} from "../../model/study.js";
import {quoted} from "./column.js";
import type {Query} from "./database.js";
import {columnNamed, selectedSamples, type SampleSelection} from "./filter.js";

/** A column of numbers with more values than this is cut into ranges. Of other columns, the commonest values are shown. */
export const MOST_GROUPS = 24;
const RANGES = 8;

/** Null for the samples whose value is unknown. */
export type GroupKey = Scalar | null;

/** One run's samples in one group. */
export interface GroupCount {
  key: GroupKey;
  run: string;
  samples: number;
  correct: number;
  /** The least and the greatest value among them. */
  least: GroupKey;
  most: GroupKey;
}

export interface Groups {
  /** The width of each range, where the values are cut into ranges. */
  step: number | null;
  /** How many groups there are, which may be more than `counts` has. */
  total: number;
  counts: GroupCount[];
}

export function rangeWidth(distinct: number, least: unknown, most: unknown): number | null {
  const numbers = typeof least === "number" && typeof most === "number";
  return numbers && distinct > MOST_GROUPS ? tickStep(least, most, RANGES) : null;
}

export function groupKey(value: GroupKey, step: number | null): GroupKey {
  return step === null || value === null ? value : Math.floor(Number(value) / step);
}

/** A group's name, and the condition that selects exactly its samples. */
export function describeGroup(least: GroupKey, most: GroupKey): {label: string; condition: Condition | null} {
  if (least === null) return {label: "unknown", condition: null};
  const short = (value: GroupKey): string =>
    String(typeof value === "number" && value % 1 ? +value.toPrecision(4) : value);
  if (least === most) return {label: short(least), condition: [String(least)]};
  return {label: `${short(least)} to ${short(most)}`, condition: {min: Number(least), max: Number(most)}};
}

export async function sampleGroups(query: Query, selection: SampleSelection, name: string): Promise<Groups> {
  const value = quoted(columnNamed(name, selection.ownColumns).name);
  const {sql, params} = selectedSamples({...selection, first: true});
  const extent = `SELECT count(DISTINCT ${value}) AS distinct_values, min(${value}) AS least, max(${value}) AS most ${sql}`;
  const [{distinct_values: distinct, least, most}] = (await query(extent, params)).rows();
  const step = rangeWidth(distinct as number, least, most);
  const counts = await query(
    `WITH chosen AS (SELECT ${step === null ? value : `floor(${value} / ${step}::DOUBLE)`} AS key, ${value} AS value, run, correct ${sql}),
       commonest AS (SELECT key, count(*) OVER () AS total FROM chosen GROUP BY key ORDER BY count(*) DESC, key LIMIT ${MOST_GROUPS + 1})
     SELECT chosen.key, total, run, count(*) AS samples, count(*) FILTER (correct) AS correct, min(value) AS least, max(value) AS most
     FROM chosen JOIN commonest ON chosen.key IS NOT DISTINCT FROM commonest.key
     GROUP BY chosen.key, total, run ORDER BY chosen.key NULLS LAST`,
    params
  );
  const rows = counts.rows() as unknown as (GroupCount & {total: number})[];
  return {step, total: rows[0]?.total ?? 0, counts: rows};
}
