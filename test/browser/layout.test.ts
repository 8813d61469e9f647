// How the pages lie on the screen, which a test of their text cannot see.
import {readdirSync} from "node:fs";
import {beforeAll, expect, test} from "vitest";
import {BUNDLED_STUDY} from "../../loaders/package.js";
import {siteData} from "../../loaders/site/data.js";
import {PHONE, settled, useBrowser, WIDE} from "../support/browser.js";
import {chartOutlines} from "../support/chart-outlines.js";
import {geometryFaults} from "../support/geometry.js";

const {open} = useBrowser();
let data;
beforeAll(async () => (data = await siteData(BUNDLED_STUDY, {sample: false})));

const PAGES = readdirSync("src").flatMap((file) => /^(\w+)\.md$/.exec(file)?.[1] ?? []);
const WITHOUT_CHARTS = ["drop", "traces"];
const topOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().top);
const top = (locator) => expect.poll(() => topOf(locator), {timeout: 60_000});

test.each([...PAGES.map((name) => [name, ""]), ["traces", "?problem=sequence-1"]])(
  "%s%s has no words that are cut off or lie on one another, and its charts match their snapshot",
  async (name, query) => {
    const page = await open(data, `${name}.html${query}`, {viewport: PHONE});
    expect.soft(await geometryFaults(page), "on a phone").toEqual([]);
    await page.setViewportSize(WIDE);
    await settled(page);
    expect.soft(await geometryFaults(page), "wide").toEqual([]);
    const charts = await chartOutlines(page);
    if (WITHOUT_CHARTS.includes(name + query)) expect(charts).toBe("");
    else await expect(charts).toMatchFileSnapshot(`__snapshots__/${query ? "problem" : name}.txt`);
  }
);

test("the check of geometry finds each kind of fault", async () => {
  const page = await open(data, "drop.html");
  await page.setContent(`<main>
    <svg width="80" height="40"><text y="15">One</text><text x="8" y="17">Two</text><text y="38">Far too long for it</text></svg>
    <p style="display: flex">From <b>a</b> to b</p>
    <p style="width: 20px; overflow: hidden">Hidden</p>
    <p style="width: 20px; overflow: auto">Scrolled</p></main>`);
  expect(await geometryFaults(page)).toEqual([
    "overlapping: “One” and “Two”",
    "cut off by its chart: “Far too long for it”",
    "a sentence in columns: “From a to b”",
    "cut off: “Hidden”",
    "scrolls with no sign of it: “Scrolled”"
  ]);
});

test("every slide of the lesson fits a projector", async () => {
  const page = await open(data, "explain.html?present=draw&draws=5", {viewport: {width: 1280, height: 720}});
  const faults = [];
  const next = page.getByRole("button", {name: "Next"});
  for (let more = true; more; await page.keyboard.press("PageDown")) {
    await settled(page);
    const over = await page.evaluate("document.documentElement.scrollHeight - innerHeight");
    const found = [...(await geometryFaults(page)), ...(over > 0 ? [`${over} pixels too tall`] : [])];
    faults.push(...found.map((fault) => `${new URL(page.url()).searchParams.get("present")}: ${fault}`));
    more = await next.isEnabled();
  }
  expect(faults).toEqual([]);
});

test("a link to a heading, a reload and Back keep the reader's place, and a dot opens what its tooltip names", async () => {
  const page = await open(data, "index.html#bundled-study");
  await top(page.locator("#bundled-study")).toBeCloseTo(24, -0.6);
  const claim = page.getByRole("heading", {name: /^Claim 3/});
  await page.keyboard.press("Shift");
  await claim.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 100));
  await page.reload();
  await settled(page);
  await top(claim).toBeCloseTo(100, -0.6);

  await page.goto(new URL("boundary.html", page.url()).href);
  await settled(page);
  const scatter = page.getByRole("group", {name: /^Each problem's accuracy/});
  await page.keyboard.press("Shift");
  await scatter.scrollIntoViewIfNeeded();
  const before = await topOf(scatter);
  const covered = await scatter.evaluate((chart) =>
    [...chart.querySelectorAll("a")].flatMap((link) => {
      const {x, y, width, height} = link.getBoundingClientRect();
      const centre = [x + width / 2, y + height / 2];
      return document.elementFromPoint(...centre).closest("a") === link ? [] : [{centre, href: link.href.baseVal}];
    })
  );
  await page.mouse.move(...covered[0].centre);
  await Promise.all([page.waitForEvent("load"), page.mouse.click(...covered[0].centre)]);
  const problems = (url) => ["problem", "problems"].map((key) => new URL(url).searchParams.get(key));
  expect(problems(page.url())).toEqual(problems(covered[0].href));
  await page.goBack();
  await settled(page);
  await top(scatter).toBeCloseTo(before, -0.6);
});
