import {join} from "node:path";
import {beforeAll, expect, test} from "vitest";
import {statsText} from "../../../loaders/cli/stats-text.js";
import {statsAndRuns, statsOf} from "../../../loaders/site/stats.js";
import {scratch, writeDump} from "../../support/study.js";

// On every problem, base has 1 of 4 right, and the checkpoints 2 and then 4. On `hard`, the last has none.
const RIGHT = {base: [1, 1, 1], early: [2, 2, 2], late: [4, 4, 0]};
const quiet = () => {};
let dir;
beforeAll(() => {
  dir = scratch();
  const dumps = (run) =>
    ["easy", "medium", "hard"].map((name, b) => {
      const rows = Array.from({length: 40}, (_, i) => ({problem: `p${i}`, n: 4, c: RIGHT[run][b]}));
      return [name, writeDump(join(dir, `${run}-${name}.jsonl`), rows)];
    });
  const facts = {base: {role: "base"}, early: {role: "rl", step: 1}, late: {role: "rl", step: 2}};
  const runs = Object.entries(facts).map(([run, more]) => [run, {...more, dumps: Object.fromEntries(dumps(run))}]);
  writeDump(join(dir, "study.yaml"), JSON.stringify({simulated: true, runs: Object.fromEntries(runs)}));
});

test("a large study opens with where its trainings end", async () => {
  const {stats, runs} = await statsAndRuns(dir, quiet, {});
  const summary = statsText(stats, runs, true);
  expect(summary).toMatch(/easy +medium +hard +average of 3\n/);
  expect(summary).toMatch(/\nbase( +25.0 +100.0){4}\nlate( +100.0\+ +100.0){2} +0.0− +0.0− +66.7\+ +66.7−\n/);
  expect(summary).not.toContain("early");
  expect(statsText(stats, runs).startsWith(summary)).toBe(true);
  expect(statsText(await statsOf(dir, quiet, {benchmarks: ["easy"]}))).toMatch(/^easy\n/);
});

test("averages are over the selected benchmarks, and over all where the average is selected", async () => {
  const late = async (...benchmarks) => await statsOf(dir, quiet, {runs: ["base", "late"], benchmarks});
  expect((await late("easy", "hard")).averages).toMatchObject([
    {benchmarks: ["easy", "hard"], runPass: [0.5, 0.5, 0.5, 0.5]}
  ]);
  expect((await late("easy")).averages).toEqual([]);
  const alone = await late("average");
  expect(alone).toMatchObject({runs: [], comparisons: [], averages: [{crossover: {observed: 3, established: true}}]});
  expect(statsText(alone)).toContain("On average, late leads at first, and base overtakes it at k = 3");
  await expect(statsOf(dir, quiet, {runs: ["late"], benchmarks: ["average"]})).rejects.toThrow("There is no average");
});

test("the interval and the advice come only when asked for", async () => {
  expect(Object.keys((await statsOf(dir, quiet)).averages[0])).not.toContain("next");
  const text = statsText(await statsOf(dir, quiet, {benchmarks: ["average"], k: [1], next: true}));
  expect(text).toContain("difference in pass@1 is +25.0 to +25.0 points. Every problem shows the same difference");
  expect(text).toMatch(/Further cost +– +960 samples +960 samples/);
  await expect(statsOf(dir, quiet, {k: [5]})).rejects.toThrow(/No comparison reaches k = 5.*up to 4/s);
  await expect(statsOf(dir, quiet, {k: [0.5]})).rejects.toThrow("k cannot be 0.5");
});
