import {join} from "node:path";
import {beforeAll, describe, expect, it} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {addDumps} from "../../loaders/study/add.js";
import {axeViolations, downloaded, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {sampleRows, scratch, writeDump} from "../support/study.js";

const {open} = useBrowser();

// Of 16 samples. RL sharpens most problems and loses the last two that the base could solve.
const BASE = [3, 8, 0, 12, 6, 5, 1, 1];
const RL = [9, 15, 0, 16, 14, 12, 0, 0];

/** Site data for runs, each a list of rows. The first run is the base. */
async function site(runs, options = {}) {
  const dir = join(scratch(), "study");
  writeDump(join(dir, "study.yaml"), "title: Sums\n");
  for (const [i, [run, rows]] of Object.entries(runs).entries()) {
    const dump = writeDump(join(dir, `${run}.jsonl`), rows);
    await addDumps(dir, [dump], {run, role: i ? "rl" : "base", benchmark: "sums", notify() {}, ...options});
  }
  return siteData(dir, {sample: false});
}

const step = (page, id) => page.locator(`section:has(#${id})`);
const title = (page, id) => step(page, id).locator(".figure-title").textContent();
const press = (page, id, name) => step(page, id).getByRole("button", {name, exact: true}).click();
const titles = (page) => page.locator(".figure-title").allTextContents();
const tops = (page) => page.locator("section :is(h2, h3)").evaluateAll((all) => all.map(({offsetTop}) => offsetTop));

describe("with a pair that crosses", () => {
  let data;
  beforeAll(async () => {
    const rows = (correct, run, tokens) => sampleRows(correct, 16, run).map((row) => ({...row, tokens}));
    data = await site({
      base: rows(BASE, "base", 200),
      rl: rows(RL, "rl", 600),
      other: rows(BASE, "other", 100).slice(0, 64)
    });
  });

  it("works every control, moves nothing, and comes back the same from its address", async () => {
    const page = await open(data, "explain.html");
    const before = await tops(page);
    expect(await page.locator(".notice").count()).toBe(0);
    expect(await step(page, "draw").innerText()).toMatch(/What is 0 \+ 10\?[^]*base made 16 attempts.*3 were right/);

    await step(page, "draw").getByLabel("Attempts in a draw").fill("3");
    await press(page, "draw", "Draw once");
    const right = await step(page, "draw").locator(".hand .right").count();
    expect(await title(page, "draw")).toContain(right ? `a pass, with ${right} right. So far 1 of 1` : "So far 0 of 1");
    expect(await step(page, "draw").locator(".hand a").first().getAttribute("href")).toMatch(
      /traces\.html\?benchmark=sums&compare=rl&problem=p0&run=base&sample=\d+$/
    );
    expect(await step(page, "draw").innerText()).not.toContain("60.7%");
    await press(page, "vote", "100 times");
    // 1 − C(13, 4) / C(16, 4) = 1 − 715/1820.
    expect(await step(page, "draw").innerText()).toMatch(/of 101 passed[^]*60\.7%/);
    expect(await title(page, "formula")).toMatch(/^pass@4 is 60\.7% on this problem/);
    expect(await step(page, "formula").locator(".fraction").allTextContents()).toEqual([
      "13/16",
      "12/15",
      "11/14",
      "10/13"
    ]);
    expect(await step(page, "vote").getByLabel("Attempts in a draw").inputValue()).toBe("3");
    const {text} = await downloaded(page, step(page, "vote").getByRole("button", {name: "Download as CSV"}));
    const draws = text
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",").map(Number));
    expect(draws.filter(([, , pass, vote]) => vote <= pass)).toHaveLength(101);
    await press(page, "draw", "Clear");
    expect(await title(page, "vote")).toBe("Draw 4, and let them vote");
    await step(page, "draw").getByLabel("Problem", {exact: true}).selectOption("p1");
    await press(page, "draw", "100 times");
    expect(await title(page, "formula")).toMatch(/^pass@4 is 96\.2%/);

    const answers = [];
    for (const name of ["A", "B", "C"]) {
      await step(page, "outvoted").getByRole("radio", {name, exact: true}).check();
      answers.push(await title(page, "outvoted"));
    }
    expect(answers).toEqual([
      "Not A: no attempt is right, so it does not even pass",
      "Not B: it passes, but no wrong answer has more than the right one’s 6 votes",
      "Yes, C: the right answer is there, but it loses by 5 votes to 1"
    ]);
    expect(await step(page, "outvoted").getByRole("link", {name: "3 of 8 problems"}).getAttribute("href")).toContain(
      "problems=p0,p6,p7"
    );
    await page.getByLabel("Wrong attempts put right").press("End");
    expect(await title(page, "sharpen")).toBe("maj@16 rises from 33% to 67%, and pass@16 stays at 67%");
    expect(await step(page, "sharpen").innerText()).toContain(
      "maj@16 rises from 50.0% to 62.5%, and pass@16 falls from 87.5% to 62.5%"
    );

    await press(page, "estimate", "Run once");
    expect(await title(page, "estimate")).toMatch(/^In experiment 1, \d+ of 16/);
    await press(page, "estimate", "200 times");
    await page.getByLabel("True success rate").press("End");
    await page.getByLabel("Attempts, n").press("Home");
    await step(page, "estimate").getByLabel("k", {exact: true}).fill("1");
    // At k = 2 the shortcut's bias is the variance of c/n, which is 1/32.
    expect(await title(page, "estimate")).toMatch(/^The shortcut averages 3\.1 points too low/);

    await page.getByLabel("Trained, easy problem").press("End");
    expect(await title(page, "crossover")).toMatch(/^Trained leads/);
    await page.getByLabel("Base, hard problem").press("ArrowRight");
    expect(await title(page, "crossover")).toMatch(/^A crossover!/);
    await press(page, "crossover", "Start again");
    expect(await title(page, "crossover")).toContain("have the same pass@k");
    await press(page, "crossover", "Show me one");
    expect(await title(page, "crossover")).toMatch(/^A crossover!/);

    expect(await title(page, "predict")).toBe("With one attempt, rl scores 51.6% and base 28.1%. Where do they cross?");
    await page.getByLabel("They cross at").press("End");
    await press(page, "predict", "Reveal");
    expect(await title(page, "predict")).toMatch(/^You said never, and they cross at k = \d+$/);
    await page.getByLabel("Pair").selectOption("2-aime24-qwen2-5-7b");
    expect(await title(page, "predict")).toContain("Base 7.4%");
    await press(page, "predict", "Reveal");

    await page.getByLabel("Guesses, k").fill("10");
    expect(await title(page, "typist")).toBe(
      "With 1,024 guesses, the typist passes >99.9% of four-choice questions and 64.1% of AIME"
    );
    await page.getByLabel("Attempts, k").press("End");
    expect(await title(page, "cost")).toBe(
      "For base to reach pass@16 = 87.5% takes 3,200 tokens a problem, or 25,600 for 8 problems"
    );

    await press(page, "thirty", "Draw once");
    await press(page, "thirty", "40 times");
    await page.getByLabel("Problems in each").press("ArrowRight");
    expect(await title(page, "thirty")).toMatch(/^In 41 draws of 100 problems, the curves cross anywhere from/);
    const loose = await title(page, "enough");
    await page.getByRole("radio", {name: "1.25"}).check();
    expect(await title(page, "enough")).not.toBe(loose);
    await page.getByRole("radio", {name: "A simulation"}).check();
    expect(await step(page, "enough").locator(".tag").textContent()).toBe("Simulation");

    const verdicts = [];
    for (const question of await page.locator(".quiz fieldset").all()) {
      let marks = "";
      for (const option of await question.getByRole("radio").all()) {
        await option.check();
        marks += (await question.locator(".shown b").textContent())[0];
      }
      verdicts.push(marks);
    }
    expect(verdicts).toEqual(["NNY", "NYN", "YN", "NY", "YN", "YNN"]);

    // The paper's longer credit may take a second line.
    expect((await tops(page)).slice(0, 8)).toEqual(before.slice(0, 8));
    expect(await axeViolations(page)).toEqual([]);
    const seen = await titles(page);
    await page.waitForFunction(() => location.search.includes("q6=3"));
    await page.reload();
    await settled(page);
    expect(await titles(page)).toEqual(seen);
    expect(await page.locator(".quiz .shown").count()).toBe(6);

    await page.getByText("Showing rl against base on sums").click();
    await page.getByRole("group", {name: "Run"}).getByRole("radio", {name: "other"}).check();
    await settled(page);
    expect(await title(page, "cost")).toContain("for 4 problems");
  });

  it("keeps a tally that has reached the most draws", async () => {
    const page = await open(data, "explain.html?draws=1000");
    await step(page, "draw").getByRole("button", {name: "Draw once"}).click({force: true});
    expect(await title(page, "draw")).toContain("of 1,000 passed");
  });

  it("lands on a step's link, and presents one step at a time", async () => {
    const page = await open(data, "explain.html#thirty", {viewport: {width: 1920, height: 1080}});
    await page.waitForFunction(() => Math.abs(document.getElementById("thirty").getBoundingClientRect().top) < 60);
    await page.getByRole("button", {name: /^Present “2\./}).click();
    const shown = () => page.locator("section:visible :is(h2, h3)").evaluateAll((all) => all.map(({id}) => id));
    expect(await shown()).toEqual(["vote"]);
    expect(await step(page, "vote").locator(".then").isVisible()).toBe(false);
    await step(page, "vote").getByLabel("Attempts in a draw").press("ArrowRight");
    expect(await step(page, "vote").locator(".then").isVisible()).toBe(true);
    await page.keyboard.press("PageDown");
    await page.keyboard.press("ArrowRight");
    await page.getByRole("button", {name: "Back"}).click();
    expect(await shown()).toEqual(["outvoted"]);
    await page.goBack();
    expect(await shown()).toEqual(["best"]);
    await step(page, "best").getByRole("slider").press("End");
    const [scorer, vote, key] = (await title(page, "best")).match(/\d+(?=%)/g).map(Number);
    expect([scorer, vote < key]).toEqual([key, true]);
    await page.getByRole("button", {name: "Next"}).click();
    await page.getByRole("button", {name: "Next"}).click();
    await settled(page);
    const {y, height} = await step(page, "estimate").locator("figure").boundingBox();
    expect(height).toBeGreaterThan(800);
    expect(y + height).toBeLessThan(1080);
    await page.keyboard.press("Escape");
    expect(await shown()).toHaveLength(14);
  });
});

