import {expect, test} from "vitest";
import {statsOf} from "../../../loaders/site/stats.js";
import {workspace} from "./support.js";

const here = workspace();
const counts = (name, n, cs) =>
  here.dump(
    `${name}.jsonl`,
    cs.map((c, i) => ({problem: `p${i}`, n, c}))
  );
const addSeed = (run, trainingSeed, cs) =>
  here.add(counts(`${run}-${trainingSeed}`, 2, cs), run, {role: "rl", algorithm: "grpo", step: 100, trainingSeed});

test("stats gives the mean and the spread of a checkpoint's seeds, on the problems that all have", async () => {
  await here.add(counts("base", 4, [1, 1, 0]), "base");
  await addSeed("b", 7, [2, 2]);
  await addSeed("a", 0, [0, 0, 2]);
  const {seeds} = await statsOf(here.dir);
  expect(seeds).toMatchObject([
    {algorithm: "grpo", step: 100, runs: ["a", "b"], trainingSeeds: [0, 7], problems: 2, k: [1, 2], pass: [0.5, 0.5]}
  ]);
  expect(seeds[0].sd).toEqual([Math.sqrt(0.5), Math.sqrt(0.5)]);
  expect(seeds[0].comparison).toMatchObject({parent: "base", difference: [0.25, 0], agreeing: [1, 0]});
  expect((await statsOf(here.dir, here.notify, {runs: ["base", "a"]})).seeds).toEqual([]);
});

test("another seed's samples are not added to a run", async () => {
  await addSeed("rl", 1, [2, 0]);
  await expect(addSeed("rl", 2, [0, 2])).rejects.toThrow(
    /Run rl is of training seed 1, and these samples are of seed 2/
  );
  expect((await statsOf(here.dir)).runs).toMatchObject([{samples: 4}]);
});
