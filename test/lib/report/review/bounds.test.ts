import {expect, it} from "vitest";
import {labelledCounts} from "../../../../src/lib/report/review/labelled.js";
import {hardBounds} from "../../../../src/lib/report/review/bounds.js";
import {ada, index, label, padded, tinyReport} from "./fixtures.js";

/** A function from labels to what they make of these runs. */
async function boundsOf(runs) {
  const report = await tinyReport(runs);
  const summary = await report.summary("b");
  const details = await Promise.all(summary.problems.map((id) => report.problem("b", id)));
  return (...labels) => hardBounds(summary.runs, labelledCounts(summary, details, index(...labels)));
}

// pass@k of base is k/4. That of rl is 3/8 at k = 1 and 1/2 from k = 2, so base overtakes it at k = 3.
const bounds = await boundsOf({
  base: {p: padded(4, "+a"), q: padded(4, "+lucky")},
  rl: {p: padded(4, "+b", "+c", "+d"), q: padded(4)}
});
const valid = (...texts) => texts.map((text) => label(ada, text === "+lucky" ? "q" : "p", text, "valid"));
const near = (values) => values.map((value) => expect.closeTo(value, 12));

it("narrows the bounds as labels come in", () => {
  expect(bounds().curves[0]).toMatchObject({lower: [0, 0, 0, 0], upper: near([1 / 4, 2 / 4, 3 / 4, 1])});
  expect(bounds(...valid("+a")).curves[0].lower).toEqual(near([1 / 8, 2 / 8, 3 / 8, 4 / 8]));
  const [base] = bounds(...valid("+a"), label(ada, "q", "+lucky", "invalid")).curves;
  expect(base).toMatchObject({upper: base.lower, pass: near([1 / 4, 2 / 4, 3 / 4, 1])});
});

it("says that a crossover survives only once both leads are certain", () => {
  expect(bounds().crossover).toEqual({k: 3, fate: "open"});
  expect(bounds(...valid("+a", "+lucky")).crossover.fate).toBe("open");
  expect(bounds(...valid("+a", "+lucky", "+b", "+c", "+d")).crossover.fate).toBe("survives");
});

it("says that it has fallen only once no label can bring it back", () => {
  const lucky = label(ada, "q", "+lucky", "invalid");
  expect(bounds(lucky).crossover.fate).toBe("open");
  expect(bounds(lucky, ...valid("+b", "+c")).crossover.fate).toBe("falls");
});

it("takes an overruled verdict out of pass@k too", () => {
  const {curves, crossover} = bounds(label(ada, "q", "+lucky", "valid", {correct: false}));
  expect([curves[0].pass.at(-1), curves[0].lower.at(-1), crossover.fate]).toEqual([0.5, 0, "open"]);
});

it("finds no crossover where only the labels so far make the bounds cross", async () => {
  const level = await boundsOf({
    base: {p: padded(4, "+a"), q: padded(4, "+e")},
    rl: {p: padded(4, "+b", "+c", "+d"), q: padded(4, "+lucky")}
  });
  expect(level(label(ada, "q", "+lucky", "invalid")).crossover).toBeNull();
});
