import {readFileSync, rmSync} from "node:fs";
import {afterAll, beforeAll, expect, test} from "vitest";
import {openReport} from "../../../../loaders/site/report.js";
import {statsOf} from "../../../../loaders/site/stats.js";
import {examplesFor} from "../../../../src/lib/notebook/examples.js";
import {newLabel} from "../../../../src/lib/labels/label.js";
import {pageDatabase} from "../../../support/duckdb.js";
import {parseFilter} from "../../../../src/lib/model/filter.js";
import {matchingProblemsQuery} from "../../../../src/lib/report/sql/filter.js";
import {TABLES} from "../../../../src/lib/report/sql/tables.js";
import {HOSTILE_ID, readingStudy} from "../../../support/reading-study.js";

let made, report, database;

beforeAll(async () => {
  made = await readingStudy();
  report = await openReport(made.study);
  const {trace} = (await report.problem("sums", "p1")).samples[5];
  const label = newLabel(
    {name: "judge", kind: "model"},
    {benchmark: "sums", problem: "p1", trace},
    {reasoning: "valid"}
  );
  report.attachment = async (name) => (name === "labels.json" ? [label] : []);
  database = await pageDatabase(report);
});
afterAll(() => rmSync(made.folder, {recursive: true}));

const rows = async (sql, params) => (await database.query(sql, params)).rows();

test("samples add up to counts, and a run of counts has none", async () => {
  const unequal = `SELECT benchmark, run, problem, n, c FROM counts
    EXCEPT SELECT benchmark, run, problem, count(*), count_if(correct) FROM samples GROUP BY ALL`;
  expect(await rows(unequal)).toEqual([{benchmark: "edges", run: "rl", problem: "many", n: 8, c: 3}]);
  expect(await rows("SELECT tokens, entropy FROM counts WHERE n = 8")).toEqual([{tokens: null, entropy: null}]);
});

test("curves are those of passk stats", async () => {
  const {k, pass, maj} = (await statsOf(made.study)).runs.find(
    ({run, benchmark}) => run === "base" && benchmark === "sums"
  );
  expect(
    await rows("SELECT k, pass_at_k, maj_at_k FROM curves WHERE run = ? AND benchmark = ?", ["base", "sums"])
  ).toEqual(k.map((k, i) => ({k, pass_at_k: expect.closeTo(pass[i], 9), maj_at_k: expect.closeTo(maj[i], 9)})));
});

test.each([
  ["sums", {subject: ["it's odd"], difficulty: {max: 3}}, ["p2", "p5"]],
  ["sums", {difficulty: {min: 21.5}}, ["p43", "p44"]],
  ["sums", {difficulty: ["0", "0.5"]}, ["p0", "p1"]],
  ["sums", {question: {contains: "COMPUTE $4"}}, ["p40"]],
  ["sums", {question: {contains: "%"}}, []],
  ["sums", {"x' OR 1=1 --": ["') OR 1=1 --"]}, []],
  ["edges", {question: {contains: "<script>"}}, [HOSTILE_ID]]
])("filters %s by %j", async (benchmark, conditions, ids) => {
  const {sql, params} = matchingProblemsQuery(benchmark, parseFilter(JSON.stringify(conditions)));
  expect((await rows(sql, params)).map(({problem}) => problem)).toEqual(ids);
});

test.each(["null", "7", '{"a":[],"b":{"min":"x"},"c":null}'])("%s is no filter", (json) => {
  expect(parseFilter(json).size).toBe(0);
});

test("every example runs, and finds what was planted", async () => {
  const found = [];
  for (const {sql} of examplesFor("sums")) found.push(await rows(sql));
  expect(found[1].map(({problem}) => problem).sort()).toEqual(
    Array.from({length: 22}, (_, i) => `p${2 * i + 1}`).sort()
  );
  expect(found[7]).toEqual([{run: "base", reviewer: "judge", reviewer_kind: "model", reasoning: "valid", samples: 1}]);
  expect(await rows(examplesFor("' OR true --$&")[2].sql)).toEqual([]);
  expect(found[8]).toEqual(["base", "rl"].map((run) => ({run, share: 0})));
  expect(found[9]).toHaveLength(7 * 27);
});

test("results keep both columns of one name, and large integers exactly", async () => {
  expect(await rows("SELECT 1 AS a, 2::BIGINT AS a, 9007199254740993 AS big, sum(3) AS s, 1.25 AS d")).toEqual([
    {a: 1, a_: 2, big: 9007199254740993n, s: 3, d: 1.25}
  ]);
});

test.each(["FROM read_csv('data/paper/perplexity.csv')", "SET enable_external_access = true"])(
  "refuses %s",
  async (sql) => {
    await expect(rows(sql)).rejects.toThrow(/disabled|locked/);
  }
);

test("the manual lists every column", () => {
  const manual = readFileSync("docs/sql.md", "utf8").replace(/ +/g, " ");
  for (const {name, about, columns} of TABLES) {
    const section = manual.split(`### \`${name}\``)[1].split("\n#")[0];
    expect(section).toContain(about);
    for (const {name: column, type, about: meaning} of columns)
      expect(section).toContain(`| \`${column}\` | ${type} | ${meaning} |`);
  }
});

test("a study's columns keep their values whatever they are called, and a failed load leaves no half table", async () => {
  const columns = {Problem: 1, 'a"b': true, Level: 2, level: "x"};
  let fails = true;
  const odd = {
    manifest: {runs: [], benchmarks: [{name: "a"}, {name: "b"}]},
    problems: async (name) => [{id: "p", question: null, gold: null, columns: name === "a" ? columns : {Level: "two"}}],
    async summary(name) {
      if (name === "b" && fails) throw new Error("Could not load");
      return {name, problems: ["p"], runs: [{run: "r", n: [1], c: [1], counts: {}}]};
    }
  };
  database = await pageDatabase(odd);
  expect(await rows("SELECT * EXCLUDE (benchmark, position, question, gold) FROM problems")).toEqual([
    {problem: "p", Problem_: 1, 'a"b': true, Level: "2", level_: "x"},
    {problem: "p", Problem_: null, 'a"b': null, Level: "two", level_: null}
  ]);
  await expect(rows("FROM counts")).rejects.toThrow("Could not load");
  fails = false;
  expect(await rows("SELECT benchmark FROM counts")).toEqual([{benchmark: "a"}, {benchmark: "b"}]);
});
