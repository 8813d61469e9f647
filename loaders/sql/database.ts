// A study in native DuckDB, for `passk sql` and the library.
import {readFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {
  DuckDBInstance,
  DuckDBTypeId,
  type DuckDBConnection,
  type DuckDBResult,
  type DuckDBValue
} from "@duckdb/node-api";
import type {ColumnType} from "../../src/lib/model/sample.js";
import {parsePaper} from "../../src/lib/paper/parse.js";
import {Refusal} from "../../src/lib/refusal.js";
import {cellOf} from "../../src/lib/report/sql/column.js";
import {Database, distinctNames, plainValue, type Engine} from "../../src/lib/report/sql/database.js";
import {firstSamplesView, stoppedNotice} from "../../src/lib/report/sql/stopped.js";
import {randomName} from "../../src/lib/store/storage.js";
import {toStderr, type Notify} from "../notify.js";
import {PACKAGE_ROOT} from "../package.js";
import {measuredView, studySummaries, taggedView} from "../site/summaries.js";
import {updateStudy} from "../site/update.js";
import {retryOnChange} from "../study/reading.js";
import {samplesView, tracesView} from "./in-place.js";

/** What does not fit goes to temporary files. Each thread needs its share, so a query that raises one sets both. */
const LIMITS = {memory_limit: "400MB", threads: "4"};

export interface Answer {
  columns: Record<string, ColumnType>;
  rows: AsyncIterable<Record<string, unknown>>;
}

interface Asked {
  sql: string;
  params?: readonly unknown[];
  notify?: Notify;
}

export function studyRows(dir: string, asked: Asked): Promise<Record<string, unknown>[]> {
  return queryStudy(dir, asked, async (answer) => {
    const rows = [];
    for await (const row of answer.rows) rows.push(row);
    return rows;
  });
}

/** Brings the study up to date, runs the statements, and hands the last one's result to `use`. It never samples. */
export function queryStudy<T>(dir: string, asked: Asked, use: (answer: Answer) => Promise<T>): Promise<T> {
  return retryOnChange(dir, () => queryOnce(dir, asked, use));
}

async function queryOnce<T>(
  dir: string,
  {sql, params = [], notify = toStderr}: Asked,
  use: (answer: Answer) => Promise<T>
): Promise<T> {
  const study = await updateStudy(dir, {notify});
  // SHOW ALL TABLES and information_schema list the columns of samples without naming the table.
  const tags = /samples|show|information_schema|duckdb_columns/i.test(sql) ? "all" : "none";
  const view = await measuredView(study, await taggedView(study, {tags, notify}));
  const report = await studySummaries(study, view);
  const instance = await DuckDBInstance.create(":memory:", {
    ...LIMITS,
    temp_directory: join(tmpdir(), `passk-sql-${randomName()}`)
  });
  const connection = await instance.connect();
  try {
    const paper = async () => parsePaper((file) => readFileSync(join(PACKAGE_ROOT, "data", "paper", file), "utf8"));
    const routes = async (name: string) => (await import("../site/routes.js")).studyRoutes(study, name, {notify});
    const database = await Database.open(nativeEngine(connection), {report, paper, routes});
    const store = join(study.dir, "store");
    await connection.run(samplesView(store, view, database.table("samples").columns, await report.overrulings()));
    await connection.run(tracesView(store, view) + firstSamplesView(database.stopped));
    const notice = stoppedNotice(database.stopped, sql);
    if (notice) notify(notice);
    await database.fillFor(sql);
    // Not streamed: a stream that fails part way just ends.
    const result = await connection
      .run(sql, params.length ? ([...params] as DuckDBValue[]) : undefined)
      .catch((error: Error) => {
        throw new Refusal(error.message, "SHOW TABLES lists the tables, and DESCRIBE samples the columns of one.");
      });
    return await use(answerOf(result));
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

function answerOf(result: DuckDBResult): Answer {
  const names = distinctNames(result.columnNames());
  async function* rows(): Answer["rows"] {
    for await (const chunk of result.yieldRowsJs()) {
      for (const row of chunk) yield Object.fromEntries(names.map((name, i) => [name, plainValue(row[i])]));
    }
  }
  const typeOf = (id: string): ColumnType =>
    id === "BOOLEAN" ? id : /INT(EGER)?$/.test(id) ? "BIGINT" : /FLOAT|DOUBLE|DECIMAL/.test(id) ? "DOUBLE" : "VARCHAR";
  return {
    columns: Object.fromEntries(names.map((name, i) => [name, typeOf(DuckDBTypeId[result.columnTypeId(i)])])),
    rows: rows()
  };
}

function nativeEngine(connection: DuckDBConnection): Engine {
  return {
    run: (sql) => connection.run(sql),
    async insert({schema, name, columns}, rows) {
      const appender = await connection.createAppender(name, schema);
      for (const row of rows) {
        for (const column of columns) {
          const value = cellOf(column, row);
          if (value === null) appender.appendNull();
          else if (typeof value === "string") appender.appendVarchar(value);
          else if (typeof value === "boolean") appender.appendBoolean(value);
          else appender.appendDouble(value);
        }
        appender.endRow();
      }
      appender.closeSync();
    }
  };
}
