import {expect, test} from "vitest";
import {withParents} from "../../../src/lib/model/lineage.js";
import {PRINTERS} from "../../../src/lib/report/export/headline.js";
import {methodsTable} from "../../../src/lib/report/export/methods-table.js";
import {seriesOf} from "../../../src/lib/measures/series.js";
import {commonK, kChoices, passByStep} from "../../../src/lib/report/training/by-step.js";
import {methodsOf} from "../../../src/lib/report/training/methods.js";
import {leftOutNote, sweepOf} from "../../../src/lib/report/training/sweep.js";
import {benchmarkSummary, runSummary} from "../stats/summaries.js";

const rl = (name, step, trainingSeed) => ({name, role: "rl", algorithm: "grpo", step, trainingSeed});
const RUNS = withParents([
  {name: "base"},
  rl("early", 10, 1),
  rl("a", 20, 1),
  rl("b", 20, 2),
  {name: "sft", role: "distilled"}
]);
const QUIZ = benchmarkSummary([
  runSummary("base", 4, [1, 1]),
  runSummary("early", 2, [1, 0]),
  runSummary("a", 4, [4, 0]),
  runSummary("b", 4, [4, 2]),
  runSummary("sft", 1, [1, 1])
]);
const EXAM = benchmarkSummary([runSummary("base", 4, [0, 0, 0, 4]), runSummary("a", 4, [4, 4, 4, 4])], {name: "exam"});
const pointsOf = ({lines}) => lines[0].points.map(({step, mean}) => [step, +mean.toFixed(3)]);

test("checkpoints of unequal n meet at the k that all have, and a larger k passes over those that lack it", () => {
  const sweep = sweepOf(RUNS, [QUIZ], "sft");
  expect([commonK(sweep), kChoices(sweep)]).toEqual([2, [2, 4]]);
  expect(pointsOf(passByStep(sweep, 2)).join(" ")).toBe("0,0.5 10,0.5 20,0.708");
  expect(pointsOf(passByStep(sweep, 4)).join(" ")).toBe("0,1 20,0.75");
  expect(passByStep(sweep, 4).note).toContain("more samples than there are of early");
});

test("entropy is that of equally many samples, so a model that does not change has a level line", async () => {
  const counts = (entropy) => ({counts: {standing: {c: [0], blank: [0], entropy: [entropy], maj: null}}});
  const summary = benchmarkSummary([
    runSummary("base", 8, [0], counts(Math.log(8))),
    runSummary("early", 2, [0], counts(Math.log(2)))
  ]);
  const report = {attachment: async () => null, tallies: async () => [{n: 8, c: 0, wrong: Array(8).fill(1)}]};
  const entropy = (await seriesOf(report, sweepOf(RUNS, [summary], "early"))).at(-1);
  expect([entropy.label, pointsOf(entropy).join(" ")]).toEqual(["Answer entropy, nats", "0,0.693 10,0.693"]);
});

test("an average counts each benchmark the same, and has the checkpoints that are on all", () => {
  expect(pointsOf(passByStep(sweepOf(RUNS, [QUIZ, EXAM], "a"), 1)).join(" ")).toBe("0,0.25 20,0.75");
});

test("with no starting model the first checkpoint stands in, and problems that a run lacks are left out", () => {
  const summary = benchmarkSummary([runSummary("early", [2, 0], [1, 0]), runSummary("a", 4, [4, 0])]);
  const sweep = sweepOf(RUNS, [summary], "a");
  expect(pointsOf(passByStep(sweep, 1)).join(" ")).toBe("10,0.5 20,1");
  expect(leftOutNote(sweep.parts)).toContain("1 problem of quiz");
  expect(sweepOf(RUNS, [benchmarkSummary([runSummary("base", 1, [1])])], "base")).toBeNull();
});

test.each([
  [undefined, "base=base grpo=a,b sft=sft"],
  [["grpo"], "base=base grpo=a,b"],
  [["early", "a", "b"], "base=base early=early grpo, step 20=a,b"]
])("the methods for %j", (names, expected) => {
  const methods = methodsOf(RUNS, () => true, names);
  expect(methods.map(({name, runs}) => `${name}=${runs}`).join(" ")).toBe(expected);
});

test("the table of methods has the mean and spread of seeds, says where some are missing, and has no empty column", () => {
  const table = (names, summaries, ks) =>
    methodsTable(
      methodsOf(RUNS, () => true, names),
      summaries,
      {ks, simulated: false}
    );
  const whole = table(undefined, [QUIZ, EXAM]);
  expect([whole.header, ...whole.rows].map((row) => row.join("|"))).toEqual([
    "Metric|Method|Step|Seeds|quiz|exam|Average",
    "pass@1|base|–|1|25.0|25.0|25.0",
    "|grpo|20|2|62.5 ± 17.7|100.0 (1 seed)|75.0 (1 seed)",
    "|sft|–|1|100.0|–|–",
    "pass@4|base|–|1|100.0|25.0|62.5",
    "|grpo|20|2|75.0 ± 35.4|100.0 (1 seed)|75.0 (1 seed)",
    "ΔSE|grpo|20|2|37.5 ± 17.7|−75.0 (1 seed)|−12.5 (1 seed)",
    "|sft|–|1|0.0|–|–"
  ]);
  expect(PRINTERS.latex(whole)).toContain("\\midrule\n$\\Delta$SE & grpo & 20 & 2 & 37.5 $\\pm$ 17.7 & $-$75.0");
  expect(PRINTERS.latex(whole)).toMatch(/begin\{table\*\}.*end\{table\*\}/s);
  expect(PRINTERS.latex(table(["sft"], [QUIZ]))).toContain("\\begin{table}\n");
  expect(table(["sft"], [QUIZ]).header).toEqual(["Metric", "Method", "quiz"]);
  expect(() => table(["sft"], [QUIZ], [1, 64])).toThrow(/No run has 64 samples/);
});
