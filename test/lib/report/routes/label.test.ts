import {expect, test} from "vitest";
import {valuesIn} from "../../../../src/lib/grading/routes/landmarks.js";
import {stepLabel} from "../../../../src/lib/report/routes/label.js";
import {plainMaths} from "../../../../src/lib/report/routes/plain-maths.js";

test.each([
  ["It has 5 * 8 = 40 pens.", 40, "5 × 8 = 40"],
  ["So \\(3y + 12 = 45\\).", 45, "3y + 12 = 45"],
  ["\\[ y^2 - 9 = 40 \\implies y^2 = 49 \\]", 49, "y² = 49"],
  ["Then $m \\equiv 6 \\pmod{7}$.", 6, "m ≡ 6 (mod 7)"],
  ["In plain text, 4y = 92 holds.", 92, "4y = 92"],
  ["The grid has 36 small cells in all.", 36, "36 small cells"],
  ["Both days (14 + 9 = 23 hours) count.", 23, "14 + 9 = 23"],
  ["It ends at the corner (17, y).", 17, "17"],
  ["Now we have 17.", 17, "17"]
])("in %j, the step to %d is %j", (text, value, label) => {
  expect(valuesIn(text).flatMap((found) => (found.key === value ? stepLabel(text, found) : []))).toEqual([label]);
});

test.each([
  ["\\frac{a+1}{2}", "(a + 1)/2"],
  ["\\frac{2}{3}y", "(2/3)y"],
  ["\\sqrt{y^2+9}", "√(y² + 9)"],
  ["\\binom{9}{4}", "C(9, 4)"],
  ["8 \\times -\\frac{3}{4}", "8 × −3/4"],
  ["\\angle A = 35^\\circ", "∠ A = 35°"],
  ["\\unknown", "\\unknown"]
])("%s is written %s", (tex, plain) => {
  expect(plainMaths(tex)).toBe(plain);
});
