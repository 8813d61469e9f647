import {beforeAll, expect, test} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {axeViolations, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {BASE, routesStudy} from "../support/routes-study.js";

const {open} = useBrowser();
let dir;
beforeAll(async () => {
  const runs = {base: BASE, early: {step: 1, inTurn: 0.7, astray: 0.3}, late: {step: 2, inTurn: 0.4, byPacks: 0.6}};
  dir = await routesStudy(runs, {problems: 12, n: 24});
});

test("a branch of the map opens its traces, and stays open through a reload and a move of the slider", async () => {
  const page = await open(await siteData(dir, {routes: "always"}), "routes.html?compare=late&problem=p0");
  const title = page.locator(".route-figure .figure-title");
  expect(await title.textContent()).toContain("late takes a correct route that base never took");
  await page.locator(".route-map .step", {hasText: "1100 / 11 = 100"}).click();
  await page.getByText("never goes this way. Its nearest trace:").waitFor();
  await page.reload();
  await expect
    .poll(() => page.locator(".route-column").last().locator("mark.match").allTextContents(), {timeout: 60_000})
    .toEqual(["1100 / 11 = 100"]);
  await page.getByLabel("Checkpoint", {exact: true}).press("ArrowLeft");
  await title.getByText("a correct route that base already had swells").waitFor();
  await page.getByText("1 of 2 checkpoints clearly takes more new routes").waitFor();
  await page.setViewportSize(PHONE);
  await settled(page);
  expect([await axeViolations(page), await overflow(page)]).toEqual([[], 0]);
});

test("a report without routes finds them when asked, and the number leads to a trace and its nearest", async () => {
  const page = await open(await siteData(dir), "routes.html?compare=late");
  await page.getByRole("button", {name: "Find the routes"}).click();
  await page.getByText("late reaches right answers by routes that base never took").waitFor();
  await page.getByText("of late on new routes").click();
  await page.locator(".routes-behind[open] td:nth-child(2) a").first().click();
  await page.locator(".route-column").last().getByRole("link", {name: "Open sample"}).click();
  await page.getByRole("button", {name: "Show the nearest trace of base"}).click();
  await page.getByText("of late takes a route that base never took").waitFor();
});

test("the map is drawn before Markdown, formulas, Plot or the benchmark's routes are asked for", async () => {
  const page = await open(await siteData(dir, {routes: "always"}), "routes.html?benchmark=pens&compare=late");
  await page.addInitScript(`new MutationObserver(() => {
    if (document.querySelector(".route-map")) window.drawn ??= performance.now();
  }).observe(document, {childList: true, subtree: true}); performance.setResourceTimingBufferSize(1000)`);
  await page.reload();
  await page.getByRole("button", {name: "Most on new routes"}).waitFor();
  await page.locator(".question .trace-text p").waitFor();
  await page.getByText("late reaches right answers by routes that base never took").waitFor();
  const early = await page.evaluate(async () => {
    const requests = performance.getEntriesByType("resource").filter(({name}) => /\.js(on)?$/.test(name));
    const texts = await Promise.all(requests.map(async ({name}) => `${name}\n${await (await fetch(name)).text()}`));
    return ["Wrong `markdown-it` preset", "KaTeX parse error", "plot-d6a7b5", "/routes.json\n"].map(
      (sign) => requests[texts.findIndex((text) => text.includes(sign))].startTime < window.drawn
    );
  });
  expect(early).toEqual([false, false, false, false]);
});

test("with many checkpoints, the compared runs are drawn first, and then the map with its slider and its open branch", async () => {
  const steps = Array.from({length: 13}, (_, i) => [`step-${i + 1}`, {step: i + 1, inTurn: 0.4, byPacks: 0.6}]);
  const many = await routesStudy({base: BASE, ...Object.fromEntries(steps)}, {problems: 2, n: 8});
  const page = await open(await siteData(many), "routes.html?problem=p0");
  await page.locator(".route-map .step", {hasText: "1100 / 11 = 100"}).click();
  await page.addInitScript(`new MutationObserver(() => {
    const map = document.querySelector(".route-figure");
    if (map) window.firstHadSlider ??= map.querySelector("[type=range]") !== null;
  }).observe(document, {childList: true, subtree: true})`);
  await page.reload();
  await page.getByText("never goes this way. Its nearest trace:").waitFor();
  expect(await page.evaluate("window.firstHadSlider")).toBe(false);
  expect(await page.getByLabel("Checkpoint", {exact: true}).getAttribute("max")).toBe("12");
});
