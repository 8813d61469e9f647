import {existsSync, readFileSync, statSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {listFiles} from "../../../loaders/files.js";
import {buildSite} from "../../../loaders/site/build.js";
import {folderSource} from "../../../loaders/study/folder.js";
import {removeRun} from "../../../loaders/study/remove.js";
import {Report} from "../../../src/lib/report/report.js";
import {scratch, simulatedStudy, writeDump} from "../../support/study.js";

/** The published traces, as "run problem sample". */
async function published(out) {
  const report = await Report.open(folderSource(join(out, "data")));
  const found = [];
  for await (const {samples} of report.eachProblem("sums")) {
    for (const sample of samples) {
      const text = await report.trace(sample);
      if (text !== null) expect(text).toContain(`Try ${sample.run}${sample.sample}: ${sample.problem.slice(1)} +`);
      if (text !== null) found.push(`${sample.run} ${sample.problem} ${sample.sample}`);
    }
  }
  return {traces: report.manifest.traces, found};
}

test("a site has every trace, those of the audit queue, or none", async () => {
  const [dir, out] = [await simulatedStudy({base: [1, 20, 0], rl: [0, 40, 1]}, 40), scratch()];
  const traceFiles = async () => (await listFiles(join(out, "data/traces"))).length;
  await buildSite(dir, out);
  expect((await published(out)).found).toHaveLength(240);
  await buildSite(dir, out, {traces: "audit"});
  expect(await published(out)).toEqual({traces: "audit", found: ["base p0 0", "rl p2 0"]});
  expect(await traceFiles()).toBe(2);
  await buildSite(dir, out, {traces: "none"});
  expect(await published(out)).toEqual({traces: "none", found: []});
  expect(await traceFiles()).toBe(0);
});

test("a site has no large file and no local path, and a build deletes only what it wrote", async () => {
  const [dir, out] = [await simulatedStudy({base: [1], rl: [2]}, 2), join(scratch(), "site")];
  const mine = ["CNAME", "data/traces/notes.txt"].map((name) => writeDump(join(out, name), "mine"));
  await buildSite(dir, out);
  for (const name of await listFiles(out)) {
    expect(statSync(join(out, name)).size, name).toBeLessThan(10e6);
    const bytes = readFileSync(join(out, name));
    expect(
      [dir, process.cwd()].filter((path) => bytes.includes(path)),
      name
    ).toEqual([]);
  }

  const outside = writeDump(join(out, "../outside-the-site.txt"), "mine");
  const record = join(out, ".passk-build.json");
  writeFileSync(record, JSON.stringify([...JSON.parse(readFileSync(record, "utf8")), "../outside-the-site.txt"]));
  await removeRun(dir, "rl");
  await buildSite(dir, out);
  expect((await listFiles(join(out, "data/traces"))).length).toBe(2);
  expect([...mine, outside].map(existsSync)).toEqual([true, true, true]);
});

test("a build will not overwrite a file of someone else's, or publish the study itself", async () => {
  const [dir, out] = [await simulatedStudy({base: [1]}, 2), scratch()];
  writeDump(join(out, "index.html"), "mine");
  await expect(buildSite(dir, out)).rejects.toThrow(/index\.html: .*did not write/);
  expect(await listFiles(out)).toEqual(["index.html"]);
  await expect(buildSite(dir, dir)).rejects.toThrow(/the study itself/);
});
