import {expect, test} from "vitest";
import {findFormulas} from "../../../src/lib/text/formulas.js";
import {thinkingSections} from "../../../src/lib/text/thinking.js";

test.each([
  ["So \\(x_1\\) and $y$.", ["x_1", "y"]],
  ["\\[\na\n\n+ b\n\\] then $$c$$", ["\na\n\n+ b\n", "c"]],
  ["Let $ x = 2 $ and $2n$ be", [" x = 2 ", "2n"]],
  ["It is \\boxed{\\frac{1}{2}}.", ["\\boxed{\\frac{1}{2}}"]],
  ["\\begin{align*}a\\\\[2pt]b\\end{align*}", ["\\begin{align*}a\\\\[2pt]b\\end{align*}"]],
  ["It costs $\\$5$.", ["\\$5"]],
  ["She pays $5 and he pays $10.", []],
  ["$2*3=$<<2*3=6>>6", []],
  ["From $ 5 she saves half, or $ 2.50", []],
  ["$5 is left, so \\(x\\) = $ y", ["x"]],
  ["`$a$` and\n```sh\necho $a$\n```\n$b$", ["b"]],
  ["cut off at \\(x + \\boxed{1", []]
])("the formulas of %j", (text, expected) => {
  expect(findFormulas(text).map(({tex}) => tex)).toEqual(expected);
});

test.each([
  ["a", [["a", false]]],
  [
    "<think>a</think>b",
    [
      ["a", "closed"],
      ["b", false]
    ]
  ],
  [
    "a</think>b",
    [
      ["a", "closed"],
      ["b", false]
    ]
  ],
  [
    "a<think>b",
    [
      ["a", false],
      ["b", "open"]
    ]
  ],
  [
    "<think>a<think>b</think>c</think>d",
    [
      ["a<think>b", "closed"],
      ["c</think>d", false]
    ]
  ]
])("the thinking in %j", (text, expected) => {
  expect(thinkingSections(text).map(({start, end, thinking}) => [text.slice(start, end), thinking])).toEqual(expected);
});
