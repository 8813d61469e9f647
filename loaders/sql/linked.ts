import {readComparison} from "../../src/lib/model/comparison.js";
import {filteredReport} from "../../src/lib/report/counts.js";
import type {Report} from "../../src/lib/report/report.js";
import {studyRows} from "./database.js";

/** A study under the verdicts and the filters that a link to one of its pages carries. */
export function reportOfLink(dir: string, report: Report, link: string): Promise<Report> {
  const comparison = readComparison(report.manifest, Object.fromEntries(new URL(link).searchParams));
  return filteredReport(report, comparison, async (sql, params) => {
    const rows = await studyRows(dir, {sql, params});
    return {rows: () => rows};
  });
}
