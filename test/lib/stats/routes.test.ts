import {expect, test} from "vitest";
import {baselineShare, distinctAt, unseenShare} from "../../../src/lib/stats/routes.js";

test("a route that one of the parent's n samples takes is missed once in n", () => {
  // Of the run's 10 correct samples, 5 are on a common route, 3 on a lone one and 2 on a new one.
  expect(unseenShare(4, [2, 1, 0], [5, 3, 2])).toBeCloseTo((3 / 4 + 2) / 10, 12);
});

test("the baseline is the share of the parent's correct samples that are alone on their route", () => {
  expect(baselineShare([6, 1, 1])).toBe(0.25);
});

test("of the six pairs from samples on routes a, a, b and a wrong one, two hold both routes", () => {
  expect(distinctAt(4, [2, 1], 2)).toBeCloseTo((2 * 2 + 4 * 1) / 6, 12);
  expect(distinctAt(4, [2, 1], 4)).toBe(2);
});
