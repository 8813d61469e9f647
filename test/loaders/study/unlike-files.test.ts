import {join} from "node:path";
import {expect, test} from "vitest";
import {statsOf} from "../../../loaders/site/stats.js";
import {addDumps} from "../../../loaders/study/add.js";
import {seededRandom} from "../../../src/lib/random.js";
import {UNLIKE_P} from "../../../src/lib/report/site/unlike-files.js";
import {homogeneity} from "../../../src/lib/stats/homogeneity.js";
import {scratch, writeDump} from "../../support/study.js";

const times = (length, make) => Array.from({length}, (_, i) => make(i));

/** Adds one file for each function from a problem to its success rate, or to null where the file lacks it. */
async function pooled(n, ...rates) {
  const [folder, random, notices] = [scratch(), seededRandom(n), []];
  const files = rates.map((rate, seed) => {
    const rows = times(120, (i) =>
      rate(i) === null ? [] : times(n, () => ({id: `p${i}`, correct: random() < rate(i)}))
    );
    return writeDump(join(folder, `seed${seed}.jsonl`), rows.flat());
  });
  await addDumps(join(folder, "study"), files, {run: "rl", notify: (notice) => notices.push(notice)});
  const [{warnings}] = (await statsOf(join(folder, "study"), () => {})).runs;
  return [notices, warnings].map((said) => said.filter((text) => text.includes("pooled")).join());
}

test("training seeds that are as accurate, but solve other problems, are warned of in add and in stats", async () => {
  const seeds = times(3, (seed) => (i) => (i % 3 === seed ? 0.2 : 0.5));
  const warning = expect.stringMatching(
    /The 3 files pooled into rl differ by more than chance allows, in which problems/
  );
  expect(await pooled(16, ...seeds)).toEqual([warning, warning]);
});

test("files with one sample each are told apart by their accuracy", async () => {
  expect(
    (
      await pooled(
        1,
        () => 0.2,
        () => 0.7
      )
    )[1]
  ).toContain("in how often they are right");
});

test("more draws of one model, and shards with easier and harder problems, are not", async () => {
  expect(await pooled(16, ...times(3, () => (i) => i / 120))).toEqual(["", ""]);
  expect(
    await pooled(
      4,
      (i) => (i < 60 ? 0.1 : null),
      (i) => (i < 60 ? null : 0.9)
    )
  ).toEqual(["", ""]);
});

test.each([[[8, 8]], [[1, 1, 1]], [[1, 31]], [[2, 2, 12]]])(
  "one model in files of %j samples is seldom accused",
  (sizes) => {
    const random = seededRandom(sizes.length);
    const found = times(1000, () => {
      const rates = times(20, () => random() ** 2);
      const {level, pattern} = homogeneity(
        rates.map((p) => sizes.map((n, file) => ({file, n, c: times(n, () => random() < p).filter(Boolean).length})))
      );
      return Math.min(level, pattern);
    });
    expect(found.filter((p) => p < UNLIKE_P).length).toBeLessThanOrEqual(3);
    expect(found.filter((p) => p < 0.01).length).toBeLessThanOrEqual(45);
  }
);
