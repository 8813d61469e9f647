import {join} from "node:path";
import {beforeAll, expect, test} from "vitest";
import {openReport} from "../../../loaders/site/report.js";
import {statsOf} from "../../../loaders/site/stats.js";
import {readComparison} from "../../../src/lib/model/comparison.js";
import {whatCounts} from "../../../src/lib/model/verdict.js";
import {VERDICT_SETS} from "../../../src/lib/model/study.js";
import {filteredReport} from "../../../src/lib/report/counts.js";
import {selectedSamples} from "../../../src/lib/report/sql/filter.js";
import {describeGroup, sampleGroups} from "../../../src/lib/report/sql/groups.js";
import {columnsStudy, RIGHT} from "../../support/columns-study.js";
import {pageDatabase} from "../../support/duckdb.js";
import {passk, scratch} from "../../support/study.js";

let dir, report, query;
beforeAll(async () => {
  dir = await columnsStudy();
  report = await openReport(dir);
  const database = await pageDatabase(report);
  query = (sql, params) => database.query(sql, params);
});

const under = ({samples, where, ...rest}) =>
  filteredReport(
    report,
    readComparison(report.manifest, {samples: JSON.stringify(samples), where: JSON.stringify(where), ...rest}),
    query
  );
const runsUnder = async (params) => (await (await under(params)).summary("sums")).runs;

test.each([
  ["standing", RIGHT.base, RIGHT.early],
  ["passk", [2, 2, 0, 8, 3, 4], RIGHT.early],
  ["fallback", [2, 2, 0, 8, 3, 4], [2, 4, 1, 8, 1, 4]],
  ["reviewed", [2, 2, 0, 8, 3, 4], [2, 4, 0, 8, 0, 4]]
])("counts the %s verdicts", async (verdicts, base, early) => {
  expect((await runsUnder({verdicts})).map(({c}) => c)).toEqual([base, early, RIGHT.late]);
});

test.each(VERDICT_SETS)("a filter that drops nothing changes nothing, under the %s verdicts", async (verdicts) => {
  const [stored, counted] = [await under({verdicts}), await under({verdicts, samples: {tokens: {min: 0}}})];
  const facts = async (each) => (await each.summary("sums")).runs.map(({maj, counts, ...rest}) => rest);
  expect(await facts(counted)).toEqual(await facts(stored));
  expect(await counted.tallies("sums", "early")).toEqual(await stored.tallies("sums", "early"));
  const votes = await stored.votes("sums", "early");
  expect(await counted.votes("sums", "early")).toEqual(
    votes.map((curve) => curve.map((vote) => expect.closeTo(vote, 5)))
  );
});

test.each(VERDICT_SETS)("SQL and the pages agree on each sample's %s verdict and answer", async (verdicts) => {
  for (const lastNumber of [false, true]) {
    const summary = {...(await report.under(verdicts).summary("sums")), grading: {lastNumber}};
    const {sql, params} = selectedSamples({summary, filters: []});
    const rows = (
      await query(`SELECT correct, answer, answer_group AS "group" ${sql} ORDER BY problem, run, sample_index`, params)
    ).rows();
    const expected = [];
    for await (const {samples} of report.eachProblem("sums")) {
      expected.push(...samples.map((sample) => whatCounts(sample, {verdicts, regrade: false, lastNumber})));
    }
    expect(rows).toEqual(expected.map(({by, ...counted}) => counted));
  }
});

test("filters on samples and on problems combine, and mark the samples that they keep", async () => {
  const filtered = await under({samples: {strategy: ["beam"], rm_score: {max: 0.5}}, where: {level: ["high"]}});
  const [base] = (await filtered.summary("sums")).runs;
  expect(base).toMatchObject({n: [0, 0, 0, 3, 3, 3], c: [0, 0, 0, 3, 2, 2], tokens: [0, 0, 0, 36, 36, 36], maj: null});
  const kept = async (id) =>
    (await filtered.problem("sums", id)).samples.filter(({run, kept}) => kept && run === "base");
  expect([(await kept("p4")).map(({sample}) => sample), await kept("p0")]).toEqual([[0, 2, 4], []]);
});

