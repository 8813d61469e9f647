import fc from "fast-check";
import {expect, it} from "vitest";
import {splitSteps} from "../../../../src/lib/report/review/steps.js";

const steps = (text) => splitSteps(text).map((step) => step.text);

it.each([
  ["lines", "One.\nTwo.\n\n  Three. ", ["One.", "Two.", "Three."]],
  ["a formula with its lead-in", "So:\n\\[\na = 1\n\nb = 2\n\\]\nDone.", ["So:\n\\[\na = 1\n\nb = 2\n\\]", "Done."]],
  ["an environment", "\\begin{align*}\na\nb\n\\end{align*}\nc", ["\\begin{align*}\na\nb\n\\end{align*}", "c"]],
  ["code", "```py\nx = 1\n\ny = 2\n```\nz", ["```py\nx = 1\n\ny = 2\n```", "z"]],
  ["a heading with its text", "### Step 1\nAdd.\n**Step 2:**\nHalve.", ["### Step 1\nAdd.", "**Step 2:**\nHalve."]],
  ["a table", "|a|\n|-|\n|1|\nSo", ["|a|\n|-|\n|1|", "So"]],
  ["a continued equation", "1 + 2\n= 3\nSo", ["1 + 2\n= 3", "So"]],
  ["prices", "It is $5.\nHe has $ 2\nand \\$3", ["It is $5.", "He has $ 2", "and \\$3"]],
  ["a formula that never closes", "\\[ a\nb", ["\\[ a", "b"]],
  ["thinking", "<think>\nHm:\n</think>So", ["Hm:", "So"]],
  ["a short paragraph", "1. So 2 + 3 = 5. The answer is 5.", ["1. So 2 + 3 = 5.", "The answer is 5."]],
  ["a sum after a sentence", "Subtract. 9 - 2 = 7. 7 is left.", ["Subtract.", "9 - 2 = 7.", "7 is left."]],
  ["nothing", " \n", []]
])("splits %s", (_, text, expected) => {
  expect(steps(text)).toEqual(expected);
});

it("cuts a long line into sentences, but not at a decimal point or in a formula", () => {
  const sentence = "It costs $2.50 and so $x. Y$ is 15.";
  expect(steps(Array(12).fill(sentence).join(" "))).toEqual(Array(12).fill(sentence));
});

it("keeps the short lines of a long trace whole", () => {
  expect(steps("One. Two.\n".repeat(200))).toHaveLength(200);
});

it("keeps a program's indentation", () => {
  expect(splitSteps("def f():\n\n  pass\n", "code").map(({text}) => text)).toEqual(["def f():", "  pass"]);
});

it("loses nothing but white space", () => {
  const bit = fc.constantFrom("a. B", "x".repeat(200), "\n", " ", "$", "$$", "\\[", "\\]", "```", ":", "|", "=", "# ");
  fc.assert(
    fc.property(fc.array(bit, {maxLength: 40, size: "max"}), (bits) => {
      const text = bits.join("");
      for (const {start, end, text: piece} of splitSteps(text)) expect(text.slice(start, end)).toBe(piece);
      expect(steps(text).join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    }),
    {seed: 1, numRuns: 300}
  );
});
