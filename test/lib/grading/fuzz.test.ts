import {afterEach, expect, test} from "vitest";
import {extractAnswer, graderFor, gradeResponse} from "../../../src/lib/grading/index.js";
import {Budget} from "../../../src/lib/grading/numbers/budget.js";
import {findSlips} from "../../../src/lib/grading/steps/slips.js";
import {generators, monsters} from "./hostile.js";

const {spend} = Budget.prototype;
afterEach(() => void (Budget.prototype.spend = spend));

/** The units of work that `run` is granted. */
function work(run) {
  let total = 0;
  Budget.prototype.spend = function (units) {
    spend.call(this, units);
    total += units;
  };
  run();
  return total;
}

test("random responses give a span inside the text, or a reason", () => {
  const {response} = generators(1);
  let answered = 0;
  for (let i = 0; i < 1500; i++) {
    const text = response();
    const {answer, missing, fallback} = extractAnswer(text, {truncated: i % 5 === 0});
    const spans = [answer, fallback, ...findSlips(text)].filter(Boolean);
    expect(
      !answer !== !missing && spans.every(({start, end}) => 0 <= start && start <= end && end <= text.length),
      text
    ).toBe(true);
    if (answer && graderFor({gold: "7"}).grade(answer.text)) answered++;
  }
  expect(answered).toBeGreaterThan(100);
});

test("random golds equal themselves, and any answer gets a verdict and a group", () => {
  const {answer} = generators(2);
  for (let i = 0; i < 1500; i++) {
    const [gold, other] = [answer(), answer()];
    const grader = graderFor({gold, precision: i % 3 ? undefined : 2}, {tolerance: i % 2 ? 0.01 : 0});
    expect([grader.grade(gold).correct, typeof grader.grade(other).reason, typeof grader.group(other)], gold).toEqual([
      true,
      "string",
      "string"
    ]);
  }
});

test("no random expression equals itself plus a little", () => {
  const {expression} = generators(3);
  for (let i = 0; i < 80; i++) {
    const gold = expression();
    const grader = graderFor({gold});
    const verdicts = [gold, `${gold}+1`, `${gold}+10^{-45}`, `${gold}+\\sqrt2\\cdot10^{-70}`].map(
      (x) => grader.grade(x).correct
    );
    expect(verdicts, gold).toEqual([true, false, false, false]);
  }
});

test("long repetitions stay within a fixed amount of work", () => {
  for (const response of monsters(8000)) {
    expect(
      work(() => gradeResponse(graderFor({gold: "x+1"}), response)),
      response.slice(0, 40)
    ).toBeLessThan(500_000);
  }
});

test("a megabyte, and ten thousand nested braces", () => {
  const outcome = (response) => gradeResponse(graderFor({gold: "7"}), response).outcome;
  expect(outcome(`${"Let x = 1. Then the answer is unclear.\n".repeat(27_000)}So it is $\\boxed{7}$.`)).toBe("correct");
  expect(outcome(`\\boxed{${"{".repeat(10_000)}7${"}".repeat(10_000)}}`)).toBe("undecided");
  expect(outcome(`\\boxed{${"9".repeat(2 ** 20)}}`)).toBe("undecided");
  expect(outcome("\\boxed{".repeat(150_000))).toBe("no answer");
});
