import {expect, test} from "vitest";
import {findSlips} from "../../../../src/lib/grading/steps/slips.js";

const marks = (text) => findSlips(text).map(({start, end, value}) => `${text.slice(start, end)} → ${value}`);

test.each([
  ["The sum is 195 + 367 + 562 + 900 = 1924.", "195 + 367 + 562 + 900 = 1924 → 2024"],
  ["So $7 \\cdot 8 = 54$ ways.", "7 \\cdot 8 = 54 → 56"],
  ["\\[ p = \\frac{6}{8} = \\frac{2}{3} \\]", "\\frac{6}{8} = \\frac{2}{3} → 3/4"],
  ["\\( 2^{10} = \\boxed{1000} \\)", "2^{10} = \\boxed{1000} → 1024"],
  ["- 13 × 4 = 42 (too low)\n", "13 × 4 = 42 → 52"],
  ["He pays $1,200 + $350 = $1,650 in all.", "$1,200 + $350 = $1,650 → 1550"],
  [
    "\\[ 9\\text{ miles} + 4\\text{ miles} = 12\\text{ miles} \\]",
    "9\\text{ miles} + 4\\text{ miles} = 12\\text{ miles} → 13"
  ],
  ["s &= 11 + 12 \\\\\n&= 33\n", "11 + 12 \\\\\n&= 33 → 23"],
  ["Thus 10 / 3 = 3.5.", "10 / 3 = 3.5 → ≈3.333333"]
])("%j has a slip", (text, mark) => {
  expect(marks(text)).toEqual([mark]);
});

test.each([
  ["true", "We have 12 + 30 = 42, and \\(\\frac{6}{8} = 0.75\\)."],
  ["separators", "\\[ 4000 \\times 3 = 12,\\!000 = 12{,}000 \\]"],
  ["rounding", "So 10 / 3 = 3.33, 2/3 = 0.66, and $\\sqrt{2} = 1.41$."],
  ["rounded inputs", "\\[ 0.333 \\times 900 = 300 \\]"],
  ["remainder", "Then 17 ÷ 5 = 3 remainder 2, and 90 ÷ 7 = 10 with a remainder of 20."],
  ["percent", "The share is 12 / 48 * 100 = 25%, and 80 + 25% = 100."],
  ["units", "It takes 3 / 2 = 90 minutes, and costs 3 * 0.25 = 75 cents."],
  ["mixed units", "\\[ 2\\text{ feet} + 6\\text{ inches} = 30\\text{ inches} \\]"],
  ["magnitudes", "That makes 500,000 * 4 = 2 million."],
  ["variables", "So 2x + 3 + 4 = 11, y - 1 + 2 = 9, 3 + 4 = 2n, and $2^3 = 4 xy$."],
  ["words as terms", "Then 3 apples + 2 + 1 = 6, and half of 6 + 2 = 4."],
  ["running chain", "Add them: 3 + 4 = 7 + 2 = 9 * 2 = 18."],
  ["modular", "Working modulo 7, we have 5 + 4 = 2."],
  ["another base", "In base 5, 3 + 4 = 12."],
  ["a function", "\\[ \\max(0, 2 - 9) = 0, \\quad \\log_2 4 + 1 = 3, \\quad f(2) + 1 = 9 \\]"],
  ["a series", "\\[ 1 + 2 + \\cdots + 9 + 10 = 55 \\]"],
  ["a test", "This gives 2 + 3 = 6, which is false. Is 4 * 4 = 15?"],
  ["delight", "And 60 + 8 = 68!\n"],
  ["a slash as a fraction bar", "It becomes 2 × 3/5 × 3 = 6/15."],
  ["cut off", "Next, 250 + 250 = 50"]
])("not a slip: %s", (_, text) => {
  expect(marks(text)).toEqual([]);
});

test("marks in one chain do not overlap", () => {
  const [first, second] = findSlips("$x = 2 \\cdot 3 + 1 = 5 + 4 = 12$");
  expect([first.value, second.value, second.start]).toEqual(["7", "9", first.end]);
});
