import {renameSync, rmSync} from "node:fs";
import {join} from "node:path";
import {describe, expect, test} from "vitest";
import {exportStudy} from "../../../loaders/export/export.js";
import {statsOf} from "../../../loaders/site/stats.js";
import {seededRandom} from "../../../src/lib/random.js";
import {sampleRows, snapshot} from "../../support/study.js";
import {workspace} from "./support.js";

const here = workspace();
const {add, dump, size} = here;
const counts = (cs, n) => cs.map((c, i) => ({id: `p${i}`, n, c}));
const TWICE = /would count (them )?twice.*--independent/s;

/** `rows(problem, right, draw)` for n independent draws of each problem. */
function draws(seed, problems, n, row) {
  const random = seededRandom(seed);
  return Array.from({length: problems * n}, (_, i) => {
    const problem = Math.floor(i / n);
    return {id: `p${problem}`, correct: random() < (problem % 10) / 9, ...row?.(problem, random)};
  });
}
const summed = (rows, n) =>
  counts(
    Array.from({length: rows.length / n}, (_, i) => rows.slice(i * n, i * n + n).filter(({correct}) => correct).length),
    n
  );

describe("counts beside the samples that they sum up", () => {
  const seeds = () => [dump("a.jsonl", sampleRows([1, 0, 2], 4, "a")), dump("b.jsonl", sampleRows([3, 0, 1], 4, "b"))];

  test("count once: after the samples, before them, in one command, or of one file alone", async () => {
    const [all, one] = [dump("all.jsonl", counts([4, 0, 3], 8)), dump("one.jsonl", counts([1, 0, 2], 4))];
    const orders = {after: [seeds(), all], before: [all, seeds()], together: [[all, ...seeds()]], one: [seeds(), one]};
    for (const [run, commands] of Object.entries(orders)) {
      for (const paths of commands) await add(paths, run, {benchmark: "b"});
      expect([run, await size(run), (await here.shown())[run].lines.length]).toEqual([run, 24, 24]);
    }
  });

  test("count once if they are our own export, by either grader's verdicts, in a declared folder", async () => {
    const rows = sampleRows([1, 0, 2], 4).map((row) => ({...row, correct: true}));
    dump("out/a.jsonl", rows);
    await add(join(here.folder, "out"), "r", {regrade: true});
    await exportStudy(here.dir, "counts", {out: join(here.folder, "out/counts.csv")});
    dump("out/dump-counts.jsonl", counts([4, 4, 4], 4));
    expect(await size()).toBe(12);
    expect(here.notices.join()).toMatch(/counts\.csv and 1 more: Its counts only sum up samples/);
  });

  test("are refused if they sum up only some of them, or more, or by a third grader", async () => {
    const rows = draws(1, 100, 8);
    await add(dump("a.jsonl", rows), "r");
    const regraded = rows.map((row, i) => ({...row, correct: row.correct || i % 50 === 0}));
    const fewer = summed(
      rows.filter((_, i) => i % 8 < 4),
      4
    );
    const more = summed(rows, 8).map((row) => ({...row, n: 12, c: row.c + 1}));
    for (const other of [fewer, more, summed(regraded, 8)])
      await expect(add(dump("counts.jsonl", other), "r")).rejects.toThrow(TWICE);
  });
});

describe("a later snapshot is refused", () => {
  const verdicts = draws(1, 20, 4);
  test.each([
    ["counts with one more row", counts([1, 0, 2], 4), counts([1, 0, 2, 3], 4)],
    ["counts of more samples", counts([1, 0, 2], 4), counts([3, 1, 2], 8)],
    ["counts of a shard that overlaps", summed(draws(1, 60, 8), 8).slice(0, 40), summed(draws(1, 60, 8), 8).slice(20)],
    ["verdicts with one more row", verdicts.slice(0, -1), verdicts],
    [
      "verdicts that have gained their text",
      verdicts,
      verdicts.map((row, i) => ({...row, response: `A response of a fair length, ${i}`}))
    ]
  ])("%s", async (_, first, second) => {
    await add(dump("first.jsonl", first), "r");
    const before = snapshot(here.dir);
    await expect(add(dump("second.jsonl", second), "r")).rejects.toThrow(TWICE);
    expect(snapshot(here.dir)).toEqual(before);
    await expect(
      add(
        ["second.jsonl", "first.jsonl"].map((name) => join(here.folder, name)),
        "new"
      )
    ).rejects.toThrow(TWICE);
  });
});

