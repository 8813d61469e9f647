import fc from "fast-check";
import {expect, test} from "vitest";
import {reportedKs} from "../../../src/lib/stats/grid.js";
import {meanPassAll, passAllCurve} from "../../../src/lib/stats/pass-all.js";
import {meanPass, passAtK, passAtRate, passCurve} from "../../../src/lib/stats/pass.js";

const count = fc.integer({min: 1, max: 300}).chain((n) => fc.record({n: fc.constant(n), c: fc.nat(n)}));

test("pass@k rises from c/n to whether any sample is correct, and mirrors pass^k of the wrong samples", () => {
  fc.assert(
    fc.property(count, ({n, c}) => {
      const ks = reportedKs(n);
      const [pass, allWrong] = [passCurve(n, c, ks), passAllCurve(n, n - c, ks)];
      expect([pass[0], pass.at(-1)]).toEqual([c / n, c > 0 ? 1 : 0]);
      expect(pass).toEqual(pass.toSorted((a, b) => a - b));
      expect(Math.max(...pass.map((value, i) => Math.abs(value + allWrong[i] - 1)))).toBeLessThan(1e-12);
    }),
    {seed: 1}
  );
});

test("the estimator is unbiased: its mean over c is 1 − (1 − p)ᵏ", () => {
  const [n, k, p] = [12, 5, 0.2];
  let [chance, mean] = [(1 - p) ** n, 0];
  for (let c = 0; c <= n; chance *= ((n - c) / ++c) * (p / (1 - p))) mean += chance * passAtK(n, c, k);
  expect(mean).toBeCloseTo(passAtRate(p, k), 12);
});

test("a benchmark's figure is the plain mean, whatever each problem's n", () => {
  const counts = [
    {n: 2, c: 1},
    {n: 4, c: 4}
  ];
  expect(meanPass(counts, [1, 2])).toEqual([0.75, 1]);
  expect(meanPassAll(counts, [1, 2])).toEqual([0.75, 0.5]);
});

test("there is no estimate for k above n, or c above n", () => {
  expect(() => passAtK(4, 1, 5)).toThrow(RangeError);
  expect(() => passCurve(4, 5, [1])).toThrow(RangeError);
});

test("a known rate keeps its digits when tiny, and its ends are exact", () => {
  expect(passAtRate(1e-20, 100) / 1e-18).toBeCloseTo(1, 12);
  expect([passAtRate(0, 5), passAtRate(1, 5), passAtRate(1, 0)]).toEqual([0, 1, 0]);
});
