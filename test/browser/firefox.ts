// npm run build && npx tsx test/browser/firefox.ts [PATH]: the main journeys in Firefox, on a copy of the bundled study.
// Playwright is held at 1.64, because later versions send a command that Firefox ESR lacks.
import assert from "node:assert/strict";
import {cp, mkdtemp, readdir, readFile, rm} from "node:fs/promises";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {firefox} from "playwright-core";
import {BUNDLED_STUDY} from "../../loaders/package.js";
import {serve} from "../../loaders/server/serve.js";
import {settled, watchedPage} from "../support/chromium.js";

const study = await mkdtemp(join(tmpdir(), "passk-firefox-"));
await cp(BUNDLED_STUDY, study, {recursive: true, filter: (path) => !/\.cache$|labels$/.test(path)});
const browser = await firefox.launch({
  channel: "moz-firefox",
  executablePath: process.argv[2] ?? "/usr/bin/firefox-esr"
});
const [server, faults] = [await serve(study, 0), []];
const page = await watchedPage(browser, server.url, faults, {
  reducedMotion: null,
  colorScheme: null,
  forcedColors: null,
  contrast: null
});
const go = (path) => page.goto(server.url + path).then(() => settled(page));
const click = (name) => page.getByRole("button", {name, exact: true}).first().click();

const JOURNEYS = {
  async "every page opens"() {
    for (const file of (await readdir("src")).filter((name) => name.endsWith(".md"))) {
      await go(file.replace(".md", ".html"));
      assert.deepEqual(await page.locator(".failure, .observablehq--error, .cell-error").allTextContents(), [], file);
    }
  },
  async "from the curves to a trace, and a reload"() {
    await go("boundary.html?benchmark=word-problems&compare=grpo");
    await page.getByRole("row", {name: "With all samples"}).getByRole("link").nth(1).click();
    const trace = () => page.locator(".pane .trace-text").first().textContent();
    const text = await trace();
    await page.reload();
    assert.equal(await trace(), text);
  },
  async "a filter, through DuckDB"() {
    await go(`boundary.html?benchmark=word-problems&where=${JSON.stringify({family: ["gain", "loss"]})}`);
    await page
      .getByText(/\b8 problems, n = /)
      .first()
      .waitFor();
  },
  async "a label reaches the disk"() {
    await go("review.html");
    await page.keyboard.press("1");
    await page.getByLabel("Name").fill("A test");
    await page.keyboard.press("Enter");
    await page.getByText("Saved to the study’s folder").waitFor();
    const [file] = await readdir(join(study, "labels"));
    assert.match(await readFile(join(study, "labels", file), "utf8"), /"reasoning":"valid"/);
  },
  async "a notebook queries the text, and is saved"() {
    await go("notebook.html?new=blank");
    await page.locator(".cell .cm-content").last().click();
    await page.keyboard.press("Control+a");
    await page.keyboard.type("SELECT 'found ' || count(*) AS n FROM traces WHERE trace = '31076c88cc13116c'");
    await page.keyboard.press("Shift+Enter");
    await page.getByText("found 1").waitFor();
    await page.getByText("Saved in notebooks/untitled.md").waitFor();
  },
  async "dropped dumps give a report"() {
    await go("drop.html");
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["id,gold,response\na,4,The answer is 4.\na,4,The answer is 5.\n"], "mine.csv"));
      Object.assign(document.querySelector("input[type=file]"), {files: dataTransfer.files}).dispatchEvent(
        new Event("change")
      );
    });
    await click("Make the report");
    await page.getByText("Your report is ready").waitFor();
    await go("boundary.html?source=dropped");
    await page.getByText("50.0%").first().waitFor();
  }
};

try {
  for (const [name, journey] of Object.entries(JOURNEYS)) {
    await journey().catch((error) => faults.push(error.message));
    console.log(`${faults.length ? "FAILED" : "ok"}: ${name}`, ...faults.map((fault) => `\n  ${fault}`));
    if (faults.splice(0).length) process.exitCode = 1;
  }
  console.log(`Firefox ${browser.version()}`);
} finally {
  await browser.close();
  await server.close();
  await rm(study, {recursive: true});
}
