import {gzipSync} from "node:zlib";
import {expect, test} from "vitest";
import {axeViolations, downloaded, overflow, PHONE, settled, useBrowser} from "../support/browser.js";

const {open} = useBrowser();
const panels = (page) => page.getByRole("checkbox", {name: /^Compare/});

test("shows every panel and histogram with no study, in under 500 kB, and filters them", async () => {
  const page = await open(null, "paper.html");
  expect(await panels(page).count()).toBe(56);
  expect(await page.locator("#gallery svg").count()).toBe(56 + 24);
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({name}) => name));
  const sizes = await Promise.all(urls.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(500_000);

  await page.getByRole("radio", {name: "Code"}).check();
  expect(await panels(page).count()).toBe(5);
  await page.getByLabel("Benchmark", {exact: true}).selectOption("AIME24");
  await page.getByText("The paper has no such panel.").waitFor();
  await page.getByRole("radio", {name: "Maths"}).check();
  await page.getByLabel("Base model", {exact: true}).selectOption("Qwen2.5-7B");
  await page.getByLabel("Experiment").selectOption("16");
  await page.getByRole("radio", {name: "RL"}).check();
  await page.reload();
  await settled(page);
  expect(await page.locator("#gallery .chart-label").allTextContents()).toEqual([
    "AIME24 · Qwen2.5-7B · T 1.2",
    "RL still leads at k\u00a0=\u00a01,024"
  ]);
});

test("compares picked panels, with a tooltip and downloads, across a reload", async () => {
  const page = await open(null, "paper.html?figure=2&model=Qwen2.5-7B");
  await panels(page).nth(0).check();
  await panels(page).nth(1).check();
  await page.reload();
  await settled(page);
  const figures = page.locator("#comparison figure");
  expect(await figures.locator(".figure-title").allTextContents()).toEqual([
    "RL leads at first, and the base model overtakes it at k = 215",
    "RL leads at first, and the base model overtakes it at k = 16"
  ]);

  await figures
    .first()
    .locator("svg")
    .hover({position: {x: 45, y: 100}});
  await expect.poll(() => figures.first().locator("[aria-label=tip]").textContent()).toContain("7.4%");
  const csv = await downloaded(page, figures.first().getByLabel("Download as CSV"));
  expect(csv.text).toContain("AIME24,Qwen2.5-7B,Qwen2.5-7B,base,0.6,1,0.0738\n");
  const svg = await downloaded(page, figures.first().getByLabel("Download as SVG"));
  expect(svg.text).toMatch(/^<svg xmlns=.*overtakes it.*Yue et al/s);
  expect(svg.text).not.toMatch(/="var\(/);

  await figures
    .first()
    .getByRole("button", {name: /^Remove/})
    .click();
  expect([await figures.count(), await panels(page).first().isChecked()]).toEqual([1, false]);
  const firstLine = () =>
    page
      .locator("#overview [aria-label=line] path")
      .first()
      .evaluate((path) => {
        path.scrollIntoView({block: "center"});
        const {x, y} = path.getPointAtLength(0).matrixTransform(path.getScreenCTM());
        return [x, y];
      });
  await page.mouse.move(...(await firstLine()));
  await page.locator("#overview [aria-label=tip] text").waitFor();
  await page.mouse.click(...(await firstLine()));
  expect(await figures.count()).toBe(2);
  // A pinned tooltip would swallow the next click.
  await figures
    .last()
    .getByRole("button", {name: /^Remove/})
    .click();
  await page.mouse.move(...(await firstLine()));
  await page.locator("#overview [aria-label=tip] text").waitFor();
  await page.mouse.click(...(await firstLine()));
  expect(await figures.count()).toBe(2);
});

test("is accessible on a phone in the dark", async () => {
  const path = "paper.html?benchmark=Minerva&model=Qwen2.5-7B&panels=14-algorithms-math500-qwen2-5-7b";
  const page = await open(null, path, {viewport: PHONE, colorScheme: "dark"});
  expect([await axeViolations(page), await overflow(page)]).toEqual([[], 0]);
});
