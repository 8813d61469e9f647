import {expect, it} from "vitest";
import {answerLabel} from "../../../src/components/lesson/model/answer-label.js";

it.each([
  ["\\$16,\\!300", "$16,300"],
  ["12\\% \\text{more}", "12% more"],
  ["90^\\circ", "90°"],
  ["\\dfrac{\\sqrt{3}}{2}", "√3/2"],
  ["\\frac{x+1}{2\\pi}", "(x+1)/(2π)"],
  ["1\\frac{1}{2}", "1 1/2"],
  ["\\frac{1}{2}x", "(1/2)x"],
  ["\\left(1, 2\\right]", "(1, 2]"],
  ["\\binom{4}{2}", "\\binom{4}{2}"]
])("writes %s as %s", (answer, label) => {
  expect(answerLabel(answer)).toBe(label);
});
