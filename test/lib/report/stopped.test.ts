import {expect, test} from "vitest";
import type {Label} from "../../../src/lib/labels/label.js";
import {indexLabels} from "../../../src/lib/labels/log.js";
import {findOverruling} from "../../../src/lib/report/overrulings.js";
import {allSamples, countsOf, firstSamples} from "../../../src/lib/report/rows.js";
import type {StoredSummary} from "../../../src/lib/report/schema.js";
import {summaryUnder} from "../../../src/lib/report/summary.js";
import {runWarnings} from "../../../src/lib/report/warnings.js";
import {meanTokens} from "../../../src/lib/stats/equal-cost.js";
import {samplesWith, stoppedRun} from "../../support/stopped-run.js";

const RULE = {correct: 2, atLeast: 3, n: 8};
const OUTCOMES = ["111", "0100011", "00000100"];
const ROWS = [0, 1, 2];

function stored(outcomes = OUTCOMES): StoredSummary {
  const about = {name: "b", kind: "math" as const, grading: {}, choices: [0, 0, 0], unreadableGolds: []};
  return {...about, problems: ["easy", "middling", "hard"], runs: [stoppedRun("base", outcomes, RULE)]};
}

test("a stopped run has counts for pass@k, first samples for shares, and all samples to read", () => {
  const summary = summaryUnder(stored(), "standing");
  const [run] = summary.runs;
  expect(countsOf(run, ROWS)).toEqual([
    {n: 3, c: 3, maxK: 8},
    {n: 5, c: 1, maxK: 8},
    {n: 8, c: 1, maxK: 8}
  ]);
  expect(countsOf(firstSamples(run), ROWS)).toEqual([3, 1, 0].map((c) => ({n: 3, c})));
  expect(run.blank).toEqual([0, 2, 3]);
  expect(meanTokens(run, ROWS)).toBeCloseTo(140 / 9);
  expect(allSamples(run)).toEqual({n: [3, 7, 8], c: [3, 3, 1]});
  expect(runWarnings(summary, run)).toEqual(["55.6% of the samples of base have no answer, and count as wrong."]);
});

test("a problem that regrading has unsettled limits k, and a warning says what to do", () => {
  const summary = summaryUnder(stored(["100", ...OUTCOMES.slice(1)]), "standing");
  expect(runWarnings(summary, summary.runs[0])[0]).toBe(
    "k stops at 3, not 8: base stops sampling early, and has too few samples to settle 1 problem (easy). passk sample draws what is missing."
  );
});

test("an overruling moves the point at which a problem is settled", () => {
  const where = {benchmark: "b", run: "base", problem: "middling"};
  const label = {...where, trace: "t5", correct: false, reviewer: {name: "a", kind: "person"}} as unknown as Label;
  const overruling = findOverruling(where, samplesWith(OUTCOMES[1]), stored().runs[0], indexLabels([label]));
  const [run] = summaryUnder(stored(), "reviewed", overruling ? [overruling] : []).runs;
  expect(countsOf(run, [1])).toEqual([{n: 6, c: 1, maxK: 8}]);
  expect(allSamples(run).c).toEqual([3, 2, 1]);
});
