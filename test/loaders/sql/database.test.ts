import {readFileSync} from "node:fs";
import {join} from "node:path";
import {parquetReadObjects} from "hyparquet";
import {beforeAll, expect, test} from "vitest";
import {openStudy, passAtK} from "../../../loaders/index.js";
import {openReport} from "../../../loaders/site/report.js";
import {addDumps} from "../../../loaders/study/add.js";
import {TABLES} from "../../../src/lib/report/sql/tables.js";
import {columnsStudy} from "../../support/columns-study.js";
import {pageDatabase} from "../../support/duckdb.js";
import {passk, sampleRows, scratch, writeDump} from "../../support/study.js";

let dir, study, page;
beforeAll(async () => {
  // DuckDB would take this folder for a pattern, and for a column.
  dir = await columnsStudy(join(scratch(), "it's [1]", "run=x"));
  const more = async (run, rows, options) =>
    addDumps(dir, [writeDump(join(scratch(), "rows.jsonl"), rows)], {run, benchmark: "more", notify() {}, ...options});
  const own = (row, i) => ({...row, Strategy: i, 'odd "name"': i % 2 === 0});
  await more("base", sampleRows([1, 2], 3).map(own), {regrade: true});
  await more("late", [{id: "p0", n: 8, c: 3}]);
  study = await openStudy(dir);
  page = await pageDatabase(await openReport(dir));
});

const both = async (sql) => [await study.sql(sql), (await page.query(sql)).rows()];

test.each(TABLES.map(({name}) => name))("the command and the page have the same %s", async (table) => {
  const [ours, theirs] = await both(`FROM ${table} ORDER BY ALL`);
  // This study has too few labels for an estimate. labels/estimate.test.ts checks that table's rows.
  expect(ours.length > 0).toBe(table !== "cot_curves");
  expect(ours).toEqual(theirs);
  const [native, wasm] = await both(`SELECT column_name, column_type FROM (DESCRIBE ${table})`);
  expect(native).toEqual(wasm);
});

test("they have the same macros, and pass_at_k is the estimator", async () => {
  const macros = "SELECT function_name FROM duckdb_functions() WHERE NOT internal";
  expect(await both(macros)).toEqual([[{function_name: "pass_at_k"}], [{function_name: "pass_at_k"}]]);
  const cases = [
    [128, 3, 16],
    [1024, 1, 1000],
    [10000, 7, 64],
    [5, 0, 5],
    [5, 2, 4],
    [9, 4, 1]
  ];
  for (const rows of await both(
    `SELECT n, c, k, pass_at_k(n, c, k) AS p FROM (VALUES ${cases.map((each) => `(${each})`)}) t(n, c, k)`
  ))
    expect(rows).toEqual(cases.map(([n, c, k]) => ({n, c, k, p: expect.closeTo(passAtK(n, c, k), 10)})));
  await expect(study.sql("SELECT avg(pass_at_k(n, c, 4)) FROM counts")).rejects.toThrow("between 0 and n, and got 3");
});

test("a join with traces does not hold their text, so it may be larger than memory", async () => {
  const rows = sampleRows([10, 20, 30], 12_000).map((row) => ({...row, response: "wait ".repeat(800) + row.response}));
  const large = join(scratch(), "study");
  await addDumps(large, [writeDump(join(scratch(), "rows.jsonl"), rows)], {run: "base", notify() {}});
  const sql = `SET threads = 1; SET memory_limit = '100MB'; SET max_temp_directory_size = '1MB';
    SELECT sum(starts_with(response, 'wait')::INT) AS waits FROM samples JOIN traces USING (trace)`;
  expect(await (await openStudy(large)).sql(sql)).toEqual([{waits: 36_000}]);
});

test("a join with traces counts each sample once, though two share a text", async () => {
  const sql = `SELECT count(*) AS samples, count(DISTINCT trace) AS texts, count(*) FILTER (regexp_matches(response, '\\bwait\\b')) AS waits
    FROM samples JOIN traces USING (trace) WHERE run = 'late' AND problem = 'p4'`;
  expect(await both(sql)).toEqual(Array(2).fill([{samples: 8, texts: 7, waits: 4}]));
});

