import {execFile} from "node:child_process";
import {cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join, resolve} from "node:path";
import {promisify} from "node:util";
import {afterAll, expect, test} from "vitest";
import {studyFiles} from "../../loaders/framework/study-data.js";
import {siteData} from "../../loaders/site/data.js";
import {addDumps} from "../../loaders/study/add.js";
import {launch, settled, watchedPage} from "../support/chromium.js";
import {builtPages, host} from "../support/host.js";

const folder = mkdtempSync(join(tmpdir(), "passk-checkout-"));
afterAll(() => rmSync(folder, {recursive: true}));

/** A checkout whose only page is the manual's example, with a stale file in its loader cache. */
async function checkout() {
  await builtPages();
  const copy = join(folder, "checkout");
  for (const path of ["loaders", "data/paper", "observablehq.config.ts", "package.json"])
    cpSync(path, join(copy, path), {recursive: true});
  cpSync("package-lock.json", join(copy, "package-lock.json"), {preserveTimestamps: true});
  cpSync("src", join(copy, "src"), {recursive: true, filter: (path) => !path.endsWith(".md")});
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"), "junction");
  writeFileSync(
    join(copy, "src/hard.md"),
    /^````markdown\n(.*)^````$/ms.exec(readFileSync("docs/notebook.md", "utf8"))[1]
  );
  cpSync("package.json", join(copy, "src/.observablehq/cache/data/manifest.json"));
  return copy;
}

test("Framework's loaders give the same data as siteData, and the manual's own page works on it", async () => {
  const [study, dump] = [join(folder, "study"), join(folder, "dump.jsonl")];
  const samples = [1, 2, 2, 2].map((answer) => ({
    id: "p",
    question: "One?",
    gold: "1",
    response: `\\boxed{${answer}}`
  }));
  writeFileSync(dump, samples.map((sample) => `${JSON.stringify(sample)}\n`).join(""));
  await addDumps(study, [dump], {run: "base", notify() {}});
  const cwd = await checkout();
  const env = {...process.env, PASSK_STUDY: study, PASSK_NO_SAMPLE: "1"};
  await promisify(execFile)(
    process.execPath,
    ["node_modules/@observablehq/framework/dist/bin/observable.js", "build"],
    {cwd, env}
  );

  const contents = async (root) =>
    (await studyFiles(root)).map((name) => [name, readFileSync(join(root, name), "base64")]);
  const site = join(cwd, "dist/site");
  expect(await contents(join(site, "data"))).toEqual(await contents(await siteData(study)));

  const [server, browser, faults] = [await host(site, join(site, "data")), await launch(), []];
  try {
    const page = await watchedPage(browser, server.url, faults);
    await page.goto(`${server.url}hard.html`);
    await settled(page);
    expect(await page.locator("figure svg").getAttribute("aria-label")).toContain(
      "base: 25.0% at k = 1, 100.0% at k = 4."
    );
    expect([await page.locator("header [aria-current]").textContent(), faults]).toEqual(["The hard problems", []]);
  } finally {
    await browser.close();
    server.close();
  }
}, 600_000);

test("the built pages hold no study, no local path and no file over 10 MB", async () => {
  const pages = await builtPages();
  expect(readdirSync(pages)).not.toContain("data");
  for (const name of await studyFiles(pages)) {
    expect(statSync(join(pages, name)).size, name).toBeLessThan(10e6);
    expect(readFileSync(join(pages, name)).includes(`${process.cwd()}/src`), name).toBe(false);
  }
});
