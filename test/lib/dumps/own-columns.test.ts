import {describe, expect, it} from "vitest";
import {toCsv} from "../../../src/lib/text/csv.js";
import {fixture, read} from "./support.js";

const many = (length, row) => Array.from({length}, (_, i) => row(i));
const own = async (...args) => (await read(...args)).samples.map(({columns}) => columns);
const EXPECTED = [
  {rm_score: 0.5, strategy: "algebra"},
  {rm_score: -1e-7, strategy: "guess"}
];
const ROWS = EXPECTED.map((values) => ({qid: 1, response: "x", correct: true, ...values}));
const LISTS = {qid: 1, responses: ["x", "y"], rm_score: [0.5, -1e-7], strategy: ["algebra", "guess"]};

it.each([
  ["a row for each sample", ROWS],
  ["CSV", "qid,response,rm_score,strategy\n1,x,0.5,algebra\n1,y,-1e-07,guess\n"],
  ["lists beside the responses", [LISTS]],
  ["lists saved as text", toCsv([Object.fromEntries(Object.entries(LISTS).map(([k, v]) => [k, JSON.stringify(v)]))])],
  ["a record for each sample", [{qid: 1, tries: EXPECTED.map((values) => ({text: "x", ...values}))}]],
  ["a record of metadata", EXPECTED.map((metadata) => ({qid: 1, response: "x", metadata}))],
  ["verl's rollouts", EXPECTED.map((values) => ({input: "Q", output: "x", acc: 1, step: 1, ...values}))],
  [
    "the paper's harness",
    [{idx: 0, gt: "1", gt_cot: "Add.", code: ["x", "y"], score: [true, false], ...LISTS, qid: null, responses: null}]
  ]
])("keeps the samples' own columns from %s", async (_, source) => {
  expect(await own(source)).toEqual(EXPECTED);
});

it("keeps the reward that a verdict was made from", async () => {
  expect(await own([1, 0.2].map((reward) => ({qid: 1, reward})))).toEqual([{reward: 1}, {reward: 0.2}]);
});

it("keeps a column that first appears after the first rows, and gives no value for a missing one", async () => {
  const columns = await own(many(400, (i) => ({qid: 1, correct: true, ...(i === 399 && {retried: true})})));
  expect(columns.slice(-2)).toEqual([undefined, {retried: true}]);
});

it("gives a row's value to each of its samples where a problem's rows differ in it", async () => {
  const rows = ["a", "b"].map((strategy) => ({qid: 1, responses: ["x", "y"], strategy}));
  expect((await own(rows)).map(({strategy}) => strategy)).toEqual(["a", "a", "b", "b"]);
});

describe("a column that varies within a problem", () => {
  it.each([
    ["under a name that problems' columns have", 2, "category"],
    ["only after the first rows", 400, "strategy"]
  ])("is the samples', %s", async (_, size, name) => {
    const rows = many(2 * size, (i) => ({qid: i % 2, correct: true, book: i % 2, [name]: i < size ? "a" : "b"}));
    const {problems, samples} = await read(rows);
    expect([problems[0].columns, samples[0].columns]).toEqual([{book: 0}, {[name]: "a"}]);
  });
  it("is the problem's if it varies only between runs", async () => {
    const rows = many(800, (i) => ({qid: i % 2, correct: true, model: i < 400 ? "a" : "b", book: i < 400}));
    expect((await read(rows, {run: "a"})).problems[0].columns).toEqual({book: true});
  });
});

describe("names what it leaves out:", () => {
  it("long texts, nested values and a whole row's value", async () => {
    const row = {...LISTS, critique: ["ok", "x".repeat(81)], logprobs: [[1], [2]], usage: {a: 1}, mean_reward: 0.5};
    const {samples, said} = await read([row]);
    expect(samples.map(({columns}) => columns)).toEqual(EXPECTED);
    expect(said).toBe(
      "These columns were left out: “critique” (too long); “logprobs”, “usage” (nested); “mean_reward” (not one value for each sample)."
    );
  });
  it("a late value that is too long", async () => {
    const {said} = await read(many(400, (i) => ({qid: 1, correct: true, note: i < 399 ? `n${i}` : "x".repeat(81)})));
    expect(said).toBe("Values of “note” were left out as too long (at line 400).");
  });
  it("columns past the limit", async () => {
    const row = (value) => ({qid: 1, correct: true, ...Object.fromEntries(many(41, (i) => [`x${i}`, value]))});
    const {samples, said} = await read([row(1), row(2)]);
    expect(Object.keys(samples[1].columns)).toHaveLength(40);
    expect(said).toBe("These columns were left out: “x40” (too many columns).");
  });
  it.each(["inspect.eval", "evalplus.json", "batch.jsonl", "lighteval.parquet"])("none of %s", async (name) => {
    expect((await read(await fixture(name))).said).not.toContain("columns were left out");
  });
});

it("reads an export's unknown columns as the samples' own", async () => {
  const known = {passk_export: 1, run: "r", problem: "1", correct: true, sample: 0, holds: "verdicts", kind: "math"};
  const reviewed = {verdicts: "dump", overrulings_not_counted: 1, reviewed_correct: false, "problem.level": 3};
  const {problems, samples} = await read([{...known, ...reviewed, reward: 0.5, seed_: 2, category: "a"}]);
  expect([problems[0].columns, samples[0].columns]).toEqual([{level: 3}, {reward: 0.5, seed_: 2, category: "a"}]);
});

it("keeps a puzzle's target as a column of its problem", async () => {
  const row = {prompt: "Make 7", target: 7, ground_truth: {numbers: [3, 4], target: 7}, response: ["x", "y"]};
  const {problems} = await read([{...row, scores: [1, 0]}]);
  expect([...problems.values()].map(({columns}) => columns)).toEqual([{target: 7}]);
});
