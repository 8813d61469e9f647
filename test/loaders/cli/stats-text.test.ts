import {expect, test} from "vitest";
import {statsText} from "../../../loaders/cli/stats-text.js";
import {studyStats} from "../../../src/lib/report/stats.js";
import {benchmarkSummary, PAIR, runSummary} from "../../lib/stats/summaries.js";

test("the text has each run's table, the verdict, and each warning once", () => {
  const base = runSummary("base", 2, [1, 1, 1], {maj: [0.5, 0.75], blank: [1, 0, 0]});
  const text = statsText(studyStats(PAIR, [benchmarkSummary([base, runSummary("rl", 2, [2, 2, 0])])]));
  expect(text).toMatch(/pass@k +50.0% +100.0%\n +maj@k +50.0% +75.0%/);
  expect(text).toContain("base overtakes it at k = 2");
  expect(text).toContain("Solved: both 2, only base 1, only rl 0, neither 0.");
  expect(text.match(/maj@k/g)).toHaveLength(1);
  expect(text.match(/Warning: 16.7%/g)).toHaveLength(1);
});

test("an id cannot send control codes to the terminal", () => {
  const summary = benchmarkSummary([runSummary("base", 1, [1])], {unreadableGolds: ["\u001b[2Jx"]});
  expect(statsText(studyStats(PAIR, [summary]))).toContain("gold of:  [2Jx.");
});

test("an empty study says how to fill it", () => {
  expect(statsText({runs: [], comparisons: [], averages: []})).toContain("passk add");
});
