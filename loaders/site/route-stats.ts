import type {VerdictSet} from "../../src/lib/model/study.js";
import {Report} from "../../src/lib/report/report.js";
import {compareRoutes} from "../../src/lib/report/routes/compare.js";
import {routesUnder} from "../../src/lib/report/routes/load.js";
import type {BenchmarkSummary} from "../../src/lib/report/schema.js";
import type {ComparisonStats} from "../../src/lib/report/stats-json.js";
import type {Notify} from "../notify.js";
import {folderSource} from "../study/folder.js";
import type {Study} from "../study/study.js";
import {siteDataOf} from "./data.js";
import {studyRoutes} from "./routes.js";

/** Fills in each comparison's `routes`. */
export async function addRoutes(
  study: Study,
  comparisons: ComparisonStats[],
  summaries: readonly BenchmarkSummary[],
  {verdicts = "standing", notify}: {verdicts?: VerdictSet; notify: Notify}
): Promise<void> {
  for (const summary of summaries) {
    const own = comparisons.filter(({benchmark}) => benchmark === summary.name);
    if (own.length === 0) continue;
    let table = await studyRoutes(study, summary.name, {notify});
    if (verdicts !== "standing") {
      const report = await Report.open(folderSource(await siteDataOf(study, "all", [], {tags: "none", notify})));
      table = await routesUnder(table, report.under(verdicts), {benchmark: summary.name});
    }
    for (const comparison of own) {
      const [parent, run] = [comparison.parent, comparison.run].flatMap((name) =>
        summary.runs.filter(({run}) => run === name)
      );
      comparison.routes = compareRoutes(table, summary, parent, run)?.stats ?? null;
      if (!comparison.routes)
        notify(
          `${summary.name}: ${run.run} and ${parent.run} have no routes to compare. That takes a problem that both solve, in traces that work out values or hold a program.`
        );
    }
  }
}
