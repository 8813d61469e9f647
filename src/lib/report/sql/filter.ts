// Filters as SQL. Every value is a bound parameter, and every name is quoted.
import type {Condition, Filter} from "../../model/filter.js";
import type {ColumnType, OwnColumn} from "../../model/sample.js";
import {Refusal} from "../../refusal.js";
import {listed} from "../../text/words.js";
import type {BenchmarkSummary} from "../schema.js";
import {quoted} from "./column.js";
import {choosableColumns, countedSql, type SampleColumn} from "./samples.js";

export interface Statement {
  sql: string;
  params: (string | number)[];
}

/** Samples of one benchmark, under its summary's verdicts. A missing list means all. */
export interface SampleSelection {
  summary: BenchmarkSummary;
  ownColumns?: OwnColumn[];
  filters: Filter[];
  rows?: readonly number[];
  runs?: readonly string[];
  /** For shares of samples: of a run that stopped early, only those of `firstSamples`. */
  first?: boolean;
}

/** The ids of a benchmark's problems that pass a filter, in the benchmark's order. */
export function matchingProblemsQuery(benchmark: string, filter: Filter): Statement {
  const tests = [...filter].map(([name, condition]) => {
    const ranged = !Array.isArray(condition) && !("contains" in condition);
    return {name, ...test(ranged ? "number" : "text", "VARCHAR", condition)};
  });
  const each = tests.map(({sql}) => ` AND problem IN (SELECT problem FROM own WHERE name = ? AND ${sql})`);
  return {
    sql: `WITH own AS (FROM problem_values WHERE benchmark = ?)
      SELECT problem FROM problems WHERE benchmark = ?${each.join("")} ORDER BY position`,
    params: [benchmark, benchmark, ...tests.flatMap(({name, params}) => [name, ...params])]
  };
}

/** The column that a selection adds to those of `samples`. No own column's name can hold a line break and a space so. */
export const OVERRULED = quoted("\n overruled");

/** A FROM clause with its conditions. In it, `correct` and the answer are those of the summary's verdicts. */
export function selectedSamples({summary, ownColumns, filters, rows, runs, first}: SampleSelection): Statement {
  const counted = Object.entries(countedSql(summary.countedBy, summary.grading.lastNumber));
  const tests = filters.flatMap((filter) =>
    Array.from(filter, ([name, condition]) => test(quoted(name), columnNamed(name, ownColumns).type, condition))
  );
  tests.push(test("run", "VARCHAR", [...(runs ?? summary.runs.map(({run}) => run))]));
  for (const {run, stopAfter} of first ? summary.runs : [])
    if (stopAfter) tests.push({sql: "(run <> ? OR sample_index < ?)", params: [run, stopAfter.atLeast]});
  if (rows && rows.length < summary.problems.length) {
    const sql = `problem IN (SELECT problem FROM problems WHERE benchmark = ? AND position IN (SELECT unnest([${rows}]::INT[])))`;
    tests.push({sql, params: [summary.name]});
  }
  return {
    sql: `FROM (
        SELECT * REPLACE (${counted.map(([name, sql]) => `${sql} AS ${name}`)}), correct <> reviewed_correct AS ${OVERRULED}
        FROM samples WHERE benchmark = ?
      ) WHERE ${tests.map(({sql}) => sql).join(" AND ")}`,
    params: [summary.name, ...tests.flatMap(({params}) => params)]
  };
}

export function columnNamed(name: string, own?: OwnColumn[]): SampleColumn {
  const columns = choosableColumns(own);
  const found = columns.find((column) => column.name === name);
  if (found) return found;
  throw new Refusal(
    `The samples have no column named “${name}”.`,
    `They have ${listed(
      columns.map(({name}) => name),
      12
    )}.`
  );
}

function test(column: string, type: ColumnType, condition: Condition): Statement {
  if (Array.isArray(condition)) {
    return {sql: `${column} IN (${[...condition.map(() => `TRY_CAST(? AS ${type})`), "NULL"]})`, params: condition};
  }
  if ("contains" in condition)
    return {sql: `contains(lower(${column}::VARCHAR), lower(?))`, params: [condition.contains]};
  const {min = -Number.MAX_VALUE, max = Number.MAX_VALUE} = condition;
  return {sql: `TRY_CAST(${column} AS DOUBLE) BETWEEN ? AND ?`, params: [min, max]};
}
