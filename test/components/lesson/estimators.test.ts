import {expect, it} from "vitest";
import {experimentOf, longRun} from "../../../src/components/lesson/model/estimators.js";

const near = (mean, spread) => ({mean: expect.closeTo(mean, 9), spread: expect.closeTo(spread, 9)});

it("gives the bias and spread that two coin tosses give on paper", () => {
  // The truth is 3/4. The shortcut says 0, 3/4 or 1, with chances 1/4, 1/2 and 1/4.
  const allOrNothing = near(3 / 4, Math.sqrt(3) / 4);
  expect(longRun({rate: 0.5, n: 2, k: 2})).toEqual([allOrNothing, near(5 / 8, 3 / 8), allOrNothing]);
});

it("bears out the page's claims at every setting that it offers", () => {
  for (const rate of [0.02, 0.15, 0.5]) {
    for (const k of [2, 4, 8]) {
      const truth = 1 - (1 - rate) ** k;
      let before = Infinity;
      for (const n of [8, 12, 16, 64, 256]) {
        const [first, shortcut, full] = longRun({rate, n, k});
        expect([first.mean, full.mean]).toEqual([expect.closeTo(truth, 9), expect.closeTo(truth, 9)]);
        expect(shortcut.mean).toBeLessThan(truth);
        expect(full.spread).toBeLessThan(before);
        before = full.spread;
      }
    }
  }
});

it("runs experiments that average to the long run", () => {
  const setup = {rate: 0.15, n: 16, k: 8};
  const runs = Array.from({length: 4000}, (_, i) => experimentOf(setup, i).estimates);
  longRun(setup).forEach(({mean, spread}, i) => {
    const seen = runs.reduce((sum, estimates) => sum + estimates[i], 0) / runs.length;
    expect(Math.abs(seen - mean)).toBeLessThan((3.5 * spread) / Math.sqrt(runs.length));
  });
});
