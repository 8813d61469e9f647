// DuckDB is 8 MB, so nothing here is fetched until the first query.
import type {Report} from "../../lib/report/report.js";
import type {Database, Result} from "../../lib/report/sql/database.js";
import {matchingProblemsQuery, type Filter} from "../../lib/report/sql/filter.js";

const started = new WeakMap<Report, {database: Promise<Database>; controller: AbortController}>();

/** Runs SQL over the study's tables, with a `?` for each parameter. docs/notebook.md lists the tables. */
export function query(report: Report, sql: string, params: readonly unknown[] = []): Promise<Result> {
  const {database, controller} = start(report);
  return new Promise((resolve, reject) => {
    const settled = new AbortController();
    controller.signal.addEventListener("abort", () => reject(new Error("The query was stopped.")), settled);
    database
      .then((open) => open.query(sql, params))
      .then(resolve, reject)
      .finally(() => settled.abort());
  });
}

/** Ends every running query. The next one starts afresh, without the tables that queries have made. */
export function stopQueries(report: Report): void {
  started.get(report)?.controller.abort();
  started.delete(report);
}

/** The ids of the problems that pass a filter, or null for an empty filter, which needs no database. */
export async function matchingProblems(report: Report, benchmark: string, filter: Filter): Promise<string[] | null> {
  if (!filter.size) return null;
  const {sql, params} = matchingProblemsQuery(benchmark, filter);
  return (await query(report, sql, params)).rows().map(({problem}) => problem as string);
}

function start(report: Report) {
  if (!started.has(report)) {
    const controller = new AbortController();
    const database = Promise.all([
      import("./engine.js"),
      import("../../lib/report/sql/database.js"),
      import("../paper/data.js")
    ]).then(async ([{startEngine}, {Database}, {loadPaper}]) =>
      Database.open(await startEngine(controller.signal), {report, paper: loadPaper})
    );
    database.catch(() => started.get(report)?.database === database && started.delete(report));
    started.set(report, {database, controller});
  }
  return started.get(report)!;
}
