import {readFileSync} from "node:fs";
import {describe, expect, it} from "vitest";
import {estimateCot, problemsRead} from "../../../src/lib/stats/cot.js";
import {meanCurve} from "../../../src/lib/stats/count.js";
import {passCurve} from "../../../src/lib/stats/pass.js";
import {atLeastCurve} from "../../../src/lib/stats/reading.js";

const vectors = JSON.parse(readFileSync(new URL("../../vectors/reading.json", import.meta.url), "utf8"));
const close = (values, digits = 12) => values.map((value) => expect.closeTo(value, digits));
const orders = (items) =>
  items.length < 2 ? [items] : items.flatMap((item, i) => orders(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

describe("one problem", () => {
  it.each(vectors)("has the exact chance of $j or more of $c in $n", ({n, c, j, k, cot}) => {
    expect(atLeastCurve(n, c, j, k)).toEqual(close(cot));
  });

  it.each([0, 1, 2, 4])("averages to pass@k of its %i valid samples, over every order of reading", (valid) => {
    const ks = [1, 2, 3, 4, 5, 6, 7];
    const each = orders([0, 1, 2, 3]).map((order) => order.findIndex((sample) => sample < valid) + 1 || 5);
    expect(meanCurve(each.map((j) => atLeastCurve(7, 4, j, ks)))).toEqual(close(passCurve(7, valid, ks)));
  });

  it("holds up where the first chances are too small for a double", () => {
    // By symmetry, 9,999 draws of 20,000 hold more correct samples than wrong ones half of the time.
    expect(atLeastCurve(20_000, 10_000, 5000, [100, 9999, 19_000])).toEqual(close([0, 0.5, 1], 7));
  });
});

/** With n = 2, and one correct sample: valid (v), invalid (x), ambiguous (a) or unread (.). - has none, and b has two, of which one is read and invalid. */
const READINGS = {
  v: {failed: 0, finished: true},
  x: {failed: 1, finished: true},
  a: {failed: 1, finished: true, beforeAmbiguous: 0},
  ".": {failed: 0, finished: false},
  "-": {failed: 0, finished: true},
  b: {failed: 1, finished: false}
};
const run = (people, model = people.replace(/[^-]/g, ".")) => ({
  counts: Array.from(people, (letter) => ({n: 2, c: {"-": 0, b: 2}[letter] ?? 1})),
  people: Array.from(people, (letter) => READINGS[letter]),
  model: Array.from(model, (letter) => READINGS[letter])
});
const estimate = (...runs) => estimateCot(runs, [1, 2]);
const [TEN, UNREAD] = ["vvvvvvvvxx", ".........."];

it.each([
  ["vx--.v..", 4],
  ["vv.vvv.", 2],
  ["vv.vvvv.", 7],
  ["vvbvv.", 5],
  ["vvb..v", 2],
  ["--.v..v.", 0],
  ["---", 3]
])("takes of %s the first %i as read", (letters, read) => {
  expect(problemsRead([run(letters)], "people")).toBe(read);
});

it("gives no estimate from fewer than ten problems, unless that is all there are", () => {
  expect(estimate(run("vvvvvvvvv."))).toBeNull();
  expect(estimate(run("vx-v"))).toMatchObject({estimate: [0.25, 0.5], problemsRead: 4, forecast: null});
});

it("takes from pass@k what the problems read have lost, scaled to all of them", () => {
  // pass@2 is 15/20, and 2 of the 10 read are lost.
  const cot = estimate(run(`${TEN}.....-----`));
  expect(cot).toMatchObject({estimate: close([0.275, 0.55]), problemsRead: 10, labelledBy: "people"});
  expect(cot.forecast.all.labels).toBe(10);
});

it("gives the estimate with ambiguous traces as invalid, and as valid", () => {
  expect(estimate(run("vaax"))).toMatchObject({estimate: [0.125, 0.25], ambiguousAsValid: {estimate: [0.375, 0.75]}});
});

it("widens the band to whatever a skipped problem could turn out to be", () => {
  const [open, valid, invalid] = [".", "v", "x"].map((letter) => estimate(run(`${"vx".repeat(20)}${letter}vxvx`)));
  expect(open).toMatchObject({problemsOpen: 1, estimate: close([0.25, 0.5])});
  expect(open.band).toEqual({lower: invalid.band.lower, upper: valid.band.upper});
});

it("starts from a model's estimate, and lets people correct it", () => {
  const model = `${"v".repeat(9)}x${"vx".repeat(5)}`;
  expect(estimate(run(UNREAD + UNREAD, model))).toMatchObject({estimate: close([0.35, 0.7]), labelledBy: "model"});
  expect(estimate(run(TEN + UNREAD, model))).toMatchObject({
    estimate: close([0.3, 0.6]),
    labelledBy: "people and model",
    problemsRead: 10
  });
  expect(estimate(run(TEN + UNREAD, model)).band).not.toEqual(estimate(run(TEN + UNREAD)).band);
  // A model that has read no further than people adds nothing.
  expect(estimate(run(TEN + UNREAD, "x".repeat(10) + UNREAD))).toEqual(estimate(run(TEN + UNREAD)));
});

it("takes a difference on the problems that are read for both runs", () => {
  const difference = estimate(run(`${TEN}xxxxx.....`), run(`vvvvvvvvvv${UNREAD}`));
  expect(difference).toMatchObject({estimate: close([0.1, 0.2]), problemsRead: 10});
});
