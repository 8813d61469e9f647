import {expect, test} from "vitest";
import {compareCurves, findCrossover, regions} from "../../../src/lib/stats/crossover.js";
import {pairFinding} from "../../../src/lib/report/finding.js";

/** Differences in points, with a band of ± 2.5 points. */
function comparison(inPoints, problems = 200) {
  const difference = inPoints.map((value) => value / 100);
  const k = difference.map((_, i) => i + 1);
  const band = {lower: difference.map((d) => d - 0.025), upper: difference.map((d) => d + 0.025), q: 2};
  const [parent, run] = [difference.map((d) => 0.5 - d), k.map(() => 0.5)];
  return {problems, k, parent, run, difference, band, crossover: findCrossover(k, difference, band)};
}

const say = (...args) => pairFinding(comparison(...args), {parent: "base", run: "rl"});

test.each([
  [[5, 3, 1, -1, -3], 4, "parent", [3, 5], true],
  [[-5, -1, 1, 3], 3, "run", [2, 4], true],
  [[5, 1, -1], 3, "parent", [2, null], false],
  [[1, -1, -3], 2, "parent", [1, 3], false],
  [[1, 5, -1], 3, "parent", [1, null], false],
  [[0, -1, 1], 3, "run", [1, null], false],
  [[1, -3, 3], 2, "parent", [1, 2], true],
  [[5, 4, 3], null, null, [4, null], false],
  [[1, 0, -1e-8], null, null, [1, null], false],
  [[0, 0], null, null, [1, null], false]
])("the crossover of %j", (difference, observed, overtaker, interval, established) => {
  expect(comparison(difference).crossover).toEqual({observed, overtaker, interval, established});
});

test("each k is in one region", () => {
  const {k, band} = comparison([5, 3, 1, -1, -3]);
  expect(regions(k, band)).toEqual([
    {from: 1, to: 2, ahead: "run"},
    {from: 3, to: 4, ahead: null},
    {from: 5, to: 5, ahead: "parent"}
  ]);
});

test("plain curves are compared only where both exist", () => {
  const {k, crossover} = compareCurves(
    {k: [2, 8, 16], pass: [0.2, 0.8, 0.9]},
    {k: [1, 2, 4, 8], pass: [0.3, 0.4, 0.45, 0.5]}
  );
  expect(k).toEqual([2, 4, 8]);
  expect(crossover).toMatchObject({observed: 4, overtaker: "parent", established: false});
});

test.each([
  [
    [5, 3, 1, -1, -3],
    "rl leads at first, and base overtakes it at k = 4; the crossover is established, and the 95% band puts it between k = 3 and 5."
  ],
  [
    [5, 1, -1],
    "rl leads at first, and base overtakes it at k = 3, but the data cannot establish a crossover: the 95% band supports only the lead of rl at k = 1."
  ],
  [
    [1, -1, 1],
    "rl leads at first, and base overtakes it at k = 2, then falls behind again by k = 3, but the data cannot establish a crossover: the 95% band supports neither model's lead."
  ],
  [[-5, -4], "base leads rl at every k from 1 to 2, and the 95% band supports that lead throughout."],
  [[5, 4, 0], "rl leads or ties base at every k from 1 to 3; the 95% band supports the lead only from k = 1 to 2."],
  [[1], "rl leads base by 1.0 points at k = 1, but the 95% band includes zero, so the lead may be chance."],
  [
    [0, 0],
    "rl and base have the same pass@k at every k up to 2; the 95% band allows a difference of up to 2.5 points either way."
  ]
])("the finding on %j", (difference, sentence) => {
  expect(say(difference).sentence).toBe(sentence);
});

test("the notes say when a curve still rises, when problems are few, and when n is 1", () => {
  expect(say([5, 5]).notes).toEqual([]);
  expect(say([5, 1], 30).notes).toEqual([
    "The curve of base is still rising at k = 2, so more samples could change the picture.",
    "The band is wide because there are only 30 problems."
  ]);
  expect(say([5]).notes).toEqual([expect.stringContaining("only k = 1")]);
});
