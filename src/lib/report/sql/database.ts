// A study in DuckDB, the same in a page and under `passk sql`.
import {quoted, type Column} from "./column.js";
import {studyTables, type Sources, type Table} from "./tables.js";
import {settledSql, stoppedRuns, type StoppedRun} from "./stopped.js";

export interface Result {
  columns: string[];
  /** How many rows there are. */
  length: number;
  /** The first `limit` rows, or all. */
  rows(limit?: number): Record<string, unknown>[];
}

/** One connection to DuckDB. */
export interface Engine<Answer = unknown> {
  run(sql: string, params?: readonly unknown[]): Promise<Answer>;
  insert(table: {schema: string; name: string; columns: Column[]}, rows: readonly object[]): Promise<void>;
}

export type Query = (sql: string, params?: readonly unknown[]) => Promise<Pick<Result, "rows">>;

/** Saved queries may make tables and macros of these names, so ours stand in a schema that is searched second. */
const IN_SECOND_SCHEMA = ["comparisons", "cot_curves", "route_comparisons", "routes", "traces"];

const SET_UP = `SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;
  CREATE SCHEMA passk; SET search_path = 'main,passk';`;

/**
 * A null for k > n would be skipped by avg(), which would then be the mean of only some problems.
 * @param settled A condition under which k may be above n.
 */
function passMacro(settled: string): string {
  return `CREATE MACRO passk.pass_at_k(n, c, k) AS CASE
    WHEN n + c + k IS NULL THEN NULL
    WHEN k > n AND c <= n AND (${settled}) THEN 1
    WHEN NOT (c BETWEEN 0 AND n AND k BETWEEN 0 AND n)
      THEN error('pass_at_k(n, c, k) needs c and k between 0 and n, and got ' || concat_ws(', ', n, c, k))
    WHEN c = 0 OR k = 0 THEN 0
    WHEN k > n - c THEN 1
    WHEN k = 1 THEN c / n
    ELSE 1 - exp((lgamma(n - c + 1) - lgamma(n + 1)) - (lgamma(n - c - k + 1) - lgamma(n - k + 1)))
  END;`;
}

function schemaOf(table: string): string {
  return IN_SECOND_SCHEMA.includes(table) ? "passk" : "main";
}

export function createTable({name, columns}: Table): string {
  return `CREATE TABLE ${schemaOf(name)}.${name} (${columns.map(({name, type}) => `${quoted(name)} ${type}`).join()});`;
}

/** The small tables, each filled when a query first names it. The caller makes `samples` and `traces`. */
export class Database {
  private filled = new Set<Table>();

  private constructor(
    private engine: Engine,
    private sources: Sources,
    readonly tables: Table[],
    readonly stopped: StoppedRun[]
  ) {}

  static async open(engine: Engine, sources: Sources): Promise<Database> {
    const tables = await studyTables(sources.report);
    const stopped = await stoppedRuns(sources.report);
    await engine.run(
      SET_UP +
        passMacro(settledSql(stopped)) +
        tables.flatMap((table) => (table.rows ? createTable(table) : [])).join("")
    );
    return new Database(engine, sources, tables, stopped);
  }

  table(name: string): Table {
    return this.tables.filter((table) => table.name === name)[0];
  }

  /** Call it before a query, and wait for both before the next. */
  async fillFor(sql: string): Promise<void> {
    for (const table of this.tables) {
      if (!table.rows || this.filled.has(table) || !mentions(sql, table.name)) continue;
      await this.insert(table, await table.rows(this.sources));
      this.filled.add(table);
    }
  }

  async insert({name, columns}: Table, rows: readonly object[]): Promise<void> {
    if (rows.length > 0) await this.engine.insert({schema: schemaOf(name), name, columns}, rows);
  }
}

export function mentions(sql: string, table: string): boolean {
  return new RegExp(`\\b${table}\\b`, "i").test(sql);
}

/** A join can give two columns one name, and neither may hide the other. */
export function distinctNames(names: readonly string[]): string[] {
  const distinct: string[] = [];
  for (let name of names) {
    while (distinct.includes(name)) name += "_";
    distinct.push(name);
  }
  return distinct;
}

/** A whole number is a bigint only where a number could not hold it. */
export function plainValue(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (Array.isArray(value) || value instanceof BigInt64Array) return Array.from(value, plainValue);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, plainValue(part)]));
}
