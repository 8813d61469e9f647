import {expect, test} from "vitest";
import {doublings, interpolate, logSpaced, reportedKs, voteGrid} from "../../../src/lib/stats/grid.js";

test("every k is reported up to 2,048, and a logarithmic grid with n above", () => {
  expect(reportedKs(3)).toEqual([1, 2, 3]);
  expect(reportedKs(2048)).toHaveLength(2048);
  expect(reportedKs(100_000).length).toBeLessThan(1500);
  expect(reportedKs(100_000)).toEqual(expect.arrayContaining([1, 127, 1000, 1024, 65_536, 90_000, 100_000]));
});

test.each([1, 2, 128, 129, 256, 257, 300, 2049, 100_000])("both grids run from 1 to %i without repeats", (n) => {
  for (const ks of [reportedKs(n), voteGrid(n)]) {
    expect([ks[0], ks.at(-1)]).toEqual([1, n]);
    expect(ks.slice(1).every((k, i) => k > ks[i])).toBe(true);
  }
});

test("positions are found on a log scale", () => {
  expect(logSpaced(reportedKs(100), 3)).toEqual([0, 9, 99]);
  expect(doublings(reportedKs(6))).toEqual([0, 1, 3, 5]);
});

test("a curve is read between its points, and never beyond them", () => {
  expect(interpolate([1, 5], [0, 1], [1, 2, 5])).toEqual([0, 0.25, 1]);
  expect(() => interpolate([1, 5], [0, 1], [6])).toThrow(RangeError);
});
