import {expect, it} from "vitest";
import {labelledCounts} from "../../../../src/lib/report/review/labelled.js";
import {reviewOutcome} from "../../../../src/lib/report/review/outcome.js";
import {ada, index, label, padded, tinyReport} from "./fixtures.js";

/** A function from labels to what they make of these runs. */
async function outcomesOf(runs) {
  const report = await tinyReport(runs);
  const summary = await report.summary("b");
  const details = await Promise.all(summary.problems.map((id) => report.problem("b", id)));
  return (...labels) => reviewOutcome(summary.runs, labelledCounts(summary, details, index(...labels)));
}

// pass@k of base is k/4. That of rl is 3/8 at k = 1 and 1/2 from k = 2, so base overtakes it at k = 3.
const outcome = await outcomesOf({
  base: {p: padded(4, "+a"), q: padded(4, "+lucky")},
  rl: {p: padded(4, "+b", "+c", "+d"), q: padded(4)}
});
const valid = (...texts) => texts.map((text) => label(ada, text === "+lucky" ? "q" : "p", text, "valid"));
const near = (values) => values.map((value) => expect.closeTo(value, 12));

it("narrows the band as labels come in", () => {
  expect(outcome().curves[0]).toMatchObject({lower: [0, 0, 0, 0], upper: near([1 / 4, 2 / 4, 3 / 4, 1])});
  expect(outcome(...valid("+a")).curves[0].lower).toEqual(near([1 / 8, 2 / 8, 3 / 8, 4 / 8]));
  const [base] = outcome(...valid("+a"), label(ada, "q", "+lucky", "invalid")).curves;
  expect(base).toMatchObject({upper: base.lower, pass: near([1 / 4, 2 / 4, 3 / 4, 1])});
});

it("says that a crossover survives only once both leads are certain", () => {
  expect(outcome()).toMatchObject({survival: "holding", headline: "So far the crossover holds at k = 3"});
  expect(outcome(...valid("+a", "+lucky")).survival).toBe("holding");
  expect(outcome(...valid("+a", "+lucky", "+b", "+c", "+d")).survival).toBe("survives");
});

it("says that it has fallen only once no label can bring it back", () => {
  const lucky = label(ada, "q", "+lucky", "invalid");
  expect(outcome(lucky).survival).toBe("failing");
  expect(outcome(lucky, ...valid("+b", "+c")).survival).toBe("falls");
});

it("takes an overruled verdict out of pass@k too", () => {
  const {curves, survival} = outcome(label(ada, "q", "+lucky", "valid", {correct: false}));
  expect([curves[0].pass.at(-1), curves[0].lower.at(-1), survival]).toEqual([0.5, 0, "failing"]);
});

it("does not announce a new crossover as a fact when the band cannot tell", async () => {
  const level = await outcomesOf({
    base: {p: padded(4, "+a"), q: padded(4, "+e")},
    rl: {p: padded(4, "+b", "+c", "+d"), q: padded(4, "+lucky")}
  });
  expect(level(label(ada, "q", "+lucky", "invalid"))).toMatchObject({
    survival: "appears",
    headline: "So far the labels make the curves cross at k = 3, which may be noise"
  });
});
