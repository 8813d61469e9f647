import {bool, float64, int32, tableFromArrays, tableFromIPC, tableToIPC, utf8} from "@uwdata/flechette";
import {studyTables, type Column, type Row, type Sources, type Table} from "./tables.js";

/** One connection to DuckDB, which speaks Arrow IPC both ways. */
export interface Engine {
  run(sql: string, params: readonly unknown[]): Uint8Array | Promise<Uint8Array>;
  insert(table: string, arrow: Uint8Array): void | Promise<void>;
}

export interface Result {
  columns: string[];
  /** How many rows there are. */
  length: number;
  /** The first `limit` rows, or all. */
  rows(limit?: number): Record<string, unknown>[];
}

// No file, no address and no extension can be opened, and no query can switch that back on.
const LOCK_DOWN = `SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;
  SET enable_external_access = false; SET lock_configuration = true;`;

/** A study's tables in DuckDB. Each is filled when a query first names it. */
export class Database {
  private filled = new Map<string, Promise<void>>();

  private constructor(
    private engine: Engine,
    private sources: Sources,
    readonly tables: Table[]
  ) {}

  static async open(engine: Engine, sources: Sources): Promise<Database> {
    const tables = await studyTables(sources.report);
    const create = ({name, columns}: Table) =>
      `CREATE TABLE ${name} (${columns.map(([name, type]) => `"${name.replaceAll('"', '""')}" ${type}`).join()});`;
    await engine.run(LOCK_DOWN + tables.map(create).join(""), []);
    return new Database(engine, sources, tables);
  }

  /** Runs SQL with a `?` for each parameter. */
  async query(sql: string, params: readonly unknown[] = []): Promise<Result> {
    const words = new Set(sql.toLowerCase().match(/\w+/g));
    for (const table of this.tables) if (words.has(table.name)) await this.fill(table);
    return readResult(await this.engine.run(sql, params));
  }

  private fill(table: Table): Promise<void> {
    const insertAll = async () => {
      for await (const rows of table.rows(this.sources)) {
        if (rows.length) await this.engine.insert(table.name, toArrow(table.columns, rows));
      }
    };
    // Half a table would give wrong numbers, so a failure empties it for the next try.
    const undo = async (error: unknown) => {
      await this.engine.run(`DELETE FROM ${table.name}`, []);
      this.filled.delete(table.name);
      throw error;
    };
    if (!this.filled.has(table.name)) this.filled.set(table.name, insertAll().catch(undo));
    return this.filled.get(table.name)!;
  }
}

const ARROW_TYPES = {VARCHAR: utf8(), INTEGER: int32(), DOUBLE: float64(), BOOLEAN: bool()};

function toArrow(columns: Column[], rows: Row[]): Uint8Array {
  const values = ([name, type]: Column) =>
    rows.map((row) => {
      const value = Object.hasOwn(row, name) ? row[name] : null;
      return value == null ? null : type === "VARCHAR" ? String(value) : value;
    });
  // DuckDB appends by position.
  const arrays = Object.fromEntries(columns.map((column, i) => [`c${i}`, values(column)]));
  const types = Object.fromEntries(columns.map(([, type], i) => [`c${i}`, ARROW_TYPES[type]]));
  return tableToIPC(tableFromArrays(arrays, {types}), {format: "stream"})!;
}

function readResult(arrow: Uint8Array): Result {
  const table = tableFromIPC(arrow, {useBigInt: true, useDate: true});
  // A join can give two columns one name, and neither may hide the other.
  const columns: string[] = [];
  for (let name of table.names as string[]) {
    while (columns.includes(name)) name += "_";
    columns.push(name);
  }
  const plain = (value: unknown) =>
    typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
  return {
    columns,
    length: table.numRows,
    rows: (limit = Infinity) =>
      Array.from({length: Math.min(limit, table.numRows)}, (_, row) =>
        Object.fromEntries(columns.map((name, i) => [name, plain(table.getChildAt(i).at(row))]))
      )
  };
}
