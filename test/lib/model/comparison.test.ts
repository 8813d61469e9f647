import {expect, test} from "vitest";
import {comparisonParams, onBenchmark, readComparison} from "../../../src/lib/model/comparison.js";

const step = (step) => ({name: `s${step}`, role: "rl", parent: "base", step, algorithm: "grpo"});
const outline = {
  runs: [
    {name: "base", role: "base", parent: null},
    step(1),
    step(50),
    step(2),
    {name: "sft", role: "distilled", parent: "base", step: 99}
  ],
  benchmarks: [
    {name: "alone", runs: ["base"]},
    {name: "sums", runs: ["base", "s1", "s50", "s2", "sft"]}
  ]
};

test("it opens on the latest RL checkpoint, on a benchmark that has its parent", () => {
  expect(readComparison(outline)).toMatchObject({benchmark: "sums", run: "s50", parent: "base", verdicts: "standing"});
});

test("it opens on the study's default benchmark, unless that lacks a run that was asked for", () => {
  const grown = {...outline, benchmarks: [...outline.benchmarks, {name: "new", runs: ["base", "s2"]}]};
  const opened = (defaultBenchmark, params) => readComparison({...grown, defaultBenchmark}, params).benchmark;
  expect([{}, {compare: "s2", parent: ""}].map((params) => opened("new", params))).toEqual(["new", "new"]);
  expect([{compare: "s1"}, {parent: "sft"}].map((params) => opened("new", params))).toEqual(["sums", "sums"]);
  expect([opened(undefined), opened("not sampled yet")]).toEqual(["sums", "sums"]);
});

test("the average has the runs that are on two benchmarks, and a benchmark of that name comes first", () => {
  expect(readComparison(outline, {benchmark: "average"})).toMatchObject({run: "base", parent: null});
  expect(() => readComparison(outline, {benchmark: "average", compare: "s1"})).toThrow("average has no run");
  const named = {...outline, benchmarks: [...outline.benchmarks, {name: "average", runs: ["sft"]}]};
  expect(readComparison(named, {benchmark: "average"}).run).toBe("sft");
});

test.each([
  {compare: "s2", parent: "sft", verdicts: "reviewed", open: "true"},
  {compare: "s1", parent: "", where: '{"level":["a"]}', samples: '{"score":{"min":1}}'}
])("%j goes through an address unchanged", (params) => {
  expect(comparisonParams(outline, readComparison(outline, params))).toMatchObject({benchmark: "sums", ...params});
});

test.each([
  [{benchmark: "zz"}, "no benchmark named “zz”"],
  [{benchmark: "alone", compare: "s1"}, "alone has no run named “s1”"],
  [{parent: "zz"}, "sums has no run named “zz”"],
  [{verdicts: "mine"}, "no verdicts named “mine”"],
  [{where: '{"level":["a'}, "cut short"]
])("%j is refused, and not replaced", (params, words) => {
  expect(() => readComparison(outline, params)).toThrow(words);
});

test("another benchmark keeps the runs that it has, and no filter", () => {
  const comparison = readComparison(outline, {compare: "s2", parent: "sft", where: '{"level":["a"]}'});
  expect(onBenchmark(outline, comparison, "sums")).toMatchObject({run: "s2", parent: "sft", problems: new Map()});
  expect(onBenchmark(outline, comparison, "alone")).toMatchObject({run: "base", parent: null});
});
