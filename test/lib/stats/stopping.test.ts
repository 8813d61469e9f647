import {readFileSync} from "node:fs";
import {range} from "d3-array";
import {expect, test} from "vitest";
import type {StopRule} from "../../../src/lib/model/study.js";
import {meanPass, passAtRate, passOf} from "../../../src/lib/stats/pass.js";
import {halvesSolved} from "../../../src/lib/stats/solved.js";
import {settledAt, stoppedCount} from "../../../src/lib/stats/stopping.js";

type Vector = Record<"least" | "correct" | "used" | "n" | "c", number> & {
  outcomes: string;
  k: number[];
  pass: number[];
};
const vectors: Vector[] = JSON.parse(readFileSync(new URL("../../vectors/stopping.json", import.meta.url), "utf8"));

/** The mean of an estimate over every way in which n samples can turn out. */
function expected(n: number, rate: number, estimate: (outcomes: boolean[]) => number): number {
  return range(2 ** n).reduce((total, bits) => {
    const outcomes = range(n).map((i) => Boolean((bits >> i) & 1));
    return total + outcomes.reduce((chance, right) => chance * (right ? rate : 1 - rate), estimate(outcomes));
  }, 0);
}

function drawnUnder(rule: StopRule, outcomes: boolean[]): boolean[] {
  return outcomes.slice(0, settledAt(outcomes, rule) ?? rule.n);
}

test.each(vectors)("$used samples count as $c of $n", ({outcomes, least, correct, used, n, c, k, pass}) => {
  const [all, rule] = [Array.from(outcomes, (digit) => digit === "1"), {correct, atLeast: least, n: 64}];
  expect(drawnUnder(rule, all)).toHaveLength(used);
  for (const given of [all, all.slice(0, used)]) expect(stoppedCount(given, rule)).toEqual({n, c, maxK: 64});
  expect(meanPass([stoppedCount(all, rule)], k)).toEqual(pass.map((value) => expect.closeTo(value, 12)));
});

test.each([
  {correct: 2, atLeast: 1, n: 9},
  {correct: 2, atLeast: 4, n: 9},
  {correct: 3, atLeast: 3, n: 9},
  {correct: 4, atLeast: 2, n: 9}
])("pass@k is unbiased at every k, with $correct correct of at least $atLeast", (rule) => {
  for (const rate of [0.1, 0.5, 0.9]) {
    const count = (outcomes: boolean[]) => stoppedCount(drawnUnder(rule, outcomes), rule);
    for (const k of range(1, rule.n + 1))
      expect(expected(rule.n, rate, (outcomes) => passOf(count(outcomes), k))).toBeCloseTo(passAtRate(rate, k), 12);
    const half = passAtRate(rate, 4);
    const noise = expected(rule.n, rate, (outcomes) => halvesSolved([count(outcomes)])?.runOnly ?? NaN);
    expect(noise).toBeCloseTo(half * (1 - half), 12);
  }
});

test("samples that were drawn under a looser rule stay unbiased as far as k goes", () => {
  const [loose, strict] = [
    {correct: 2, atLeast: 3, n: 9},
    {correct: 4, atLeast: 3, n: 16}
  ];
  const estimate = (outcomes: boolean[]) => passOf(stoppedCount(drawnUnder(loose, outcomes), strict), 3);
  expect(expected(9, 0.3, estimate)).toBeCloseTo(passAtRate(0.3, 3), 12);
});

test("an open problem of an unfinished run counts all its samples, and answers for no more", () => {
  const count = stoppedCount([false, false, false, true], {correct: 2, atLeast: 2, n: 9}, 4);
  expect(count).toEqual({n: 4, c: 1, maxK: 4});
  expect(() => passOf(count, 5)).toThrow("Cannot draw 5 of 4");
});
