import {expect, test} from "vitest";
import {averageNotes, averagePair, pairingsOf, pairingWarnings} from "../../../src/lib/report/average.js";
import {benchmarkSummary, runSummary} from "../stats/summaries.js";

const benchmark = (name, n, base, rl, more) =>
  benchmarkSummary([runSummary("base", n, base), runSummary("rl", n, rl)], {name, ...more});
const small = benchmark("small", 2, [1, 1], [2, 0]);
const large = benchmark("large", 4, [1, 1, 0, 0], [4, 4, 0, 0]);
const close = (values) => values.map((value) => expect.closeTo(value, 12));

test("each benchmark counts the same, whatever its size, up to the smallest n", () => {
  expect(averagePair([small, large], "base", "rl")).toMatchObject({
    benchmarks: ["small", "large"],
    k: [1, 2],
    parent: close([(1 / 2 + 1 / 8) / 2, (1 + 1 / 4) / 2]),
    run: close([1 / 2, 1 / 2]),
    crossover: {observed: 2, overtaker: "parent", established: false}
  });
});

test("s² sums each benchmark's squares, with its own r₀, over B²·M·(M − 1)", () => {
  const cycle = (values, length) => Array.from({length}, (_, i) => values[i % values.length]);
  const summaries = [20, 50].map((size) => benchmark(`${size}`, 1, cycle([0], size), cycle([1, 0], size)));
  const {band} = averagePair(summaries, "base", "rl");
  const s = Math.sqrt((1 + 20 / 4) / (4 * 20 * 19) + (1 + 50 / 4) / (4 * 50 * 49));
  expect([band.lower[0], band.upper[0]]).toEqual(close([0.5 - band.q * s, 0.5 + band.q * s]));

  const doubled = {cluster: {column: "twin", groups: cycle([...Array(20).keys()], 40)}};
  const clustered = benchmark("20", 1, cycle([0], 40), cycle([1, 0], 40), doubled);
  expect(averagePair([clustered, summaries[1]], "base", "rl").band.lower).toEqual(close(band.lower));
});

test("a benchmark that either run lacks is left out, and one benchmark is no average", () => {
  const lone = benchmarkSummary([runSummary("rl", 2, [1, 1])], {name: "lone"});
  expect(averagePair([small, lone, large], "base", "rl").benchmarks).toEqual(["small", "large"]);
  expect(averagePair([small, lone], "base", "rl")).toBeNull();
});

test("the notes name what limits k and what leaves no band, and a warning names its benchmark", () => {
  const single = benchmarkSummary([runSummary("base", 8, [1]), runSummary("rl", 4, [1])], {name: "single"});
  const pairings = pairingsOf([small, single], "rl", "base");
  expect(averagePair([small, single], "base", "rl").band).toBeNull();
  expect(averageNotes(pairings).slice(1)).toEqual([
    "There is no band, because single has only one problem.",
    "k stops at 2, as it does on small."
  ]);
  expect(pairingWarnings(pairings)).toEqual([expect.stringMatching(/^On single: Unequal n/)]);
});
