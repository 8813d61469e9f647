import {existsSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {beforeAll, expect, it} from "vitest";
import {exportStudy} from "../../../loaders/export/export.js";
import {openReport} from "../../../loaders/site/report.js";
import {statsOf} from "../../../loaders/site/stats.js";
import {addDumps} from "../../../loaders/study/add.js";
import {headline, PRINTERS} from "../../../src/lib/report/export/headline.js";
import {TABLE_WRITERS} from "../../../src/lib/report/export/table.js";
import {newLabel} from "../../../src/lib/labels/label.js";
import {formatEvents} from "../../../src/lib/labels/log.js";
import {FIXTURES, read} from "../../lib/dumps/support.js";
import {passk, sampleRows, scratch, simulatedStudy, writeDump} from "../../support/study.js";

const folder = scratch();
const notify = () => {};
const AWKWARD = ['=HYPERLINK("x")', "'=1", "-3", "\t@a", "a\r\nb", "", " ", "['a', 'b']", "\ufeff0,5\0", 'é "😀"\r'];
let mixed, plain;

async function exported(dir, subject, name, options) {
  const out = join(folder, name);
  await exportStudy(dir, subject, {out, notify, ...options});
  return out;
}
const text = async (...args) => readFileSync(await exported(...args), "utf8");

/** Traces with the dump's verdicts, traces with none, answers alone, verdicts alone, and a code benchmark. */
beforeAll(async () => {
  mixed = join(folder, "mixed");
  const rows = sampleRows([3, 0, 7], 10).map((row) => ({...row, temperature: 0.6}));
  const dumps = {
    base: rows.map((row, i) => ({...row, response: AWKWARD[i] ?? row.response, pred: `${i % 2}`})),
    graded: rows.map(({correct, ...row}) => row),
    answers: rows.map(({id, gold}, i) => ({id, gold, pred: [gold, null, "-1"][i % 3]})),
    verdicts: rows.map(({id, correct}) => ({id, correct}))
  };
  for (const [run, dump] of Object.entries(dumps))
    await addDumps(mixed, [writeDump(join(folder, `${run}.jsonl`), dump)], {run, benchmark: "sums", notify});
  await addDumps(mixed, [`${FIXTURES}evalplus.json`], {run: "base", benchmark: "code", notify});
  plain = await simulatedStudy({base: [1, 1], "r_l|5%": [4, 0]}, 4);
});

async function addedAgain(file) {
  const dir = `${file}-study`;
  for (const run of ["base", "graded", "answers", "verdicts"]) await addDumps(dir, [file], {run, notify});
  return dir;
}

async function figures(dir, ...keys) {
  const {runs, comparisons} = await statsOf(dir, notify);
  const pick = (rows, names) => rows.map((row) => names.map((name) => row[name]));
  return [
    pick(runs, ["run", "benchmark", "problems", "samples", "pass", ...keys]),
    pick(comparisons, ["run", "difference", "lower", "upper", "crossover", "solved"])
  ];
}

async function contents(dir) {
  const report = await openReport(dir);
  const all = [];
  for (const {name, kind} of report.manifest.benchmarks) {
    all.push(
      kind,
      (await report.summary(name)).runs.map(({holds, settings}) => [holds, settings])
    );
    for await (const {problem, samples} of report.eachProblem(name))
      all.push(
        problem,
        samples.map(({run, sample, trace, correct}) => [run, sample, trace, correct])
      );
  }
  return all;
}

it.each(["csv", "jsonl", "parquet"])(
  "gives the same study when its samples are added again from %s",
  async (format) => {
    const again = await addedAgain(await exported(mixed, "samples", `samples.${format}`));
    expect(await figures(again, "maj", "noAnswer")).toEqual(await figures(mixed, "maj", "noAnswer"));
    expect(await contents(again)).toEqual(await contents(mixed));
  }
);

it.each(["csv", "parquet"])("gives the same curves when its counts are added again from %s", async (format) => {
  expect(await figures(await addedAgain(await exported(mixed, "counts", `counts.${format}`)))).toEqual(
    await figures(mixed)
  );
});

it("names the grader of each sample, and its answer, where only some could be regraded", async () => {
  const dir = join(folder, "partly");
  const rows = ["7", null].map((gold, id) => ({id, gold, response: "\\boxed{8}", pred: "9", correct: false}));
  await addDumps(dir, [writeDump(join(folder, "partly.jsonl"), rows)], {run: "r", regrade: true, notify});
  const lines = (await text(dir, "samples", "partly-out.jsonl")).trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    {verdicts: "passk", answer: "8"},
    {verdicts: "dump", answer: "9"}
  ]);
});

