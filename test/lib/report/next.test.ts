import {expect, test} from "vitest";
import {seededRandom} from "../../../src/lib/random.js";
import {pairingsOf} from "../../../src/lib/report/average.js";
import {compareRuns} from "../../../src/lib/report/clusters.js";
import {whatNext} from "../../../src/lib/report/next.js";
import {adviceWords, costWords, forecastWords, purchaseTable} from "../../../src/lib/report/next-words.js";
import {betaPass, fitBeta} from "../../../src/lib/stats/beyond.js";
import {samplingVariance} from "../../../src/lib/stats/narrowing.js";
import {stoppedRun} from "../../support/stopped-run.js";
import {benchmarkSummary, runSummary} from "../stats/summaries.js";

const times = (length, make) => Array.from({length}, (_, i) => make(i));
const pair = (n, base, rl, more) =>
  benchmarkSummary([runSummary("base", n, base, more), runSummary("rl", n, rl, more)]);
const nextOf = (...summaries) => whatNext(pairingsOf(summaries, "rl", "base"));

test("counts that are spread evenly fit the uniform prior, whose pass@k is k / (k + 1)", () => {
  const fit = fitBeta(times(9, (c) => ({n: 8, c})));
  expect(fit).toEqual({alpha: expect.closeTo(1, 3), beta: expect.closeTo(1, 3)});
  expect(betaPass(fit, [1, 3, 64])).toEqual([1 / 2, 3 / 4, 64 / 65].map((value) => expect.closeTo(value, 3)));
});

test("counts that are all alike, or all or nothing, have a forecast too", () => {
  const at64 = (cs) => betaPass(fitBeta(cs.map((c) => ({n: 8, c}))), [64])[0];
  expect(
    [
      [0, 0],
      [8, 8],
      [0, 8],
      [1, 1]
    ].map(at64)
  ).toEqual([0, 1, 0.5, 1 - (7 / 8) ** 64].map((value) => expect.closeTo(value, 2)));
});

test("for a known rate, the luck is p(1 − p)/n at k = 1, and that of one coin at k = n", () => {
  const quarter = {alpha: 1e9, beta: 3e9};
  expect(samplingVariance(quarter, {n: 8, c: 2}, 8, 1)).toBeCloseTo(0.1875 / 8, 8);
  expect(samplingVariance(quarter, {n: 8, c: 2}, 4, 4)).toBeCloseTo(0.75 ** 4 * (1 - 0.75 ** 4), 8);
});

test("the widths that it foretells are about those that the purchase then gives", () => {
  const random = seededRandom(5);
  const rates = times(3000, () => random() ** 4);
  const draw = (n) =>
    [1, 0.8].map((power) => rates.map((p) => times(n, () => random() < p ** power).filter(Boolean).length));
  const half = (n, counts, k) => {
    const summary = pair(n, ...counts);
    const {band} = compareRuns(summary, ...summary.runs);
    return (band.upper[k - 1] - band.lower[k - 1]) / 2;
  };
  const first = (counts) => counts.map((each) => each.slice(0, 1500));
  const [some, more] = [draw(16), draw(32)];
  const {halfWidths} = nextOf(pair(16, ...first(some)));
  expect(halfWidths.map(({k}) => k)).toEqual([1, 16]);
  for (const {k, now, moreProblems, moreSamples} of halfWidths) {
    expect(now).toBeCloseTo(half(16, first(some), k), 12);
    expect(Math.abs(moreProblems / half(16, some, k) - 1)).toBeLessThan(0.08);
    expect(Math.abs(moreSamples / half(32, first(more), k) - 1)).toBeLessThan(0.08);
  }
  expect(halfWidths[1].moreSamples).toBeLessThan(0.85 * halfWidths[1].now);
});

test("the cost is of both runs, in samples where tokens are unknown", () => {
  const next = nextOf(pair(4, [1, 2, 0], [4, 4, 0], {tokens: [400, 800, 1200]}));
  expect(next.cost).toMatchObject({moreProblems: {samples: 24, tokens: 4800}, forecast: {tokens: 7 * 4800}});
  expect(purchaseTable(nextOf(pair(4, [1, 2], [4, 4]))).at(-1)).toEqual([
    "Further cost",
    "–",
    "16 samples",
    "16 samples"
  ]);
  expect(costWords({samples: 1, tokens: 1_349_000})).toBe("1.3 million tokens");
});

test("where sampling stops early, a settled problem buys no more samples, and its last sample counts in the fit", () => {
  const summary = benchmarkSummary([stoppedRun("rl", ["111", "01001", "00000000"], {correct: 2, atLeast: 3, n: 8})]);
  const {n, cost, forecast} = whatNext(pairingsOf([summary], "rl"));
  expect([n, cost.moreProblems.samples, cost.moreSamples.samples]).toEqual([8, 16, 8]);
  expect(forecast.run).toEqual(
    betaPass(
      fitBeta([
        {n: 3, c: 3},
        {n: 5, c: 2},
        {n: 8, c: 0}
      ]),
      forecast.k
    )
  );
});

test("one sample has no forecast, one problem no widths, and an average names its widest benchmark", () => {
  expect(nextOf(pair(1, [0, 1], [1, 1])).forecast).toBeNull();
  expect(adviceWords(nextOf(pair(4, [1], [2])))[1]).toMatch(/too few for a band/);
  const large = {
    ...pair(
      4,
      times(50, (i) => i % 4),
      times(50, (i) => i % 5)
    ),
    name: "large"
  };
  expect(nextOf(large, pair(4, [1, 0, 2], [0, 4, 4])).widest.benchmark).toBe("quiz");
});

test("a fit that misses the measured curve gives no figure", () => {
  const words = (base, rl) => forecastWords(nextOf(pair(16, base, rl)), {parent: "base", run: "rl"});
  const even = times(17, (c) => c);
  expect(words(even, even)).toBe("A rough forecast for k = 128 puts rl near 99%, and base near 99%");
  // Three problems in ten are lost outright, and the rest are usually solved.
  expect(
    words(
      even,
      times(17, (i) => (i < 5 ? 0 : 12))
    )
  ).toMatch(/^Do not go by a forecast here/);
});
