import {expect, test} from "vitest";
import {groupByOverlap} from "../../../../src/lib/grading/routes/grouping.js";
import {routeNumbers, traceReading} from "../../../../src/lib/grading/routes/index.js";

const RIGHT = {passkCorrect: true};
const read = traceReading({question: "A shop has 96 pens, and sells 5 packs of 8, then 7 pens.", gold: "49"}, "math");
const keysOf = (text) => read(text, RIGHT).keys;

test.each([
  ["5 * 8 = 40. 96 - 40 = 56. 56 - 7 = 49.", [40, 56]],
  ["$96 - 5 \\times 8 - 7 = \\boxed{49}$", [40, 56]],
  ["Step 3: it has 96 pens and sells 5 × 8 = 40 pens.\n4. So 96 − 40 − 7 = 49.", [40, 56]],
  ["It sells 5 * 8 + 7 = 47, so 96 - 47 = 49.", [40, 47]],
  ["So \\(96 - 5 \\times 8 - 7\\) are left.", [40, 56]],
  ["It could be 1, 21, 22, 23, 2. But 5 * 8 = 40.", [40]],
  ["It could be 1, 21, 22, and 2. But 5 * 8 = 40.", [40]],
  ["Of 1, 2, \\ldots, 21, 22 we need none. But 5 * 8 = 40.", [22, 40]],
  ["The point is \\left(\\frac{96 + 8}{2}, 7\\right).", [52, 104]],
  ["<think>5 + 8 = 13. No.</think> 5 * 8 = 40, so 49 are left.", [40]],
  ["<think>5 * 8 = 40.</think> 56 - 7 = 49.", [40, 56]],
  ["The answer is 49.", []]
])("the landmarks of %j leave out the question's values and the answer", (text, keys) => {
  expect(keysOf(text)).toEqual(keys);
});

test("a value is one landmark however it is written, in dollars or in cents", () => {
  expect(keysOf("So \\frac{3}{4} of them")).toContain(75);
  expect(keysOf("That is 1,200 or 0.75")).toEqual([75, 1200]);
  expect(keysOf("They cost $0.40")).toEqual(keysOf("They cost 40 cents"));
});

test("a trace that writes out more of the same working joins its group, up to ten times as much", () => {
  const upTo = (count) => Array.from({length: count}, (_, i) => i + 3);
  expect(groupByOverlap([[3], [3], upTo(10), upTo(11).map((key) => (key === 3 ? key : key + 50))])).toEqual([
    0, 0, 0, 1
  ]);
});

test("calculations given as answers share a route if they differ only in the order of terms and factors", () => {
  const puzzle = traceReading({question: "Make 40 from 3, 7, 11 and 25.", gold: "40"}, "other");
  const ways = [
    ["(25 + 11) + (7 - 3)", "7 - (3 - 25) + 11 = 40", "11 - 3 + 25 + 7"],
    ["(11 - 3) * (25 / 7)", "25 / (7 / (11 - 3))"],
    ["(25 + 11) - (7 - 3)"],
    ["(11 - 3) * 7 / 25"]
  ];
  const readings = ways
    .flat()
    .map((way, i) => puzzle(`<think>${i} + 50 = ${i + 50}</think><answer>${way}</answer>`, RIGHT));
  const numbers = routeNumbers(readings);
  expect([numbers.slice(0, 5), new Set(numbers).size]).toEqual([[1, 1, 1, 2, 2], 4]);
  expect(puzzle("25 - 11 = 14. <answer>3/7</answer>", RIGHT).keys).toContain(14);
});

test("sets are grouped by overlap, in any order", () => {
  const sets = [[3, 4, 6], [3, 4, 5, 6, 16, 25], [7, 9], [], [3, 4, 6]];
  expect(groupByOverlap(sets)).toEqual([0, 0, 1, 2, 0]);
  expect(groupByOverlap(sets.toReversed())).toEqual([0, 2, 1, 0, 0]);
});

test("the same working with another ending is another route, and correct routes come first", () => {
  const text = "5 * 8 = 40. 96 - 40 = 56.";
  const wrong = read(text, {passkCorrect: false, answer: "50", group: "50"});
  expect(routeNumbers([wrong, wrong, read(text, RIGHT)])).toEqual([2, 2, 1]);
});

test("programs that differ only in names and comments share a route", () => {
  const programs = [
    "def f(xs):\n    total = 0\n    for x in xs:\n        total += x\n    return total",
    'def f(items):\n  """Adds up."""\n  s = 0  # so far\n  for each in items:\n    s += each\n  return s',
    "def f(xs):\n    return sum(xs)",
    "def f(xs):\n    return max(xs)"
  ];
  const program = traceReading({question: "Add up a list.", gold: ""}, "code");
  const [a, b, c, d] = routeNumbers(programs.map((code) => program(`\`\`\`python\n${code}\n\`\`\``, RIGHT)));
  expect([a, b, new Set([a, c, d]).size]).toEqual([1, 1, 3]);
});
