import {expect, test} from "vitest";
import {bestCurve, rankByScore} from "../../../src/lib/stats/best.js";
import {sum} from "../../../src/lib/stats/count.js";
import {passCurve} from "../../../src/lib/stats/pass.js";

const KS = [1, 2, 3, 4, 5, 6, 7];
const verdicts = [true, false, false, true, false, true, false];
const curveOf = (scores) => bestCurve(rankByScore(scores.map((score, i) => ({score, correct: verdicts[i]}))), KS);
const close = (values) => values.map((value) => expect.closeTo(value, 12));

test("it is the mean over every subset, with ties shared, also among samples with no score", () => {
  const scores = [0.2, 0.9, 0.2, -Infinity, -Infinity, 0.9, 0.5];
  const subsets = Array.from({length: 128}, (_, bits) => [...scores.keys()].filter((i) => (bits >> i) & 1));
  const picked = (subset) => {
    const top = subset.filter((i) => subset.every((j) => scores[i] >= scores[j]));
    return top.filter((i) => verdicts[i]).length / top.length;
  };
  const listed = KS.map((k) => subsets.filter(({length}) => length === k).map(picked));
  expect(curveOf(scores)).toEqual(close(listed.map((each) => sum(each) / each.length)));
});

test("a perfect score gives pass@k, and a constant one pass@1", () => {
  expect(curveOf(verdicts.map(Number))).toEqual(close(passCurve(7, 3, KS)));
  expect(curveOf(verdicts.map(() => 1))).toEqual(close(KS.map(() => 3 / 7)));
});
