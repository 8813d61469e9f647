import {expect, test} from "vitest";
import {seededRandom} from "../../../src/lib/random.js";
import {lossesAlong, lossesK, storyOf} from "../../../src/lib/stats/forgetting.js";
import {gainByAccuracy} from "../../../src/lib/stats/gain.js";

const counts = (n, ...cs) => cs.map((c) => ({n, c}));
const draw = (rates, n, random) =>
  rates.map((rate) => ({n, c: Array.from({length: n}).filter(() => random() < rate).length}));

test.each([
  ["1010", "lost", 3],
  ["0101", "learnt", 1],
  ["0100", "passing", 2],
  ["1001", "kept", null],
  ["0000", "never", null]
])("a problem solved at %s is %s", (solved, fate, turn) => {
  expect(storyOf(counts(4, ...Array.from(solved, Number)))).toEqual({fate, turn});
});

test("losses at k = 1 are those on paper", () => {
  const path = [counts(2, 1, 0), counts(1, 0, 1), counts(1, 0, 0)];
  expect(lossesK(path)).toBe(1);
  expect(lossesAlong(path, 1)).toMatchObject([
    {lost: 0.5, gained: 1, byChance: 0.5, forgotten: 0.5},
    {lost: 0.5, gained: 0, byChance: 0.5, forgotten: 1.5, forgottenByChance: 1}
  ]);
  expect(lossesAlong([[{n: 2, c: 2, maxK: 8}], counts(4, 0)], 4)).toMatchObject([{lost: 1, forgottenByChance: null}]);
});

test("a model that never changes loses what chance does, whatever each checkpoint's n", () => {
  const random = seededRandom(3);
  const rates = Array.from({length: 6000}, () => random() ** 4);
  const path = [32, 8, 8, 8, 32].map((n) => draw(rates, n, random));
  const losses = lossesAlong(path, lossesK(path));
  for (const {lost, gained, byChance, forgotten, forgottenByChance} of losses) {
    for (const ratio of [lost / byChance, gained / byChance, forgotten / forgottenByChance])
      expect(Math.abs(ratio - 1)).toBeLessThan(0.08);
  }
  expect(losses[3].forgotten).toBeGreaterThan(1.8 * losses[3].lost);
});

test("nor does it gain at any accuracy, and each interval says so 95% of the time", () => {
  const random = seededRandom(4);
  const bins = Array.from({length: 60}, () => {
    const rates = Array.from({length: 200}, random);
    return gainByAccuracy(draw(rates, 8, random), draw(rates, 8, random));
  }).flat();
  // Sorted and compared by the same 8 samples, the problems never solved would seem to gain 10 points.
  const never = bins.filter(({bin}) => bin === 0);
  expect(Math.abs(never.reduce((total, {gain}) => total + gain, 0) / never.length)).toBeLessThan(0.01);
  expect(bins.filter(({lower, upper}) => lower <= 0 && upper >= 0).length / bins.length).toBeGreaterThan(0.93);
});

test("a gain is the run's accuracy less that of the parent's other half", () => {
  expect(gainByAccuracy(counts(2, 0, 1, 2), counts(4, 1, 4, 4))).toMatchObject([
    {bin: 0, problems: 1.5, parent: 1 / 3, run: 0.5},
    {bin: 5, problems: 1.5, parent: 2 / 3, run: 1}
  ]);
});
