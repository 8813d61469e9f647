import {expect, test} from "vitest";
import {clusterBy} from "../../../src/lib/report/clusters.js";
import {studyStats} from "../../../src/lib/report/stats.js";
import {compare} from "../../../src/lib/stats/public.js";
import {benchmarkSummary, PAIR, runSummary} from "../stats/summaries.js";

const problems = (...columns) => columns.map((each, i) => ({id: `p${i}`, columns: each}));
const [before, after] = [
  [1, 2, 0, 3, 1, 2],
  [4, 4, 1, 3, 0, 4]
];
const stats = (runs, groups) =>
  studyStats(PAIR, [
    benchmarkSummary(
      runs.map((c, i) => runSummary(PAIR[i].name, 4, c)),
      groups && {cluster: {column: "family", groups}}
    )
  ]);
const close = (values) => values.map((value) => expect.closeTo(value, 9));

test("a problem with no value is a group of its own, and 2 is the same value as “2”", () => {
  const listed = problems({set: 2}, {}, {set: "2"}, {set: ""}, {set: "1"}, {set: false}, {set: false});
  expect(clusterBy("quiz", listed, "set").groups).toEqual([0, 1, 0, 2, 3, 4, 4]);
});

test("a column that no problem has is refused, with the columns that there are", () => {
  expect(() => clusterBy("quiz", problems({family: "a", level: 1}), "constructor")).toThrow(
    /cluster of quiz is “constructor”.*family and level/s
  );
});

test("copies of a problem in its group do not narrow any band", () => {
  const fivefold = (list) => list.flatMap((value) => Array(5).fill(value));
  const plain = stats([before, after]);
  const copied = stats([fivefold(before), fivefold(after)], fivefold([0, 1, 2, 3, 4, 5]));
  expect(copied.comparisons[0].lower).toEqual(close(plain.comparisons[0].lower));
  expect(copied.runs[0].lower).toEqual(close(plain.runs[0].lower));
  expect(copied.comparisons[0].notes).toContain(
    "The band counts the 30 problems as 6 groups by family, and is wide because they are so few."
  );
});

test("the finding says when one group holds most of the problems", () => {
  const groups = [0, 1, 2, 3, 4, ...Array(13).fill(5)];
  const runs = [before, after].map((cs) => groups.map((group) => cs[group]));
  expect(stats(runs, groups).comparisons[0].notes.at(-1)).toMatch(/^A few large groups/);
});

test("one group has no band, and the finding says so", () => {
  const [{lower, verdict}] = stats([before, after], [0, 0, 0, 0, 0, 0]).comparisons;
  expect(lower).toBeNull();
  expect(verdict).toMatch(/with one group by family there is no band, so this may be chance\.$/);
});

test("the library's compare takes groups by name", () => {
  const counts = [before, after].map((cs) => cs.map((c) => ({n: 4, c})));
  expect(compare(...counts, {clusters: [..."aabbcc"]}).band.lower).toEqual(
    stats([before, after], [0, 0, 1, 1, 2, 2]).comparisons[0].lower
  );
  expect(() => compare(...counts, {clusters: ["a"]})).toThrow("Each of the 6 problems needs a group");
});