test("a filter on the verdict follows the verdicts that are chosen", async () => {
  const samples = {correct: ["true"]};
  expect([(await runsUnder({samples}))[0].n[0], (await runsUnder({samples, verdicts: "passk"}))[0].n[0]]).toEqual([
    1, 2
  ]);
});

test("a filter's names and values stay text, and an unknown column is named", async () => {
  expect((await runsUnder({samples: {strategy: ["') OR 1=1 --"]}}))[0].n).toEqual([0, 0, 0, 0, 0, 0]);
  await expect(under({samples: {'x" OR 1=1 --': ["a"]}})).rejects.toThrow('no column named “x" OR 1=1 --”');
});

test("groups add up, and each one's condition selects exactly its samples", async () => {
  const selection = {
    summary: await report.summary("sums"),
    ownColumns: report.manifest.sampleColumns,
    filters: [],
    runs: ["late"]
  };
  expect((await sampleGroups(query, selection, "strategy")).counts).toMatchObject([
    {key: "beam", samples: 24, correct: 15},
    {key: "greedy", samples: 24, correct: 15}
  ]);
  for (const column of ["rm_score", "correct", "answer"]) {
    for (const {least, most, samples} of (await sampleGroups(query, selection, column)).counts) {
      const {n} = (await runsUnder({samples: {[column]: describeGroup(least, most).condition}}))[2];
      expect(n.reduce((a, b) => a + b)).toBe(samples);
    }
  }
});

test("stats counts overrulings only when asked, and says when it does not", async () => {
  const [standing, reviewed] = [await statsOf(dir), await statsOf(dir, undefined, {verdicts: "reviewed"})];
  expect(standing.runs[1]).toMatchObject({verdicts: "dump", overrulingsNotCounted: 1});
  expect(reviewed.runs[1]).toMatchObject({verdicts: "reviewed", overrulingsNotCounted: 0});
  expect([standing.runs[1].pass.at(-1), reviewed.runs[1].pass.at(-1)]).toEqual([5 / 6, 4 / 6]);
  // The vote is patched, not recounted: it must equal the mean of the problems' own votes.
  const votes = await report.under("reviewed").votes("sums", "base");
  expect(reviewed.runs[0].maj).toEqual(
    votes[0].map((_, k) => expect.closeTo(votes.reduce((sum, curve) => sum + curve[k], 0) / 6, 5))
  );
  expect((await passk(["stats", dir, "--run", "early"])).stdout).toMatch(
    /^sums\n=+\n\nearly:[^]*Not counted: 1 overruling by/
  );
});

test("exports name their verdicts and hold the dumps' own columns", async () => {
  const rows = async (...args) =>
    (await passk(["export", dir, ...args, "--format", "jsonl"])).stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  expect((await rows("samples"))[1]).toMatchObject({
    answer: "41",
    correct: false,
    verdicts: "dump",
    reviewed_correct: true,
    strategy: "greedy",
    rm_score: 0.125
  });
  expect((await rows("samples", "--verdicts", "passk"))[1]).toMatchObject({
    answer: "40",
    correct: true,
    verdicts: "passk"
  });
  expect((await rows("samples", "--verdicts", "reviewed"))[1]).toMatchObject({correct: true, verdicts: "reviewer"});
  expect((await rows("counts"))[0]).toMatchObject({c: 1, verdicts: "dump", overrulings_not_counted: 1});
  expect((await rows("curves", "--verdicts", "reviewed"))[0]).toMatchObject({
    pass: expect.closeTo(19 / 48, 9),
    verdicts: "reviewed"
  });
  const {stdout, stderr} = await passk(["export", dir, "table"]);
  expect(stdout).toContain("On sums, verdicts: the dump’s, not counting 2 overrulings by reviewers.");
  expect(stderr).toContain("--verdicts reviewed");
});

test("an export that is added again has the same own columns, and no more", async () => {
  const [file, copy] = [join(scratch(), "samples.csv"), join(scratch(), "copy")];
  await passk(["export", dir, "samples", "--out", file]);
  await passk(["add", copy, file, "--run", "base"]);
  expect((await openReport(copy)).manifest.sampleColumns).toEqual(report.manifest.sampleColumns);
});
