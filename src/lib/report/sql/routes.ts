// The tables of routes. A query that names one has the routes found, if they have not been.
import {compareRoutes} from "../routes/compare.js";
import type {RouteTable} from "../routes/schema.js";
import {comparedPairs} from "../rows.js";
import type {BenchmarkSummary} from "../schema.js";
import {column} from "./column.js";
import {BENCHMARK, RUN} from "./samples.js";
import type {Sources, Table} from "./tables.js";

export const ROUTE_TABLES: Table[] = [
  {
    name: "routes",
    about: "One row for each sample that has text. It joins samples on benchmark, run, problem and sample_index.",
    columns: [
      BENCHMARK,
      RUN,
      column("problem", "VARCHAR", "The problem’s id"),
      column("sample_index", "INTEGER", "Its number within its run and problem"),
      column("route", "INTEGER", "Its route’s number within the problem, which all runs share"),
      column("has_landmarks", "BOOLEAN", "Whether it works out any value, or holds a program")
    ],
    rows: fromRoutes((table, {name: benchmark}) =>
      table.flatMap(({problem, runs}) =>
        runs.flatMap(({run, sample: samples, route, bare}) => {
          const without = new Set(bare);
          return samples.map((sample, i) => {
            return {
              benchmark,
              run,
              problem,
              sample_index: sample,
              route: route[i],
              has_landmarks: !without.has(sample)
            };
          });
        })
      )
    )
  },
  {
    name: "route_comparisons",
    about: "One row for each run that has a parent, and benchmark, as in passk stats --routes.",
    columns: [
      BENCHMARK,
      RUN,
      column("parent", "VARCHAR", "The run that it is compared against"),
      column("problems", "INTEGER", "How many problems both solve"),
      column("unseen", "DOUBLE", "The share of the run’s correct samples on a route that the parent never took"),
      column("baseline", "DOUBLE", "The same for the parent against itself"),
      column("lower", "DOUBLE", "The lower end of the 95% interval of unseen minus baseline"),
      column("upper", "DOUBLE", "The upper end"),
      column("n", "INTEGER", "The samples of a problem in which distinct routes are counted"),
      column("parent_distinct", "DOUBLE", "The parent’s mean number of distinct correct routes"),
      column("run_distinct", "DOUBLE", "The run’s")
    ],
    rows: fromRoutes((table, summary, {report}) =>
      comparedPairs(report.manifest.runs, summary).flatMap(({parent, run}) => {
        const stats = compareRoutes(table, summary, parent, run)?.stats;
        if (!stats) return [];
        const {n, parent: parent_distinct, run: run_distinct} = stats.distinct;
        return {...stats, benchmark: summary.name, run: run.run, parent: parent.run, n, parent_distinct, run_distinct};
      })
    )
  }
];

function fromRoutes(
  rowsOf: (table: RouteTable, summary: BenchmarkSummary, sources: Sources) => object[]
): Table["rows"] {
  return async (sources) => {
    const rows: object[][] = [];
    for (const {name} of sources.report.manifest.benchmarks)
      rows.push(rowsOf((await sources.routes(name)) ?? [], await sources.report.summary(name), sources));
    return rows.flat();
  };
}