it("leaves no formula in CSV", async () => {
  const csv = await text(mixed, "samples", "base.csv", {runs: ["base"], benchmarks: ["sums"]});
  expect(csv).toContain(`,"'=HYPERLINK(""x"")",`);
  expect(csv).not.toMatch(/\n(code|sums,graded),/);
});

it("writes Parquet a row group at a time", async () => {
  const rows = Array.from({length: 3}, (_, qid) => ({qid, response: String(qid).repeat(9e6)}));
  const chunks = [];
  for await (const chunk of TABLE_WRITERS.parquet({columns: {qid: "INTEGER", response: "VARCHAR"}, rows}))
    chunks.push(chunk);
  expect(chunks).toHaveLength(2);
  const {samples} = await read(Buffer.concat(chunks));
  expect(samples.map(({response}, i) => response === rows[i].response)).toEqual([true, true, true]);
});

it("gives curves that can be checked by hand", async () => {
  const rows = (await text(plain, "curves", "curves.jsonl"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(rows.map(({pass}) => Number(pass.toFixed(9)))).toEqual([0.25, 0.5, 0.75, 1, 0.5, 0.5, 0.5, 0.5]);
  expect(rows[0]).toMatchObject({run: "base", k: 1, difference: null, simulated: true});
  expect(rows[7]).toMatchObject({k: 4, parent: "base", difference: -0.5});
});

it("gives the labels that stand, with their samples and the kind of reviewer", async () => {
  const {samples} = await (await openReport(plain)).problem("sums", "p0");
  const [reviewer, ref] = [
    {name: "judge", kind: "model"},
    {benchmark: "sums", problem: "p0", trace: samples[0].trace}
  ];
  const first = newLabel(reviewer, ref, {reasoning: "valid"});
  writeDump(
    join(plain, "labels/judge.jsonl"),
    formatEvents([first, newLabel(reviewer, ref, {reasoning: "invalid", step: 2}, first)])
  );
  const row = JSON.parse(await text(plain, "labels", "labels.jsonl"));
  expect(row).toMatchObject({
    run: "base",
    sample: 0,
    reviewer_kind: "model",
    reasoning: "invalid",
    first_wrong_step: 2
  });
});

it("prints the headline table, escaped, with a dash past n", async () => {
  const markdown = await text(plain, "table", "table.md", {k: [1, 2, 8]});
  expect(markdown).toContain("| sums | base | 2 | 4 | 25.0% | 50.0% | – |");
  expect(markdown).toContain("| sums | r\\_l\\|5% | base | k = 3, not established |");
  expect(markdown).toContain("Simulated data.");
  const report = await openReport(plain);
  const [table] = headline(report.manifest, [await report.summary("sums")]);
  expect(PRINTERS.latex(table)).toContain("sums & r\\_l\\textbar{}5\\% & 2 & 4 & 50.0\\% & 50.0\\% & 50.0\\% \\\\");
});

it("refuses what it cannot write, and leaves no file", async () => {
  await expect(exported(plain, "counts", "x.xlsx")).rejects.toThrow("csv, jsonl and parquet");
  await expect(exported(plain, "counts", "x.csv", {runs: ["bass"]})).rejects.toThrow("Did you mean base?");
  expect(existsSync(join(folder, "x.csv"))).toBe(false);
});

it("writes to standard output from the command", async () => {
  const {status, stdout} = await passk(["export", plain, "counts", "--run", "base"]);
  expect([status, stdout.split("\n")[1]]).toEqual([0, expect.stringMatching(/^sums,base,p0,4,1,10,/)]);
});
