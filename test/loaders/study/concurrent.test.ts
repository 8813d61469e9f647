import {readFileSync} from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {retryOnChange} from "../../../loaders/study/reading.js";
import {removeRun} from "../../../loaders/study/remove.js";
import {Study} from "../../../loaders/study/study.js";
import {sampleRows, snapshot} from "../../support/study.js";
import {workspace} from "./support.js";

const here = workspace();
const {add, dump, edit} = here;
const rows = (tag) => dump(`${tag}.jsonl`, sampleRows([1], 1, tag));

test("an edit to study.yaml while add runs is kept, beside what add declares", async () => {
  await add(rows("a"), "r");
  await add(rows("b"), "r", {role: "base", onProgress: () => edit(/title: .*/, "# Mine\ntitle: Edited")});
  expect(readFileSync(join(here.dir, "study.yaml"), "utf8")).toMatch(/^# Mine\ntitle: Edited\n.*role: base/s);
  expect(await here.size()).toBe(2);
});

test.each([
  ["changes what add changes", "../a.jsonl", "../moved.jsonl", /runs.r.dumps.default was edited while/],
  ["is not finished", "runs:", "runs: [", /not valid YAML/]
])("one that %s is kept too, and add refuses", async (_, from, to, message) => {
  await add(rows("a"), "r");
  let edited;
  const onProgress = () => (edit(from, to), (edited = snapshot(here.dir)));
  await expect(add(rows("b"), "r", {onProgress})).rejects.toThrow(message);
  expect(snapshot(here.dir)).toEqual(edited);
});

test("a reader whose files a writer has deleted starts again, and one that fails for another cause does not", async () => {
  await add(rows("a"), "r");
  let tries = 0;
  const samples = await retryOnChange(here.dir, async () => {
    const study = await Study.open(here.dir);
    if (tries++ === 0) await removeRun(here.dir, "r");
    return study.samples("default", "r");
  });
  expect([tries, samples]).toEqual([2, []]);
  await expect(retryOnChange(here.dir, () => Promise.reject(new Error("Another")))).rejects.toThrow("Another");
});
