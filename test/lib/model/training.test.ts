import {expect, test} from "vitest";
import {withParents} from "../../../src/lib/model/lineage.js";
import {fewRuns, narrowed, pathOf, trainingsOf} from "../../../src/lib/model/training.js";

const BASE = {name: "base", role: "base"};
const rl = (name, algorithm, step, trainingSeed, more) => ({name, role: "rl", algorithm, step, trainingSeed, ...more});
const SWEEP = withParents([
  BASE,
  rl("b2", "grpo", 200, 2),
  rl("a2", "grpo", 200, 1),
  rl("p", "ppo", 200, 1),
  rl("b1", "grpo", 100, 2),
  rl("a1", "grpo", 100, 1)
]);

const outline = (trainings) =>
  trainings.map(
    ({name, checkpoints}) => `${name}: ${checkpoints.map(({runs}) => runs.map((run) => run.name).join("+"))}`
  );
const outlineOf = (...runs) => outline(trainingsOf(withParents([BASE, ...runs]))).slice(1);

test("runs of one algorithm are checkpoints in order of step, each with its seeds in order", () => {
  expect(outline(trainingsOf(SWEEP))).toEqual(["base: base", "grpo: a1+b1,a2+b2", "ppo: p"]);
  expect(pathOf(SWEEP, "b2").map(({name}) => name)).toEqual(["b1", "b2"]);
  expect(outline(narrowed(trainingsOf(SWEEP), (run) => /^(a1|a2|b2)$/.test(run)))).toEqual(["grpo: a1,a2+b2"]);
});

test("one algorithm from two starting models is two trainings", () => {
  const runs = ["base", "large"].flatMap((parent) =>
    [1, 2].map((step) => rl(parent + step, "grpo", step, null, {parent}))
  );
  expect(outlineOf({name: "large", role: "base"}, ...runs)).toEqual([
    "large: large",
    "grpo from base: base1,base2",
    "grpo from large: large1,large2"
  ]);
});

test("a checkpoint whose parent is the one before it has that one's start", () => {
  const runs = withParents([BASE, rl("a", "grpo", 1), rl("b", "grpo", 2, null, {parent: "a"})]);
  expect(trainingsOf(runs)[1]).toMatchObject({start: "base", checkpoints: [{step: 1}, {step: 2}]});
});

test("runs in one place are not taken for seeds", () => {
  expect(outlineOf(rl("cold", "grpo", 2), rl("hot", "grpo", 2), rl("x", "ppo"), rl("y", "ppo"))).toEqual([
    "cold: cold",
    "hot: hot",
    "x: x",
    "y: y"
  ]);
});

test("without an algorithm, steps or seeds join runs of one role, under the name that they share", () => {
  const taught = {name: "sft-50", role: "distilled", step: 50};
  expect(outlineOf(rl("zero-step100", null, 100), taught, rl("zero-step200", null, 200))).toEqual([
    "zero: zero-step100,zero-step200",
    "sft-50: sft-50"
  ]);
  expect(outlineOf(rl("one", null, null, 1), rl("two", null, null, 2))).toEqual(["rl: one+two"]);
});

test("parents that name each other end the search for a start", () => {
  const runs = [rl("a", "grpo", 1, null, {parent: "b"}), rl("b", "grpo", 2, null, {parent: "a"})];
  expect(trainingsOf(runs).map(({start}) => start)).toEqual(["b"]);
});

test("of many runs, a view shows those asked for and where each training ends", () => {
  const runs = withParents([BASE, ...Array.from({length: 50}, (_, i) => rl(`c${i}`, "grpo", i))]);
  const names = runs.map(({name}) => name);
  expect(fewRuns(runs, names, ["c7", null])).toEqual(["base", "c7", "c49"]);
  expect(fewRuns(runs, names.slice(0, 8), [])).toEqual(names.slice(0, 8));
});
