import {expect, test} from "vitest";
import {compareCounts} from "../../../src/lib/stats/compare.js";
import {agreeing, compareSeeds, spreadOf} from "../../../src/lib/stats/seeds.js";
import {seedCoverage} from "./seed-simulation.js";

const counts = (n, ...cs) => cs.map((c) => ({n, c}));

test("the spread is the sample standard deviation, and one seed has none", () => {
  expect(spreadOf([1, 2, 6])).toEqual({mean: 3, sd: Math.sqrt(7)});
  expect(spreadOf([0.5])).toEqual({mean: 0.5, sd: null});
});

test("a seed agrees if it has the sign of the mean, which need not be that of most", () => {
  expect(agreeing([0.3, -0.1, -0.1])).toBe(1);
  expect(agreeing([-0.3, -0.1, 0])).toBe(2);
});

test("seeds are averaged: pooled, two that each solve one problem would solve both", () => {
  const {run, k, difference, agreeing} = compareSeeds([
    {parent: counts(4, 1, 1), seeds: [counts(2, 2, 0), counts(4, 0, 4)]}
  ]);
  expect({k, run, difference, agreeing}).toEqual({k: [1, 2], run: [0.5, 0.5], difference: [0.25, 0], agreeing: [2, 2]});
});

test("one seed gives the band of a pair, and groups reach the band", () => {
  const [parent, run] = [counts(4, 1, 0, 2, 3, 1, 1), counts(4, 4, 0, 3, 1, 2, 2)];
  expect(compareSeeds([{parent, seeds: [run]}]).band).toEqual(compareCounts(parent, run).band);
  expect(compareSeeds([{parent, seeds: [run], clusters: [0, 0, 0, 0, 0, 0]}]).band).toBeNull();
});

test("the band holds the seeds' true mean difference at every k", () => {
  // 150 studies measure a coverage of 95% to within about 4 points.
  expect(seedCoverage(100, 3, 150)).toBeGreaterThanOrEqual(0.93);
});
