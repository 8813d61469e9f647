import {expect, test} from "vitest";
import {coverAt, coverCurve} from "../../../src/lib/stats/cover.js";
import {curveEfficiencyGap, samplingEfficiencyGap} from "../../../src/lib/stats/efficiency-gap.js";
import {answerEntropy} from "../../../src/lib/stats/entropy.js";
import {meanTokens, passAtCost} from "../../../src/lib/stats/equal-cost.js";
import {guessAtK, meanGuess} from "../../../src/lib/stats/guessing.js";
import {ACCURACY_BINS, accuracyBin, accuracyHistogram} from "../../../src/lib/stats/histogram.js";
import {signTest} from "../../../src/lib/stats/sign-test.js";
import {expectedSolved, halvesSolved, solvedSets, unseenRateBound} from "../../../src/lib/stats/solved.js";
import {listed, percent, points, signedPoints, whole} from "../../../src/lib/text/words.js";

const of = (n, ...cs) => cs.map((c) => ({n, c}));

test("solved sets", () => {
  expect(solvedSets(of(4, 1, 2, 1, 0, 0), of(4, 4, 0, 0, 3, 0))).toEqual({
    both: 1,
    parentOnly: 2,
    runOnly: 1,
    neither: 1
  });
});

test("at equal k, a larger budget loses its edge", () => {
  expect(expectedSolved(of(8, 1), of(2, 0), 2)).toEqual({both: 0, parentOnly: 0.25, runOnly: 0, neither: 0.75});
});

test("two correct samples of four fall in different halves in four of six splits", () => {
  const [sixth, none] = [expect.closeTo(1 / 6, 12), expect.closeTo(0, 12)];
  expect(halvesSolved(of(4, 2))).toEqual({
    k: 2,
    both: expect.closeTo(4 / 6, 12),
    parentOnly: sixth,
    runOnly: sixth,
    neither: none
  });
  expect(halvesSolved(of(1, 1))).toBeNull();
});

test("none of n means a rate below about 3/n", () => {
  expect(unseenRateBound(1000) * 1000).toBeCloseTo(3, 1);
});

test("ΔSE takes the parent at 256, or at its n if that is smaller", () => {
  expect(samplingEfficiencyGap(of(512, 1), of(8, 1))).toEqual({k: 256, gap: expect.closeTo(0.375, 12)});
  expect(samplingEfficiencyGap(of(4, 1), of(4, 3))).toEqual({k: 4, gap: 0.25});
  expect(curveEfficiencyGap({k: [1, 248, 512], pass: [0.1, 0.75, 0.9]}, 0.25)).toEqual({k: 248, gap: 0.5});
});

test("a bin holds its upper edge, and 0 and 1 have their own", () => {
  const bins = of(100, 0, 1, 10, 11, 30, 70, 90, 91, 100).map((count) => ACCURACY_BINS[accuracyBin(count)]);
  expect(bins.join(" ")).toBe("0 (0, 0.1] (0, 0.1] (0.1, 0.2] (0.2, 0.3] (0.6, 0.7] (0.8, 0.9] (0.9, 1) 1");
  expect(accuracyHistogram(of(2, 0, 1, 1, 2))).toEqual([1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 1]);
});

test("Cover@τ counts a problem at exactly τ", () => {
  expect(coverAt(of(10, 0, 2, 3, 10), 0.1 + 0.2)).toBe(0.5);
  expect(coverCurve(of(4, 0, 1, 1, 2)).map(({tau, cover}) => [tau, cover])).toEqual([
    [0.25, 0.75],
    [0.5, 0.25],
    [1, 0]
  ]);
});

test("a budget buys whole samples, and no more than there are", () => {
  expect(meanTokens({n: [2, 0, 4], tokens: [200, 0, 1200]}, [0, 2])).toBe(200);
  expect([100, 599, 1000].map((budget) => passAtCost(of(4, 1), 200, budget))).toEqual([null, {k: 2, pass: 0.5}, null]);
});

test("guessing", () => {
  expect(percent(guessAtK(1000, 1024))).toBe("64.1%");
  expect(meanGuess([2, 0], [1, 2])).toEqual([expect.closeTo(0.25, 12), expect.closeTo(0.375, 12)]);
});

test("answer entropy leaves out samples with no answer", () => {
  expect(answerEntropy({n: 9, c: 2, wrong: [2]})).toBeCloseTo(Math.LN2, 12);
  expect([answerEntropy({c: 5, wrong: []}), answerEntropy({c: 0, wrong: []})]).toEqual([0, 0]);
});

test("the sign test", () => {
  expect([signTest(4, 0), signTest(1, 5), signTest(3, 3), signTest(0, 0)]).toEqual(
    [0.125, 14 / 64, 1, 1].map((p) => expect.closeTo(p, 12))
  );
});

test("rounding never turns something into nothing", () => {
  expect([0, 1e-4, 0.9999, 1].map((value) => percent(value))).toEqual(["0.0%", "<0.1%", ">99.9%", "100.0%"]);
  expect([points(-1e-4), signedPoints(-0.032), whole(1234567)]).toEqual(["under 0.1 points", "−3.2", "1,234,567"]);
  expect([listed(["a"]), listed(["a", "b", "c"]), listed(["a", "b", "c", "d"], 3)]).toEqual([
    "a",
    "a, b and c",
    "a, b and 2 more"
  ]);
});
