// @vitest-environment jsdom
import {expect, test} from "vitest";
import {problemView} from "../../../src/components/traces/problem-view.js";
import {slipMarks, traceView} from "../../../src/components/traces/trace-view.js";
import {UNKNOWN} from "../../../src/lib/model/sample.js";

const header = (kind, sample) =>
  traceView({text: "", kind, sample: {...UNKNOWN, ...sample}})
    .querySelector("header")
    .textContent.replace(/\s+/g, " ");

test("a program shows its outcome and its first failing test", () => {
  const failed = {correct: false, passkCorrect: false, outcome: "error", reason: "assert add(1, 2) == 3"};
  expect(header("code", failed)).toMatch(/✕ Wrong · error.*First failure ?assert add\(1, 2\) == 3/);
  expect(header("code", {correct: true, passkCorrect: true, outcome: "correct", reason: "passed"})).not.toContain(
    "failure"
  );
});

test("a correct program says which tests it passed", () => {
  const passed = {correct: true, passkCorrect: true, outcome: "correct", reason: "passes 7 tests"};
  expect(header("code", passed)).toContain("Run here: correct (passes 7 tests)");
});

test("options are listed unless they are only their letters", () => {
  const listed = (choices) => problemView({}, {choices}, {raw: true}).querySelectorAll("li").length;
  expect([listed(["A", "B"]), listed(["B", "A"])]).toEqual([0, 2]);
});

test("where the graders differ, the standing verdict leads and both are shown", () => {
  const dump = {correct: false, dumpCorrect: false, dumpAnswer: "4"};
  const ours = {passkCorrect: true, outcome: "correct", answer: "4:30", reason: "equals the gold"};
  expect(header("math", {...dump, ...ours})).toMatch(
    /✕ Wrong ?Answer 4 ?The graders disagree.*The dump: wrong ?This grader: correct, reading “4:30” \(equals the gold\)/
  );
});

test("marks the answer and a slip", () => {
  const text = "2 + 2 = 5, so 9";
  const sample = {...UNKNOWN, correct: true, answerStart: 14, answerEnd: 15};
  const marks = traceView({text, kind: "math", sample, raw: true, marks: slipMarks(text)}).querySelectorAll("mark");
  expect(Array.from(marks, ({textContent, title}) => [textContent, title])).toEqual([
    ["2 + 2 = 5", "The left side comes to 4"],
    ["9", "The extracted answer"]
  ]);
});
