import {readFileSync} from "node:fs";
import {expect, test} from "vitest";
import {folderSource} from "../../../loaders/study/folder.js";
import {readComparison} from "../../../src/lib/model/comparison.js";
import {filteredReport} from "../../../src/lib/report/counts.js";
import {Report} from "../../../src/lib/report/report.js";
import {studyStats} from "../../../src/lib/report/stats.js";
import {pageDatabase} from "../../support/duckdb.js";

// The files that the first release's drop page kept in a browser, and the figures that it gave for them.
const SITE = "test/fixtures/sites/dropped-1";

test("dumps that a browser has kept give the same figures, and can be read, queried and filtered", async () => {
  const report = await Report.open(folderSource(SITE));
  expect(studyStats(report.manifest.runs, [await report.summary("default")])).toMatchObject(
    JSON.parse(readFileSync(`${SITE}.stats.json`, "utf8"))
  );
  const database = await pageDatabase(report);
  const joined = await database.query(
    "SELECT response FROM samples JOIN traces USING (trace) WHERE correct <> passk_correct ORDER BY run"
  );
  expect(joined.rows()).toEqual(["base", "rl"].map((run) => ({response: `Made-up try 0 by ${run}: \\boxed{10}`})));
  const comparison = readComparison(report.manifest, {verdicts: "passk", samples: '{"sample_index":{"max":1}}'});
  const filtered = await filteredReport(report, comparison, (sql, params) => database.query(sql, params));
  expect((await filtered.summary("default")).runs.map(({c}) => c)).toEqual([
    [2, 1, 0],
    [2, 0, 2]
  ]);
});