const counts = (correct) => correct.map((c, i) => ({id: `p${i}`, n: 16, c}));
const MAP = {map: {problem: "id", n: "n", c: "c"}};
const pair = (base, rl, n) => ({base: sampleRows(base, n, "base"), rl: sampleRows(rl, n, "rl")});

// The tag of each of the thirteen figures: the study's samples, the Paper's numbers, or a simulation (·).
it.each([
  ["one run", () => site({base: sampleRows(BASE, 16)}), "SSSS····P·S··", "no run to compare with base"],
  ["counts only", () => site({base: counts(BASE), rl: counts(RL)}, MAP), "SS······S·SSS", "only the counts of base"],
  ["n = 1", () => site(pair([1, 0, 0], [1, 1, 0], 1)), "········P·P··", "fewer than 4 attempts"],
  ["no crossover", () => site(pair([1, 4, 0], [5, 8, 2], 8)), "SSSS····S·S··", "curves do not cross"],
  [
    "answers that cannot vote",
    () => site(pair(BASE, RL, 16), {kind: "other"}),
    "SS······S·SSS",
    "cannot vote together"
  ],
  ["no samples", () => site({}), "········P·P··", "no samples yet"]
])("reads correctly with %s", async (_, make, tags, reason) => {
  const address = "explain.html?draws=12&vote-draws=12&outvoted=A&sharpen=0.5&revealed=true&benchmarks=5";
  const page = await open(await make(), address, {viewport: PHONE, colorScheme: "dark"});
  const marks = {"This study": "S", "The paper": "P", Simulation: "·"};
  expect((await page.locator("figure .tag").allTextContents()).map((tag) => marks[tag]).join("")).toBe(tags);
  const text = await page.locator("main").innerText();
  expect(text).toContain(reason);
  expect(text).not.toMatch(/NaN|undefined|null|Infinity|\[object| –[ %.,]|could not be shown/);
  expect(await overflow(page)).toBe(0);
  if (tags.endsWith("S··") || !tags.includes("S")) return;
  await page.getByLabel("Suppose an attempt takes").press("Home");
  expect(await title(page, "cost")).toContain("takes 400 tokens a problem");
  await page.setViewportSize({width: 1280, height: 720});
  await page.getByRole("button", {name: /^Present “2\./}).click();
  await expect.poll(() => page.evaluate("document.documentElement.scrollHeight"), {timeout: 60_000}).toBe(720);
});