test("the answer is the one that the verdict rests on", async () => {
  const sql = `SELECT answer, passk_answer, correct, reviewed_correct FROM samples
    WHERE benchmark = ? AND run = 'base' AND problem = 'p0' AND sample_index = ?`;
  expect(await study.sql(sql, ["sums", 1])).toEqual([
    {answer: "41", passk_answer: "40", correct: false, reviewed_correct: true}
  ]);
});

test("comparisons are those of passk stats", async () => {
  const {k, difference, lower} = (await study.stats({runs: ["base", "early"]})).comparisons[0];
  expect(await study.sql("SELECT k, difference, lower FROM comparisons WHERE run = 'early'")).toEqual(
    k.map((k, i) => ({k, difference: difference[i], lower: lower[i]}))
  );
});

test("the page loads text only for a query that reads it, and refuses more than its limit", async () => {
  const database = await pageDatabase(await openReport(dir));
  const progress = [];
  const text = {limit: 1000, onProgress: (step) => progress.push(step)};
  expect((await database.query("-- no traces\nSELECT count(*) AS traces FROM runs", [], {text})).rows()).toEqual([
    {traces: 3}
  ]);
  await expect(database.query("FROM traces", [], {text})).rejects.toThrow("more than 0.001 MB of text");
  expect(progress).toEqual([]);
  const only = {report: await openReport(dir), scope: {benchmark: "sums", problems: ["p3"], runs: ["late"]}};
  const sql = "CREATE TABLE mine AS SELECT 1; SELECT count(*) AS n FROM traces";
  expect((await database.query(sql, [], {text: {...text, key: "p3", only}})).rows()).toEqual([{n: 8}]);
  expect(progress.at(-1)).toMatchObject({characters: 8 * 26 + 4 * 6, done: 1});
  expect((await database.query("FROM traces")).length).toBe(
    (await study.sql("SELECT DISTINCT trace FROM samples")).length
  );
});

test("a saved cell may still make a table or a macro of a name that is now ours", async () => {
  const database = await pageDatabase(await openReport(dir));
  const sql = `CREATE TABLE traces AS SELECT 1 AS a; CREATE TABLE comparisons AS SELECT 2 AS b;
    CREATE MACRO pass_at_k(n, c, k) AS 3; SELECT a, b, pass_at_k(1, 1, 1) AS c FROM traces, comparisons`;
  expect((await database.query(sql)).rows()).toEqual([{a: 1, b: 2, c: 3}]);
});

test("passk sql writes each format, keeps text from acting in a spreadsheet, and names a mistake", async () => {
  const sql =
    "SELECT run, count(*) AS n, '=1+1' AS text, [1, 2] AS list FROM samples WHERE benchmark = 'more' GROUP BY run";
  expect((await passk(["sql", dir, sql])).stdout).toBe(`run,n,text,list\nbase,6,'=1+1,"[1,2]"\n`);
  expect(JSON.parse((await passk(["sql", dir, sql, "--format", "jsonl"])).stdout)).toEqual({
    run: "base",
    n: 6,
    text: "=1+1",
    list: [1, 2]
  });
  const out = join(scratch(), "out.parquet");
  await passk(["sql", dir, sql, "--out", out]);
  expect(await parquetReadObjects({file: new Uint8Array(readFileSync(out)).buffer})).toEqual([
    {run: "base", n: 6n, text: "=1+1", list: "[1,2]"}
  ]);
  const {status, stderr} = await passk(["sql", dir, "SELECT rm_scor FROM samples"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/rm_score[^]*DESCRIBE samples/)]);
});

test("a study with no samples has its tables", async () => {
  const empty = join(scratch(), "empty");
  writeDump(join(empty, "study.yaml"), "title: Empty\n");
  expect(await (await openStudy(empty)).sql("SELECT count(*) AS n FROM samples JOIN traces USING (trace)")).toEqual([
    {n: 0}
  ]);
});

test.each([1.5, 3e9])("a step of %d keeps its value", async (step) => {
  const own = join(scratch(), "study");
  await addDumps(own, [writeDump(join(scratch(), "rows.jsonl"), sampleRows([1], 2))], {run: "a", step, notify() {}});
  const sql = "SELECT step FROM runs";
  const inPage = await (await pageDatabase(await openReport(own))).query(sql);
  expect([await (await openStudy(own)).sql(sql), inPage.rows()]).toEqual([[{step}], [{step}]]);
});
