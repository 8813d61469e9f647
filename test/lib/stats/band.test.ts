import {expect, test} from "vitest";
import {seededRandom, shuffled} from "../../../src/lib/random.js";
import {curveBand, differenceBand} from "../../../src/lib/stats/band.js";
import {compareCounts} from "../../../src/lib/stats/compare.js";
import {eachCurve, meanCurve, sum} from "../../../src/lib/stats/count.js";
import {passCurve} from "../../../src/lib/stats/pass.js";
import {averageCoverage, clusterCoverage, coverage, drawStudy, KS, population} from "./simulation.js";

test.each([
  [30, 1],
  [30, 4],
  [300, 4]
])("with %i problems of hardness %i, the band holds the true difference at every k", (problems, hardness) => {
  const {difference, run} = coverage(problems, hardness, 200);
  // 200 studies measure a coverage of 95% to within about 3 points.
  expect(difference).toBeGreaterThanOrEqual(0.93);
  // One run's values near 100% are skewed, and there its own band holds less often: see docs/statistics.md.
  expect(run).toBeGreaterThanOrEqual(hardness === 1 ? 0.87 : 0.93);
});

test("where problems come in families, the clustered band holds the truth and the plain one does not", () => {
  const {clustered, plain} = clusterCoverage(40, [2, 4, 12], 100);
  expect(clustered).toBeGreaterThanOrEqual(0.92);
  expect(plain).toBeLessThan(0.8);
});

test("the band of an average over unequal benchmarks holds the truth", () => {
  expect(averageCoverage([30, 40, 200], 100)).toBeGreaterThanOrEqual(0.92);
});

test("with one k it is the normal interval, with r₀ = 1 in the sum of squares", () => {
  const values = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.3, 0.7];
  const {lower, upper, q} = curveBand(
    values.map((value) => [value]),
    [1]
  );
  expect(q).toBeCloseTo(1.96, 1);
  expect([lower[0], upper[0]]).toEqual(
    [-1, 1].map((sign) => expect.closeTo(0.5 + sign * q * Math.sqrt(1.08 / 90), 12))
  );
});

test("q is what M + 1 normal multipliers give", () => {
  const random = seededRandom(7);
  const [parent, run] = drawStudy(population(4), 40, random).map((counts) => eachCurve(passCurve, counts, KS));
  const differences = run.map((curve, i) => curve.map((value, at) => value - parent[i][at]));
  const residuals = meanCurve(differences).map((mean, at) => [1, ...differences.map((curve) => curve[at] - mean)]);
  const units = residuals.map((column) => column.map((r) => r / Math.hypot(...column)));
  const largest = Array.from({length: 8000}, () => {
    const e = units[0].map(() => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()));
    return Math.max(...units.map((unit) => Math.abs(sum(unit.map((r, i) => r * e[i])))));
  });
  expect(Math.abs(differenceBand(parent, run, KS).q - largest.sort((a, b) => a - b)[7599])).toBeLessThan(0.08);
});

test("the order of problems does not matter, and swapping the models mirrors the band", () => {
  const [parent, run] = drawStudy(population(4), 60, seededRandom(8));
  const {lower} = compareCounts(parent, run).band;
  const close = lower.map((value) => expect.closeTo(value, 8));
  const reordered = [parent, run].map((counts) => shuffled(counts, seededRandom(9)));
  expect(compareCounts(...reordered).band.lower).toEqual(close);
  const mirrored = compareCounts(run, parent).band.upper;
  expect(Math.max(...mirrored.map((value, i) => Math.abs(value + lower[i])))).toBeLessThan(0.005);
});

test("one problem has no band, and two have one that is cut to the possible values", () => {
  expect(compareCounts([{n: 2, c: 1}], [{n: 2, c: 2}]).band).toBeNull();
  expect(differenceBand([[0], [1]], [[1], [0]], [1])).toMatchObject({lower: [-1], upper: [1]});
  expect(curveBand([[0], [1]], [1])).toMatchObject({lower: [0], upper: [1]});
});
