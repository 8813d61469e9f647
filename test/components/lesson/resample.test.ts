import {expect, it} from "vitest";
import {agrees, poolOf, resample} from "../../../src/components/lesson/model/resample.js";
import {simulatedPair} from "../../../src/components/lesson/model/simulated.js";
import {compareCounts} from "../../../src/lib/stats/compare.js";

const counts = (...cs) => cs.map((c) => ({n: 4, c}));

it("draws whole problems, with replacement", () => {
  // One problem is sharpened and one lost, so two draws lead by 1/2, 1/8 or −1/4 at k = 1.
  const pool = poolOf(counts(2, 1), counts(4, 0));
  expect(pool.whole).toMatchObject({leader: "run", crossover: 2});
  const leads = Array.from({length: 40}, (_, i) => resample(pool, 2, i).difference[0]);
  expect(new Set(leads)).toEqual(new Set([1 / 2, 1 / 8, -1 / 4]));
});

it("keeps the report's crossover on its coarser grid, and agrees with it more as benchmarks grow", () => {
  const {parent, run} = simulatedPair();
  const pool = poolOf(parent, run);
  expect(pool.ks.length).toBeLessThan(42);
  expect(pool.whole.crossover).toBeGreaterThan(4);
  expect(pool.whole.crossover).toBe(compareCounts(parent, run, {band: false}).crossover.observed);
  const agreeing = (size) => [...Array(50).keys()].filter((i) => agrees(resample(pool, size, i), pool.whole, 2)).length;
  expect(agreeing(10)).toBeLessThan(35);
  expect(agreeing(1000)).toBeGreaterThan(45);
});

it("agrees only on the same leader and a near crossover, or none in both", () => {
  const story = (crossover, leader = "run") => ({crossover, leader});
  const others = [story(4), story(16), story(3), story(17), story(null), story(8, "parent")];
  expect(others.map((other) => agrees(other, story(8), 2))).toEqual([true, true, false, false, false, false]);
  expect(agrees(story(null), story(null), 2)).toBe(true);
});
