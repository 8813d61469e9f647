import fc from "fast-check";
import {expect, test} from "vitest";
import {copiesIn, findLoops, repeatsIn} from "../../../src/lib/text/loops.js";
import {outlineOf} from "../../../src/lib/text/outline.js";

const LINE = "So the sum must be checked once more.\n";

test("finds a passage that comes three times or more, and folds all but the first", () => {
  const text = `Start!\n${LINE.repeat(8)}So the answer is 4.`;
  const [loop, ...more] = findLoops(text);
  expect([loop.period, copiesIn(loop), more]).toEqual([LINE.length, 8, []]);
  const {start, end} = repeatsIn(text, loop);
  expect(text.slice(0, start) + text.slice(end)).toBe(`Start!\n${LINE}So the answer is 4.`);
});

test("takes no ruler, list of steps or passage said twice for a loop", () => {
  const steps = Array.from({length: 50}, (_, i) => `Step ${i}: we try the next number, and it fails.\n`).join("");
  expect(["-".repeat(80), steps, steps + steps].flatMap(findLoops)).toEqual([]);
});

test("finds a planted loop wherever it is, and what it finds does repeat", () => {
  const prose = (length) => fc.string({minLength: length, maxLength: 400, size: "max"});
  fc.assert(
    fc.property(prose(0), prose(1), fc.integer({min: 3, max: 9}), prose(0), (before, unit, copies, after) => {
      const text = before + unit.repeat(Math.max(copies, Math.ceil(200 / unit.length))) + after;
      const loops = findLoops(text);
      expect(loops.length).toBeGreaterThan(0);
      for (const {start, end, period} of loops)
        expect(text.slice(start, end - period)).toBe(text.slice(start + period, end));
    }),
    {seed: 1, numRuns: 200}
  );
});

test("an outline has the thinking, the turns, the loops and the caller's stops, in order", () => {
  const filler = Array.from({length: 30}, (_, i) => `Term ${i} is small.`).join(" ");
  const text = `<think>${filler}\nWait, is it?\n${LINE.repeat(9)}</think>\n${filler}\n## **Result**\n4`;
  expect(outlineOf(text, [{start: text.length - 1, label: "The answer"}]).map(({label}) => label)).toEqual([
    "Thinking",
    "Wait, is it?",
    "A loop: the same text 9 times",
    "After thinking",
    "Result",
    "The answer"
  ]);
});
