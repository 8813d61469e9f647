import {expect, test} from "vitest";
import {intervalAt} from "../../../src/lib/report/one-k.js";
import {pairingsOf} from "../../../src/lib/report/average.js";
import {pairedInterval} from "../../../src/lib/stats/one-k.js";
import {studentQuantile} from "../../../src/lib/stats/student.js";
import {intervalCoverage} from "./simulation.js";
import {benchmarkSummary, runSummary} from "./summaries.js";

const stratum = (differences, clusters) => ({run: differences.map((value) => [value]), clusters});
const at = (k, base, rl) =>
  intervalAt(pairingsOf([benchmarkSummary([runSummary("base", 4, base), runSummary("rl", 4, rl)])], "rl", "base"), k);

test("Student's quantiles are those of the tables", () => {
  expect([1, 2, 3, 10, 29, 1000].map(studentQuantile)).toEqual(
    [12.706, 4.303, 3.182, 2.228, 2.045, 1.962].map((value) => expect.closeTo(value, 3))
  );
});

test("it is mean ± t·sd/√M, and with clusters the same over the groups' means", () => {
  const half = (3.182446 * Math.sqrt(0.05 / 3)) / 2;
  const expected = {lower: expect.closeTo(0.25 - half, 6), upper: expect.closeTo(0.25 + half, 6)};
  expect(pairedInterval([stratum([0.1, 0.2, 0.3, 0.4])])).toMatchObject(expected);
  expect(pairedInterval([stratum([0, 0.2, 0.2, 0.2, 0.1, 0.5, 0.4, 0.4], [0, 0, 1, 1, 2, 2, 3, 3])])).toMatchObject(
    expected
  );
  expect(pairedInterval([stratum([0.1, 0.2], [0, 0])])).toBeNull();
});

test("an average of two like benchmarks has half the variance, and twice the degrees of freedom", () => {
  const one = stratum([0.1, 0.2, 0.3, 0.4]);
  expect(pairedInterval([one, one]).upper).toBeCloseTo(0.25 + 2.446912 * Math.sqrt(0.05 / 3 / 4 / 2), 6);
});

test("it warns where a few problems carry it, or none", () => {
  const base = Array(40).fill(1);
  expect(at(4, base, [0, 0, ...base.slice(2)]).warning).toMatch(/rests on only about 2 problems/);
  expect(at(4, base, base).warning).toMatch(/width of zero means nothing/);
  expect(
    at(
      1,
      base,
      base.map((_, i) => i % 3)
    ).warning
  ).toBeNull();
  expect(() => at(5, base, base)).toThrow(/no interval at k = 5.*from 1 to 4/s);
});

test("it holds the truth at k = 1, and at large k seldom misses without its warning", () => {
  expect(intervalCoverage(30, 1, 400).held).toBeGreaterThanOrEqual(0.92);
  expect(intervalCoverage(30, 32, 400).missedUnwarned).toBeLessThanOrEqual(0.06);
});
