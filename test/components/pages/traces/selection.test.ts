import {expect, test} from "vitest";
import {UNKNOWN} from "../../../../src/lib/model/sample.js";
import {answerGroups} from "../../../../src/lib/report/answers.js";
import {selectRows} from "../../../../src/components/pages/traces/selection.js";
import {whatCounts} from "../../../../src/lib/model/verdict.js";

const parent = {run: "base", n: [4, 4, 4, 4], c: [4, 1, 0, 2]};
const run = {run: "rl", n: [4, 4, 4, 0], c: [4, 0, 0, 0]};
const summary = {problems: ["10", "9", "2", "1"], runs: [parent, run]};
const problems = summary.problems.map((id, i) => ({
  id,
  question: ["A red fox", "Fox, red", "A hen", null][i],
  gold: "7"
}));

test.each([
  [{}, ["10", "9", "2", "1"]],
  [{sort: "problem"}, ["1", "2", "9", "10"]],
  [{sort: "-run:rl"}, ["10", "9", "2", "1"]],
  [{sort: "run:rl"}, ["9", "2", "10", "1"]],
  [{sort: "change", pair: {parent, run}}, ["9", "10", "2", "1"]],
  [{text: "RED fox"}, ["10", "9"]],
  [{within: ["2", "9", "zz"]}, ["9", "2"]],
  [{runs: [run], verdict: "wrong"}, ["9", "2"]],
  [{verdict: "correct"}, ["10", "9", "1"]]
])("selects by %j", (changes, ids) => {
  const rows = selectRows(summary, problems, {within: null, runs: summary.runs, text: "", sort: "", ...changes});
  expect(rows.map((row) => summary.problems[row])).toEqual(ids);
});

test("a problem that a run lacks is not one that it failed", () => {
  const selection = {within: null, runs: summary.runs, text: "", sort: "", pair: {parent, run}, solved: "parentOnly"};
  expect(selectRows(summary, problems, selection)).toEqual([1]);
});

const grouped = (samples, kind, regrade) =>
  answerGroups(
    samples
      .map((sample) => ({...UNKNOWN, ...sample}))
      .map((sample) => ({...sample, counted: whatCounts(sample, {verdicts: "standing", regrade})})),
    kind
  ).map(({answer, correct, samples}) => [answer, correct, samples.length]);

test("equivalent answers are one group, under their commonest spelling", () => {
  const wrong = (answer, group) => ({correct: false, answer, group});
  const samples = [
    wrong("0.5", "h"),
    wrong("1/2", "h"),
    wrong("1/2", "h"),
    wrong(null, null),
    {correct: true, answer: "7", group: "7"},
    {correct: true}
  ];
  expect(grouped(samples, "math", false)).toEqual([
    ["1/2", false, 3],
    ["7", true, 2],
    [null, false, 1]
  ]);
});

test("the answers are those of the grader whose verdicts stand", () => {
  const samples = [
    {correct: false, dumpCorrect: false, passkCorrect: false, dumpAnswer: "3", dumpGroup: "3", answer: "4", group: "4"}
  ];
  expect([grouped(samples, "math", false), grouped(samples, "math", true)]).toEqual([
    [["3", false, 1]],
    [["4", false, 1]]
  ]);
});

test("programs are grouped by outcome", () => {
  const samples = [{correct: true}, {correct: false, passkCorrect: false, outcome: "timeout"}, {correct: false}];
  expect(grouped(samples, "code", true)).toEqual([
    ["correct", true, 1],
    ["timeout", false, 1],
    ["wrong", false, 1]
  ]);
});
