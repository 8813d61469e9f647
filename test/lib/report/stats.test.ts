import {expect, test} from "vitest";
import {studyStats} from "../../../src/lib/report/stats.js";
import {benchmarkSummary, PAIR, runSummary} from "../stats/summaries.js";

const stats = (...runs) => studyStats(PAIR, [benchmarkSummary(runs)]);

test("one problem sharpened and one lost make a crossover", () => {
  const {runs, comparisons} = stats(runSummary("base", 2, [1, 1, 1]), runSummary("rl", 2, [2, 2, 0]));
  expect(runs[0]).toMatchObject({run: "base", benchmark: "quiz", problems: 3, samples: 6, k: [1, 2], pass: [0.5, 1]});
  expect(runs[0]).toMatchObject({maj: null, verdicts: "dump", warnings: [], noAnswer: null, fallback: null});
  expect(comparisons).toMatchObject([
    {
      benchmark: "quiz",
      parent: "base",
      run: "rl",
      problems: 3,
      k: [1, 2],
      difference: [expect.closeTo(1 / 6, 12), expect.closeTo(-1 / 3, 12)],
      crossover: {observed: 2, overtaker: "parent", interval: [1, null], established: false},
      solved: {both: 2, parentOnly: 1, runOnly: 0, neither: 0},
      samplingEfficiencyGap: expect.closeTo(1 / 3, 12),
      unpaired: [],
      warnings: []
    }
  ]);
});

test("a comparison uses the shared problems, names the others, and says which problems limit k", () => {
  const {runs, comparisons} = stats(
    runSummary("base", [4, 4, 2, 1, 0], [1, 1, 1, 1, 0]),
    runSummary("rl", [4, 4, 4, 0, 4], [0, 0, 0, 0, 4])
  );
  expect(runs[0]).toMatchObject({problems: 4, k: [1], limitedBy: ["p3"]});
  expect(comparisons[0]).toMatchObject({
    problems: 3,
    k: [1, 2],
    runPass: [0, 0],
    unpaired: ["p3", "p4"],
    limitedBy: ["p2"]
  });
  expect(comparisons[0].warnings).toEqual([
    expect.stringMatching(/^Unequal n: base has 2 to 4 samples a problem and rl has 4\./),
    expect.stringContaining("2 problems (p3 and p4)"),
    expect.stringMatching(/^k stops at 2.*\(p2\)/)
  ]);
});

test("every reason for an unfair comparison is named, and an unknown setting is not one", () => {
  const base = runSummary("base", 10, [1, 1], {
    settings: {temperature: 1, template: "a", maxTokens: 99, topP: 1},
    blank: [2, 0],
    truncated: [0, 1]
  });
  const rl = runSummary("rl", 10, [1, 1], {
    settings: {temperature: 0, template: "b", maxTokens: 50},
    verdicts: "passk",
    repeated: [5, 0]
  });
  const starts = [
    "Different temperatures: 1 for base, 0 for rl",
    "Different token limits",
    "Different prompts",
    "Different graders",
    "5.0% .* truncated",
    "10.0% .* no answer",
    "25.0% .* reused seeds"
  ];
  expect(stats(base, rl).comparisons[0].warnings).toEqual(starts.map((start) => expect.stringMatching(`^${start}`)));
});

test("the fallback's effect is counted in samples and in problems", () => {
  const counts = {passk: {c: [0, 1], blank: [2, 3]}, fallback: {c: [1, 3]}};
  expect(stats(runSummary("base", 4, [0, 1], {counts})).runs[0].fallback).toMatchObject({
    enabled: false,
    noAnswer: 5,
    samples: 3,
    problems: 1
  });
});

test("runs with no problem in common are not compared, and one problem has no band", () => {
  expect(stats(runSummary("base", [1, 0], [1, 0]), runSummary("rl", [0, 1], [0, 1])).comparisons).toEqual([]);
  expect(stats(runSummary("base", 1, [0]), runSummary("rl", 1, [1])).comparisons[0]).toMatchObject({
    lower: null,
    upper: null,
    q: null
  });
});

test("at n = 100,000 the grid is logarithmic and the figures hold", () => {
  const [{k, difference, crossover}] = stats(
    runSummary("base", 1e5, [1, 5e4]),
    runSummary("rl", 1e5, [0, 1e5])
  ).comparisons;
  expect([k.at(-1), difference.at(-1), difference[k.indexOf(1000)]]).toEqual([1e5, -0.5, expect.closeTo(-0.005, 12)]);
  expect(crossover.observed).toBe(13);
});
