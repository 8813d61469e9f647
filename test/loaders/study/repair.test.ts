import {cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {describe, expect, test, vi} from "vitest";
import {siteData} from "../../../loaders/site/data.js";
import {statsOf} from "../../../loaders/site/stats.js";
import {recoverSamples} from "../../../loaders/study/recover.js";
import {removeRun} from "../../../loaders/study/remove.js";
import {repairStudy} from "../../../loaders/study/repair.js";
import {StagedStorage} from "../../../loaders/study/staging.js";
import {Study} from "../../../loaders/study/study.js";
import {passk, sampleRows, snapshot, writeDump} from "../../support/study.js";
import {copyOfStudy, shownSamples, workspace} from "./support.js";

const here = workspace();
const {add, dump, notify, shown} = here;
const repair = (options) => repairStudy(here.dir, {notify, ...options});
const inStore = (...names) => join(here.dir, "store", ...names);
const filesIn = (folder) => readdirSync(inStore(folder)).map((name) => inStore(folder, name));
const change = (path, how) => writeFileSync(path, how(readFileSync(path)));
const DUMPS = ["out", "verdicts.jsonl", "counts.csv"];
const deleteDumps = () => DUMPS.forEach((name) => rmSync(join(here.dir, name), {recursive: true}));

/** Three runs: two files of traces that were not added in the order of their names, verdicts, and counts. */
const STUDIES = {
  "format 1": async () => (here.dir = copyOfStudy("format-1-with-dumps", {asGradedNow: true})),
  async "this format"() {
    const from = copyOfStudy("format-1-with-dumps");
    for (const name of DUMPS) cpSync(join(from, name), join(here.dir, name), {recursive: true});
    renameSync(join(here.dir, "out/a.jsonl"), join(from, "a.jsonl"));
    for (const [i, run] of ["base", "rl", "counted"].entries())
      await add(join(here.dir, DUMPS[i]), run, {benchmark: "sums"});
    renameSync(join(from, "a.jsonl"), join(here.dir, "out/a.jsonl"));
  }
};

const DAMAGE = {
  "cut at a line's end": (path) => change(path, (bytes) => bytes.subarray(0, bytes.indexOf(10) + 1)),
  cut: (path) => change(path, (bytes) => bytes.subarray(0, bytes.length - 9)),
  deleted: (path) => rmSync(path)
};
const CASES = [
  ["problems", "cut at a line's end"],
  ["problems", "cut"],
  ["samples", "cut"],
  ["samples", "deleted"],
  ["traces", "cut"],
  ["counts", "cut"]
];

describe.each(Object.keys(STUDIES))("a study of %s", (format) => {
  const make = async () => (await STUDIES[format](), shown());

  test.each([true, false])("with no index is refused untouched, and rebuilt; its dumps are gone: %s", async (gone) => {
    const before = await make();
    if (gone) deleteDumps();
    rmSync(inStore("index.json"));
    const files = snapshot(here.dir);
    for (const command of [
      shown,
      () => add(dump("new.jsonl", sampleRows([1], 1)), "new"),
      () => removeRun(here.dir, "rl")
    ])
      await expect(command()).rejects.toThrow(/index is missing.*passk repair/s);
    expect(snapshot(here.dir)).toEqual(files);
    expect(await repair()).toEqual({samples: 42, changed: true});
    expect(await shown()).toEqual(before);
    expect(await repair()).toEqual({samples: 42, changed: false});
  });

  test("with an index that is not JSON is rebuilt", async () => {
    const before = await make();
    DAMAGE.cut(inStore("index.json"));
    await expect(shown()).rejects.toThrow(/index is damaged.*passk repair/s);
    await repair();
    expect(await shown()).toEqual(before);
  });

  test("with an older index loses nothing that was added, overwritten or regraded since", async () => {
    await make();
    const backup = readFileSync(inStore("index.json"));
    const later = dump("later.jsonl", sampleRows([1, 1, 1, 1], 2, "later"));
    await add(later, "later", {benchmark: "sums"});
    writeDump(join(here.dir, "out/z.jsonl"), sampleRows([1, 0], 1, "restarted"));
    here.edit("sums: {}", "sums: {last_number: true}");
    const before = await shown();
    expect(before.base.size).toBe(8);
    deleteDumps();
    rmSync(later);
    writeFileSync(inStore("index.json"), backup);
    await expect(shown()).rejects.toThrow(/index is older than its store/);
    await repair();
    expect(await shown()).toEqual(before);
    expect((await Study.open(here.dir)).hiddenParts().map(({size}) => size)).toEqual([6]);
  });

  test.each(CASES)("whose %s are %s is named and mended from its dumps", async (folder, how) => {
    const before = await make();
    filesIn(folder).forEach(DAMAGE[how]);
    expect(await shown()).toEqual(before);
    expect(here.notices.join()).toMatch(
      new RegExp(`store/${folder}/\\w+\\.\\w+: This file of the study is (cut|missing)`)
    );
    expect(await repair()).toEqual({samples: 42, changed: false});
  });

  test.each(CASES)("whose %s are %s is refused untouched if its dumps are gone", async (folder, how) => {
    await make();
    deleteDumps();
    filesIn(folder).forEach(DAMAGE[how]);
    const files = snapshot(here.dir);
    for (const command of [shown, repair])
      await expect(command()).rejects.toThrow(new RegExp(`store/${folder}/.*--without-damaged`, "s"));
    expect(snapshot(here.dir)).toEqual(files);
  });

  test("is mended by adding a copy of a dump that is gone", async () => {
    const before = await make();
    renameSync(join(here.dir, "out"), join(here.folder, "copy"));
    filesIn("traces").forEach(DAMAGE.cut);
    expect((await add(join(here.folder, "copy"), "base")).changed).toBe(true);
    expect(await shown()).toEqual(before);
  });

  test("goes on without damaged samples only when asked, and a damaged run can be removed", async () => {
    const {base} = await make();
    deleteDumps();
    filesIn("counts").forEach(DAMAGE.cut);
    expect(await repair({withoutDamaged: true})).toMatchObject({samples: 18});
    expect([(await shown()).base, filesIn("counts").length]).toEqual([base, 1]);
    filesIn("traces").forEach(DAMAGE.cut);
    await removeRun(here.dir, "base");
    expect(Object.keys(await shown())).toEqual(["rl"]);
  });

  test("has a changed byte in its traces found by repair", async () => {
    const before = await make();
    change(filesIn("traces")[0], (bytes) => bytes.fill(0, 50, 54));
    await expect(shown()).rejects.toThrow(/damaged.*passk repair/s);
    await repair();
    expect(await shown()).toEqual(before);
  });
});

test("a changed byte in the samples is found at once, and other ends of lines are no damage", async () => {
  await add(dump("a.jsonl", sampleRows([1, 0], 2)), "r");
  const before = await shown();
  for (const path of filesIn("problems")) change(path, (bytes) => `${bytes}`.replaceAll("\n", "\r\n"));
  expect([await shown(), here.notices]).toEqual([before, []]);
  change(filesIn("samples")[0], (bytes) => bytes.fill("q", bytes.indexOf("p1"), bytes.indexOf("p1") + 1));
  expect(await shown()).toEqual(before);
  expect(here.notices.join()).toContain("has changed since it was written");
});

test.each(["format-1", "format-2"])(
  "sampled runs of %s come back with no index, no dump and no server",
  async (name) => {
    here.dir = copyOfStudy(name, {asGradedNow: true});
    const before = await statsOf(here.dir, notify);
    rmSync(inStore("index.json"));
    await repair();
    expect(await statsOf(here.dir, notify)).toEqual(before);
  }
);

test("a sampled run's problems come back from its problem set", async () => {
  here.dir = copyOfStudy("format-1");
  const before = await shown();
  filesIn("problems").forEach(DAMAGE.cut);
  expect(await shown()).toEqual(before);
});

test("what a save that was stopped left behind is no reason to refuse, and is cleared", async () => {
  await add(dump("a.jsonl", sampleRows([1, 0], 2)), "r");
  await add(dump("b.jsonl", sampleRows([1, 0], 2, "b")), "other");
  const stop = vi.spyOn(StagedStorage.prototype, "finish").mockImplementation(async () => {});
  await removeRun(here.dir, "other").finally(() => stop.mockRestore());
  expect([Object.keys(await shown()), filesIn("samples").length]).toEqual([["r"], 2]);
  await add(join(here.folder, "a.jsonl"), "r");
  expect(filesIn("samples")).toHaveLength(1);
});

describe("a dump that a restarted job overwrote", () => {
  const scored = sampleRows([2, 1, 0], 4).map((row, i) => ({...row, rm_score: i, temperature: 0.6}));
  const counts = (...rows) => rows.map((c, i) => ({id: `p${i}`, n: 4, c}));

  test.each([
    ["fewer of its rows", scored, scored.slice(0, 5)],
    ["other rows", scored, sampleRows([0, 0, 0], 5, "again")],
    ["fewer counts", counts(1, 2, 3), counts(1)]
  ])("with %s can be had back, until remove --hidden", async (_, first, second) => {
    const path = dump("a.jsonl", first);
    await add(path, "r");
    const before = await shown();
    dump("a.jsonl", second);
    await statsOf(here.dir, notify);
    expect(here.notices.join()).toMatch(/lacks some of them, so they are kept.*12 samples of run r .* overwritten/);
    const [{path: recovered}] = await recoverSamples(here.dir, join(here.folder, "recovered"));

    cpSync(here.dir, join(here.folder, "twin"), {recursive: true});
    const left = await shown();
    expect(await removeRun(join(here.folder, "twin"), "r", undefined, {hidden: true})).toBe(12);
    expect(await shownSamples(join(here.folder, "twin"))).toEqual(left);
    await expect(recoverSamples(join(here.folder, "twin"), here.folder)).rejects.toThrow("no hidden samples");

    renameSync(recovered, path);
    expect(await shown()).toEqual(before);
    const [part] = (await Study.open(here.dir)).allShown();
    if (first === scored) expect(part).toMatchObject({columns: [{name: "rm_score"}], settings: {temperature: 0.6}});
  });

  test("with all of its rows and more leaves nothing behind", async () => {
    await add(dump("a.jsonl", scored.slice(0, 5)), "r");
    dump("a.jsonl", scored);
    await shown();
    expect([(await Study.open(here.dir)).hiddenParts(), filesIn("samples").length]).toEqual([[], 1]);
  });
});

test("the commands say what they did", async () => {
  await add(dump("a.jsonl", sampleRows([1, 0], 2)), "r");
  await add(dump("a.jsonl", sampleRows([1], 2)), "r");
  rmSync(inStore("index.json"));
  const run = (...args) => passk([args[0], "study", ...args.slice(1)], {cwd: here.folder});
  expect(await run("stats")).toMatchObject({status: 1, stdout: ""});
  expect((await run("repair")).stdout).toBe("The study is in order now. It shows 2 samples.\n");
  expect((await run("recover", "--out", "back")).stdout).toMatch(/^back.r-default-\w+\.jsonl: 4 samples of run r/);
  expect((await run("remove", "--run", "r", "--hidden")).stdout).toBe("Removed 4 samples of run r.\n");
}, 60_000);

test.each(["dump", "problem set"])(
  "a damaged or missing image is named, and made again from its %s",
  async (source) => {
    const picture = (name) => Buffer.from(`\x89PNG\r\n${name}`, "latin1");
    const problems = ["a", "b"].map((id) => ({id, question: `What is in ${id}?`, gold: "1", image: `${id}.png`}));
    for (const {id, image} of problems) writeFileSync(join(here.folder, image), picture(id));
    const rows = problems.map(({image, ...row}) => ({
      ...row,
      ...(source === "dump" && {image}),
      response: "\\boxed{1}"
    }));
    await add(dump("r.jsonl", rows), "r", source === "dump" ? {} : {problems: dump("set.jsonl", problems)});
    const [cut, lost] = filesIn("images");
    const before = snapshot(inStore("images"));
    change(cut, (bytes) => bytes.subarray(0, -1));
    rmSync(lost);

    expect((await statsOf(here.dir, notify)).runs[0].samples).toBe(2);
    expect(here.notices.splice(0).at(-1)).toMatch(/^2 images are missing or damaged.*passk repair/);
    expect(readdirSync(join(await siteData(here.dir), "images"))).toHaveLength(1);
    expect(await repair()).toEqual({samples: 2, changed: true});
    expect([snapshot(inStore("images")), here.notices.join()]).toEqual([
      before,
      expect.not.stringContaining("damaged")
    ]);
    expect(snapshot(join(await siteData(here.dir), "images"))).toEqual(before);
  }
);