describe("two dumps that share long responses", () => {
  const text = (name) => `${"Some working that goes on for a while. ".repeat(5)}This is ${name}.`;
  const rows = (problems, own, shared) =>
    Array.from({length: 60}, (_, i) => ({
      id: `p${i % problems}`,
      correct: true,
      response: text(i < shared ? i : own + i)
    }));

  test.each([
    [40, 6],
    [40, 60],
    [10, 6]
  ])("are refused: %i of 60, on %i problems", async (shared, problems) => {
    await add(dump("a.jsonl", rows(problems, "a", shared)), "r");
    await expect(add(dump("b.jsonl", rows(problems, "b", shared)), "r")).rejects.toThrow(
      `${shared} of the responses of`
    );
    await add(join(here.folder, "b.jsonl"), "r", {independent: true});
    expect(await size()).toBe(120);
  });

  test("are refused although the model often repeats itself", async () => {
    const all = draws(1, 50, 48, (_, random) => ({response: text(Math.floor(random() ** -3))}));
    const [a, b] = [0, 16].map((from) =>
      dump(
        `${from}.jsonl`,
        all.filter((_, i) => i % 48 >= from && i % 48 < from + 32)
      )
    );
    await expect(add([a, b], "r")).rejects.toThrow(TWICE);
  });

  test.each([2, 8, 32])("are pooled if the model repeats itself as much within each, at n = %i", async (n) => {
    const likely = (_, random) => ({response: text(Math.floor(random() ** -1.5))});
    await add(
      [1, 2, 3, 4].map((seed) => dump(`${seed}.jsonl`, draws(seed, 50, seed === 4 ? 2 * n : n, likely))),
      "r"
    );
    expect(await size()).toBe(250 * n);
  });
});

test.each([1, 2, 8])("independent draws with no text are pooled, as counts or verdicts, at n = %i", async (n) => {
  const files = Array.from({length: 12}, (_, i) =>
    dump(`${i}.jsonl`, i % 2 ? draws(i, 100, n) : summed(draws(i, 100, n), n))
  );
  await add(
    files.filter((_, i) => i % 2),
    "verdicts"
  );
  await add(
    files.filter((_, i) => !(i % 2)),
    "counts"
  );
  await add(files.slice(0, 2), "both");
  expect([await size("verdicts"), await size("counts"), await size("both")]).toEqual([600 * n, 600 * n, 200 * n]);
});

test("a file that was hidden while another arrived is compared with it when it is declared again", async () => {
  const [small, large] = [2, 4].map((n) => dump(`${n}.jsonl`, sampleRows([1, 0], n)));
  await add(small, "r");
  here.edit("2.jsonl", "4.jsonl");
  expect(await size()).toBe(8);
  await expect(add(small, "r")).rejects.toThrow(TWICE);
  here.edit("- ../4.jsonl", `- ${large}\n        - ../2.jsonl`);
  await expect(size()).rejects.toThrow(TWICE);
});

test("seeds that differ tell counts apart", async () => {
  await add([dump("seed1.jsonl", counts([1, 0], 4)), dump("seed2.jsonl", counts([1, 0, 2], 4))], "r");
  expect(await size()).toBe(20);
});

describe("a file that has moved, and is read differently", () => {
  const rows = (tag) => sampleRows([1, 0, 2], 4, tag).map((row) => ({...row, draft: `A draft of it: ${row.response}`}));

  test("replaces what was read from it before, which can be recovered", async () => {
    await add(dump("old.jsonl", rows("a")), "r", {map: {response: "draft"}});
    renameSync(join(here.folder, "old.jsonl"), join(here.folder, "new.jsonl"));
    await add(join(here.folder, "new.jsonl"), "r");
    expect(here.notices.join()).toMatch(/is read differently now, so it replaces the 12 samples.*passk recover/);
    expect((await here.shown()).r).toMatchObject({
      size: 12,
      lines: expect.not.arrayContaining([expect.stringContaining("draft")])
    });
  });

  test("is not taken for another file that has gone, or for a copy that is read for another column", async () => {
    await add(dump("gone.jsonl", rows("a")), "r");
    rmSync(join(here.folder, "gone.jsonl"));
    await add(dump("b.jsonl", rows("b")), "r");
    await add(dump("copy.jsonl", rows("b")), "r", {map: {response: "draft"}, independent: true});
    expect(await size()).toBe(36);
  });
});

test("spaces round a question do not make another problem of it", async () => {
  const rows = ["What is 1 + 1?", " What is 1 + 1?\n"].map((question, c) => ({
    question,
    gold: "2",
    response: `\\boxed{${1 + c}}`
  }));
  await add(dump("r.jsonl", rows), "r");
  expect((await statsOf(here.dir, here.notify)).runs[0]).toMatchObject({problems: 1, pass: [0.5, 1]});
});
