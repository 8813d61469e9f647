import {expect, test} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {serve} from "../loaders/sampling/serve.js";
import {newStudy} from "../loaders/sampling/study.js";
import {axeViolations, overflow, PHONE, settled, useBrowser} from "../support/browser.js";

const {open} = useBrowser();

async function site(measures?) {
  const respond = ({prompt, seed}) =>
    prompt.endsWith("{")
      ? `${prompt.includes("Question 1") && seed % 8 === 0 ? 1 : 2}}`
      : `${" so".repeat(seed % 5)} ≤ \\boxed{${seed % 2}}`;
  const study = newStudy(await serve({respond}), {base: {}, rl: {}}, {measures, simulated: true});
  await study.sample();
  return siteData(study.dir);
}

test("shows each measurement, and leads from a dot to the trace with its tokens shaded", async () => {
  const data = await site({
    perplexity: [{run: "base", of: ["base", "rl"]}],
    entropy: [
      {run: "base", samples: 1},
      {run: "rl", samples: 1, temperature: 0.3, sweep: [0.55, 1]}
    ],
    guess: {run: "base", n: 8, below: 0.2, batch: 8}
  });
  const page = await open(data, "measures.html?scored=p2", {viewport: PHONE});
  await settled(page);
  expect(await page.locator(".figure-title").allTextContents()).toEqual([
    expect.stringMatching(/^base finds a response by rl/),
    "The base model gives the RL model’s responses a median perplexity of 1.06, its own 1.09, and o1’s 1.21",
    "At temperature 0.55, rl comes closest to the token entropy that base has at 0.6",
    "1 of 3 problems can be solved by a lucky guess"
  ]);
  expect(await axeViolations(page)).toEqual([]);
  expect(await overflow(page)).toBe(0);
  expect(await page.getByRole("heading", {name: "Could it be a guess?"}).isVisible()).toBe(true);

  const dots = page.locator("figure svg a");
  expect(await dots.count()).toBe(8);
  // As a person clicks: the tip is up first, and the button is held for a moment.
  await dots.last().hover();
  await page.locator("[aria-label=tip] text").waitFor();
  await page.mouse.down();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.mouse.up();
  await page.getByText("base gives this a perplexity of").waitFor();
  expect(Object.fromEntries(new URL(page.url()).searchParams)).toMatchObject({problem: "p2", run: "rl"});
  expect(await page.locator("mark[title$='surprise 6.00 nats']").allTextContents()).toEqual(["≤"]);
});

test("leads from the guess probe to curves without the guessable problems", async () => {
  const page = await open(await site({guess: {run: "base", n: 8, below: 0.2, batch: 8}}), "measures.html");
  await page.getByRole("link", {name: "See the curves without the guessable problems"}).click();
  await page.locator(".comparison").getByText("2 of 3").waitFor();
  await settled(page);
  expect(await page.locator(".figure-source").first().textContent()).toContain("2 problems");
});

test("says what each view needs where nothing was measured", async () => {
  const page = await open(await site(), "measures.html");
  await settled(page);
  expect(await page.locator(".empty strong").allTextContents()).toEqual([
    "This study has no perplexity scores for sums.",
    "This study has no token entropy for sums.",
    "This study has no guess probe for sums."
  ]);
});
