// @vitest-environment jsdom
import {expect, test} from "vitest";
import {plainAnswer} from "../../../../src/components/pages/report/opening.js";

/** At k = 1 and k = 2, a lead of the run (1), of its parent (−1), or of neither that the band supports (0). */
const answer = (leads) =>
  plainAnswer({k: [1, 2], band: {lower: leads.map((lead) => lead - 0.5), upper: leads.map((lead) => lead + 0.5)}});

test.each([
  [[1, 1], "solves more problems"],
  [[-1, 1], "solves more problems"],
  [[1, -1], "Sooner, but not more"],
  [[0, -1], "Not here"],
  [[1, 0], "finds solutions sooner. Whether it solves more problems or fewer in 2 attempts, this study cannot tell"],
  [[-1, 0], "This study cannot tell"]
])("the answer to leads of %j claims no more than the band supports", (leads, words) => {
  expect(answer(leads)).toContain(words);
});
