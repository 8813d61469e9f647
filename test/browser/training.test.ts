import {expect, test} from "vitest";
import {BUNDLED_STUDY} from "../../loaders/package.js";
import {siteData} from "../../loaders/site/data.js";
import {axeViolations, downloaded, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {dataOf, says} from "../support/made-up-studies.js";

const {open} = useBrowser();

/** p0 is lost after step 120, p1 is learnt at step 50, p2 is never reached, and p3 is always solved. */
const rows = (step, n) =>
  [step <= 120 ? 1 : 0, step >= 50 ? 2 : 0, 0, n].flatMap((c, i) =>
    Array.from({length: n}, (_, sample) => ({
      problem: `p${i}`,
      question: `What is 100 + ${i}?`,
      gold: `${100 + i}`,
      response: `At step ${step} it is $\\boxed{${sample < c ? 100 + i : sample}}$.`
    }))
  );
const checkpoints = Array.from({length: 14}, (_, i) => 10 * (i + 1)).map((step) => [
  `long-${step}`,
  {
    role: "rl",
    algorithm: "GRPO",
    step,
    dumps: {sums: rows(step, step === 140 ? 8 : 4), ...(step % 70 === 0 && {more: rows(step, 2)})}
  }
]);
const LONG = {runs: {base: {dumps: {sums: rows(0, 8), more: rows(0, 2)}}, ...Object.fromEntries(checkpoints)}};

test("a reader gets from the end of a curve to a lost problem, its checkpoint, and traces on both sides", async () => {
  const page = await open(await dataOf(LONG), "training.html?benchmark=sums&compare=long-20");
  const titles = () => says(page, ".figure-title");
  await titles().toContain(
    "On sums, from step 0 to 140 of GRPO, pass@1 rises from 28.1% to 31.3%, and pass@4 rises from 37.5% to 44.6%"
  );
  await titles().toContain(
    "On more, from step 0 to 140 of GRPO, pass@1 rises from 37.5% to 50.0%, and pass@2 stays at 50.0%"
  );
  await says(page, ".by-step").toContain("Answer entropy");
  await titles().toContain("From base to long-20, 0 problems are lost");
  await page.getByRole("radio", {name: "8", exact: true}).check();
  await says(page, ".by-step").toContain("pass@8 needs more samples than there are of long-10");

  const svg = await downloaded(page, page.locator(".by-step").getByLabel("Download as SVG"));
  expect(svg.name).toBe("steps-base-grpo-sums.svg");
  expect(svg.text).toMatch(/class="legend".*>base<.*>GRPO<.*Made-up sums · sums, 4 problems, n = 4 to 8/s);
  expect(svg.text).not.toMatch(/var\(|oklab/);

  await page
    .locator(".by-step svg")
    .first()
    .getByRole("link", {name: /long-140/})
    .click();
  await titles().toContain("From base to long-140, 1 problem is lost, 1 learnt and 1 never reached");
  await settled(page);
  expect(await axeViolations(page)).toEqual([]);
  const lost = page.locator("svg[aria-label^=Lost]");
  const [box, turn] = [await lost.boundingBox(), await lost.locator("[aria-label=rect]").last().boundingBox()];
  const position = {x: turn.x + turn.width / 2 - box.x, y: turn.y + turn.height / 2 - box.y};
  await lost.hover({position});
  await says(page, "svg[aria-label^=Lost] [aria-label=tip]").toMatch(
    /long-130: 0 of 4 right.With 4 samples, base too would miss it.50.0%.*Never solved from long-130 on/
  );
  await lost.click({position});
  await says(page, ".panes").toMatch(/At step 120 it is.*At step 130 it is/);

  await page.goBack();
  await page.setViewportSize(PHONE);
  await page.locator("svg[aria-label^=Learnt]").getByRole("link", {name: "p1"}).waitFor();
  await settled(page);
  expect(await overflow(page)).toBe(0);
  await page.locator("svg[aria-label^=Learnt]").getByRole("link", {name: "p1"}).press("Enter");
  await says(page, ".panes").toMatch(/At step 40 it is.*At step 50 it is/);

  await page.goto(new URL("boundary.html?benchmark=sums", page.url()).href);
  await page.getByLabel("Also draw another run").selectOption("long-70");
  await says(page, ".end-labels").toContain("long-70");
  expect(await page.locator(".checks label:visible").count()).toBe(2);
});

test("the bundled study opens on its long training, and addresses from before it lead where they did", async () => {
  const page = await open(await siteData(BUNDLED_STUDY, {sample: false}), "training.html");
  await says(page, ".figure-title").toMatch(/On new-wordings, from step 0 .*On word-problems, from step 0/);
  await page.locator("svg[aria-label^=Lost]").getByRole("link").last().press("Enter");
  await says(page, ".panes .verdict").toMatch(/✓ Correct.*✕ /);

  for (const [path, part, words] of [
    ["traces.html?problem=consecutive-2&run=start&sample=57", ".pane", "8 + 9 + 10 = 28"],
    ["traces.html?solved=parentOnly", ".problems", "stock-3"],
    ["boundary.html?run=grpo", ".readout", "start 92.5%, grpo 93.3%"],
    ['boundary.html?where={"family":["gain"]}', ".figure-source", "word-problems, 4 problems"]
  ]) {
    await page.goto(new URL(path, page.url()).href);
    await says(page, part).toContain(words);
  }
});

test("only a study with training seeds has a section on them", async () => {
  const seed = (number) => ({role: "rl", algorithm: "GRPO", step: 50, training_seed: number});
  const runs = {
    base: {dumps: {sums: rows(0, 4)}},
    one: {...seed(1), dumps: {sums: rows(50, 4)}},
    two: {...seed(2), dumps: {sums: rows(60, 4)}}
  };
  await says(await open(await dataOf({runs}), "training.html"), ".of-seeds:visible").toContain("2 of 2 seeds agree");
  const page = await open(
    await dataOf({runs: {base: runs.base, one: {...runs.one, training_seed: undefined}}}),
    "training.html"
  );
  await says(page, ".figure-title").toContain("From step 0 to 50");
  expect(await page.getByRole("heading", {name: "Training seeds"}).count()).toBe(0);
});

test("a phone lists the counts of the two compared checkpoints, with nothing to scroll to", async () => {
  const page = await open(await dataOf(LONG), "traces.html?compare=long-70", {viewport: PHONE});
  expect(await page.locator(".problems th:visible").allInnerTexts()).toEqual(["Problem", "base", "long-70"]);
  expect(await page.locator(".problems").evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);
});
