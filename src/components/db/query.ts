// DuckDB is 8 MB, so nothing here is fetched until the first query.
import type {Filter} from "../../lib/model/filter.js";
import type {Report} from "../../lib/report/report.js";
import type {Query, Result} from "../../lib/report/sql/database.js";
import type {QueryOptions, SiteDatabase} from "../../lib/report/sql/site-database.js";
import type {Source} from "../../lib/store/source.js";

const started = new WeakMap<Source, {database: Promise<SiteDatabase>; controller: AbortController}>();

/** Runs SQL over the study's tables, with a `?` for each parameter. docs/sql.md lists the tables. */
export function query(
  report: Report,
  sql: string,
  params: readonly unknown[] = [],
  options?: QueryOptions
): Promise<Result> {
  const {database, controller} = started.get(report.source) ?? start(report.under("standing"));
  return new Promise((resolve, reject) => {
    const settled = new AbortController();
    controller.signal.addEventListener("abort", () => reject(new Error("The query was stopped.")), settled);
    database
      .then((open) => open.query(sql, params, options))
      .then(resolve, reject)
      .finally(() => settled.abort());
  });
}

/** For queries that read the samples of one benchmark alone, so that the others need not be loaded. */
export function queryOn(report: Report, benchmark: string): Query {
  return (sql, params) => query(report, sql, params, {benchmark});
}

/** Ends every running query. The next one starts afresh, without the tables that queries have made. */
export function stopQueries({source}: Report): void {
  started.get(source)?.controller.abort();
  started.delete(source);
}

/** The ids of the problems that pass a filter, or null for an empty filter, which needs no database. */
export async function matchingProblems(report: Report, benchmark: string, filter: Filter): Promise<string[] | null> {
  if (!filter.size) return null;
  const {sql, params} = (await import("../../lib/report/sql/filter.js")).matchingProblemsQuery(benchmark, filter);
  return (await query(report, sql, params)).rows().map(({problem}) => problem as string);
}

function start(report: Report) {
  const controller = new AbortController();
  const database = Promise.all([
    import("./engine.js"),
    import("../../lib/report/sql/site-database.js"),
    import("../paper/data.js")
  ]).then(async ([{startEngine}, {SiteDatabase}, {loadPaper}]) =>
    SiteDatabase.open(await startEngine(controller.signal), report, loadPaper)
  );
  database.catch(() => started.get(report.source)?.database === database && started.delete(report.source));
  started.set(report.source, {database, controller});
  return {database, controller};
}
