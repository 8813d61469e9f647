// A dump with more samples than are held in memory at once.
import {readdirSync, readFileSync, renameSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {statsOf} from "../../../loaders/site/stats.js";
import {addDumps} from "../../../loaders/study/add.js";
import {Study} from "../../../loaders/study/study.js";
import {GROUP_ROWS} from "../../../src/lib/store/sample-file.js";
import {scratch, writeDump} from "../../support/study.js";

const N = 0.75 * GROUP_ROWS;
const text = (i) => `Try ${i} of many gives ${i % 4 ? "\\boxed{8}" : "7"}`;
const rows = (n) =>
  Array.from({length: 2 * n}, (_, i) => ({qid: "pq"[i % 2], gold: "7", response: text(i >> 1), correct: false}));

test("is numbered, known again, extended and regraded across its pieces", async () => {
  const folder = scratch();
  const dir = join(folder, "study");
  const add = (name, dump) =>
    addDumps(dir, [writeDump(join(folder, name), dump)], {run: "r", regrade: true, notify() {}});
  const pass = async () => (await statsOf(dir, () => {})).runs.map(({samples, pass}) => [samples, pass[0]]);

  await add("a.jsonl", rows(N));
  expect((await add("reversed.jsonl", rows(N).reverse())).changed).toBe(false);
  await expect(add("rescored.jsonl", rows(N).with(-1, {...rows(N).at(-1), correct: true}))).rejects.toThrow(
    "other verdicts"
  );
  await expect(add("longer.jsonl", rows(N + 4))).rejects.toThrow(`${2 * N} of the responses`);
  renameSync(join(folder, "a.jsonl"), join(folder, "longer.jsonl"));
  await add("longer.jsonl", [...rows(N + 4).slice(2 * N), ...rows(N).reverse()]);
  expect(await pass()).toEqual([[2 * N + 8, 0]]);

  const yaml = join(dir, "study.yaml");
  writeFileSync(yaml, readFileSync(yaml, "utf8").replace("default: {}", "default: {last_number: true}"));
  expect(await pass()).toEqual([[2 * N + 8, expect.closeTo(0.25, 12)]]);
  const misplaced = [];
  for await (const {sample, response} of (await Study.open(dir)).traces("default", "r"))
    if (response !== text(sample.sample) || sample.correct !== (sample.sample % 4 === 0)) misplaced.push(sample);
  expect(misplaced).toEqual([]);
  expect(readdirSync(join(dir, "store")).sort()).toEqual(["index.json", "problems", "samples", "traces"]);
}, 120_000);
