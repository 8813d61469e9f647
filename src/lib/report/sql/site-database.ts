// DuckDB over a site's files, which are inserted as Arrow: the WebAssembly build cannot read Parquet offline.
import {bool, dictionary, float64, int32, int64, utf8, type DataType} from "@uwdata/flechette";
import {tableFromArrays, tableFromIPC, tableToIPC} from "@uwdata/flechette";
import {oneAtATime} from "../../one-at-a-time.js";
import type {Paper} from "../../paper/types.js";
import type {Report} from "../report.js";
import type {SiteSample} from "../schema.js";
import {cellOf} from "./column.js";
import {createTable, Database, distinctNames, mentions, plainValue, type Engine, type Result} from "./database.js";
import {textRows, type TextSelection} from "./text.js";
import {firstSamplesView} from "./stopped.js";

/** A connection that speaks Arrow IPC both ways. */
export interface ArrowConnection {
  run(sql: string, params: readonly unknown[]): Uint8Array | Promise<Uint8Array>;
  insert(table: {schema: string; name: string}, arrow: Uint8Array): void | Promise<void>;
}

export interface QueryOptions {
  /** The only benchmark whose samples the query reads. */
  benchmark?: string;
  /** What `traces` holds. By default, the whole study. */
  text?: TextSelection;
}

// No file, no address and no extension can be opened, and no query can switch that back on.
const LOCK_DOWN = "SET enable_external_access = false; SET lock_configuration = true;";
const SAMPLES_IN_A_BATCH = 20_000;

export class SiteDatabase {
  private inTurn = oneAtATime(this.run.bind(this));
  private benchmarks = new Set<string>();
  /** The key of the selection that `traces` was last asked to hold. The table exists only once it is whole. */
  private textKey?: string;

  private constructor(
    private engine: Engine<Result>,
    private database: Database,
    private report: Report
  ) {}

  static async open(connection: ArrowConnection, report: Report, paper: () => Promise<Paper>): Promise<SiteDatabase> {
    const engine = arrowEngine(connection);
    const routes = async (benchmark: string) => (await import("../routes/load.js")).routesOf(report, benchmark);
    const database = await Database.open(engine, {report, paper, routes});
    await engine.run(createTable(database.table("samples")) + firstSamplesView(database.stopped) + LOCK_DOWN);
    return new SiteDatabase(engine, database, report);
  }

  /** Runs SQL with a `?` for each parameter. Queries take turns. */
  query(sql: string, params: readonly unknown[] = [], options: QueryOptions = {}): Promise<Result> {
    return this.inTurn(sql, params, options);
  }

  private async run(sql: string, params: readonly unknown[], {benchmark, text = {}}: QueryOptions): Promise<Result> {
    const {engine} = this;
    await this.database.fillFor(sql);
    if (mentions(sql, "(first_)?samples")) {
      for (const {name} of this.report.manifest.benchmarks)
        if (name === (benchmark ?? name)) await this.fillSamples(name);
    }
    if (!mentions(sql, "traces")) return engine.run(sql, params);
    if (text.key !== this.textKey) await engine.run("DROP TABLE IF EXISTS passk.traces");
    this.textKey = text.key;
    // The word may be only in a comment or an alias. DuckDB knows: it misses the table, and the attempt is undone.
    try {
      return await this.whollyOrNot(() => engine.run(sql, params));
    } catch (error) {
      if (!/Table with name "?traces"? does not exist/i.test((error as Error).message)) throw error;
    }
    await this.whollyOrNot(async () => {
      const table = this.database.table("traces");
      await engine.run(createTable(table));
      for await (const rows of textRows(this.report, text)) await this.database.insert(table, rows);
    });
    return engine.run(sql, params);
  }

  private async fillSamples(benchmark: string): Promise<void> {
    if (this.benchmarks.has(benchmark)) return;
    await this.whollyOrNot(async () => {
      const table = this.database.table("samples");
      let batch: SiteSample[] = [];
      for await (const {samples} of this.report.eachProblem(benchmark)) {
        batch = batch.concat(samples);
        if (batch.length >= SAMPLES_IN_A_BATCH) await this.database.insert(table, batch.splice(0));
      }
      await this.database.insert(table, batch);
    });
    this.benchmarks.add(benchmark);
  }

  /** Half a table would give wrong numbers. */
  private async whollyOrNot<T>(work: () => Promise<T>): Promise<T> {
    const {engine} = this;
    await engine.run("BEGIN");
    try {
      const result = await work();
      await engine.run("COMMIT");
      return result;
    } catch (error) {
      await engine.run("ROLLBACK");
      throw error;
    }
  }
}

const ARROW_TYPES = {VARCHAR: utf8(), INTEGER: int32(), BIGINT: int64(), DOUBLE: float64(), BOOLEAN: bool()};

/** A browser takes far longer to encode a short text than to look it up, so texts that repeat go in a dictionary. */
function arrowType(type: keyof typeof ARROW_TYPES, cells: unknown[]): DataType {
  const repeats = type === "VARCHAR" && cells.some(Boolean) && 2 * new Set(cells).size < cells.length;
  return repeats ? dictionary(utf8()) : ARROW_TYPES[type];
}

function arrowEngine(connection: ArrowConnection): Engine<Result> {
  return {
    async insert({schema, name, columns}, rows) {
      // DuckDB appends by position.
      const cells = columns.map((): unknown[] => []);
      for (const row of rows) for (let i = 0; i < columns.length; i++) cells[i].push(cellOf(columns[i], row));
      const arrays = Object.fromEntries(cells.map((values, i) => [`c${i}`, values]));
      const types = Object.fromEntries(columns.map(({type}, i) => [`c${i}`, arrowType(type, cells[i])]));
      await connection.insert(
        {schema, name},
        tableToIPC(tableFromArrays(arrays, {types}), {format: "stream"}) as Uint8Array
      );
    },
    async run(sql, params = []) {
      const table = tableFromIPC(await connection.run(sql, params), {useBigInt: true, useDate: true});
      const columns = distinctNames(table.names as string[]);
      return {
        columns,
        length: table.numRows,
        rows(limit = Infinity) {
          const values = columns.map((_, i) => table.getChildAt(i));
          return Array.from({length: Math.min(limit, table.numRows)}, (_, row) =>
            Object.fromEntries(columns.map((name, i) => [name, plainValue(values[i].at(row))]))
          );
        }
      };
    }
  };
}
