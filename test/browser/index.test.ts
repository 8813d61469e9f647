import {cp, readFile, writeFile} from "node:fs/promises";
import {expect, test} from "vitest";
import {axeViolations, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {counts, dataOf, FULL, says, studyOf, text} from "../support/made-up-studies.js";

const {open} = useBrowser();
const show = async (study, options = {}) => open(await dataOf(study), "index.html", options);
const FAULTY = /NaN|undefined|null|Infinity|could not be shown|[\uE000\uE001]/;

test("with no samples it stands on the paper, and its numbers are the paper's", async () => {
  const page = await show(studyOf({}));
  await says(page, ".first-screen").toContain(
    "In its 33 main comparisons, reinforcement learning (RL) wins the first attempt every time"
  );
  await says(page, "main").toContain("RL is still slightly ahead at its last k in 10 of 18 comparisons");
  const prose = await text(page, "main");
  for (const phrase of [
    "4 problems against 0",
    "probability 0.125",
    "blind guesses score 64.1%",
    "On the 18 that remain"
  ]) {
    expect(prose).toContain(phrase);
  }
  expect(prose).not.toMatch(FAULTY);
  expect(prose).not.toContain("This study");
  const {y, height} = await page.locator(".first-screen svg.plot").boundingBox();
  expect(y + height).toBeLessThan(page.viewportSize().height);
  expect(await axeViolations(page)).toEqual([]);
});

test("every control of the paper's figures works, and is kept in the URL", async () => {
  const page = await show(studyOf({}));
  const figure = (words) => page.locator("figure", {hasText: words});
  await page.getByRole("slider").press("End");
  await page.getByRole("radio", {name: "Vision"}).check();
  await figure("Domain").getByRole("combobox").selectOption({index: 0});
  await says(page, "main").not.toContain("RL gained");
  await page.getByRole("radio", {name: "Most"}).check();
  await says(page, "main").toMatch(/RL gained none of the 7 unsolved problems, and lost 4.*You guessed “most”/);
  await page.getByRole("radio", {name: "LiveCodeBench"}).check();
  await figure("Figure 13").getByRole("combobox").selectOption("AIME24 · Qwen2.5-7B");
  await figure("ΔSE is between").getByRole("combobox").selectOption("MATH500");
  await page.getByRole("radio", {name: "It falls"}).check();
  await figure("Training step").getByRole("combobox").selectOption("Omni-MATH-Test");
  await figure("Figure 15").getByRole("combobox").selectOption("MATH500");
  await page.getByRole("radio", {name: "1.2"}).check();
  await page.getByRole("radio", {name: "MATH500"}).check();
  await figure("Figure 17").getByRole("combobox").selectOption("AMC23");
  await page.reload();
  for (const shown of [
    /With 1,024 attempts, the base model solves 76.7% of the problems and the RL model 63.3%/,
    /MathVista · Qwen2.5-VL-7B-Instruct\. A ring/,
    /RL gained 1 of the 28 unsolved problems, and lost 4/,
    /never solved from 7 to 11/,
    /ΔSE is between 20.\d and 22.7 points/,
    /pass@1 goes from 25.1% to 28.3%, and pass@\d+ from 67.\d% to 63.\d% ?You were right/,
    /“32 rollouts” is [\d.]+ points behind and “KL 0.001” is [\d.]+ points behind ?MATH500/,
    /RL leads the base model at every k from 1 to 128/,
    /“RL, T 0.6” is level and “RL, T 0.9” is 2.5 points behind/
  ]) {
    await says(page, "main").toMatch(shown);
  }
});

test("a user's own study has the page, with a section for each question that it can answer", async () => {
  const page = await show(FULL, {viewport: PHONE, colorScheme: "dark"});
  await says(page, ".answer").toContain(
    "Sooner, but not more: rl is better at the first attempt, but given 16 attempts"
  );
  for (const shown of [
    "10 problems are solved only by base",
    "ΔSE is between 6.3 and 29.4 points for both models",
    "It would take two RL trainings to compare algorithms",
    "From step 0 to 200 of rl, pass@1 rises from 27.8% to 65.6%, and pass@16 falls from 95.0% to 70.0%",
    "taught leads or ties base"
  ]) {
    await says(page, "main section").toContain(shown);
  }
  const headings = () => page.locator("main :is(h1, h2):visible").allInnerTexts();
  expect(await headings()).toEqual([
    "Made-up sums",
    "How sure is the difference?",
    "Which problems are solved, and how often?",
    "Is it the same on every benchmark?",
    "What happens as training goes on?",
    "How much is left for training to gain?",
    "How do the trained models compare?",
    "Has the reasoning changed?"
  ]);
  await settled(page);
  expect([await overflow(page), await axeViolations(page)]).toEqual([0, []]);
  await page.locator(".first-screen").getByRole("slider").press("Home");
  await says(page, ".first-screen .readout").toContain("pass@1: base 27.8%, rl 65.6%");
  await page.getByText("Showing rl against base on sums").click();
  await page.getByRole("radio", {name: "programs"}).check();
  await says(page, ".first-screen").toContain("Unequal n");
  expect(await page.locator("main").innerText()).not.toMatch(/would need|cannot speak/);
});

test("under a user's own study, the paper is one click away, and at its released addresses", async () => {
  const page = await show(studyOf({base: counts(4, [1, 1, 1]), rl: counts(4, [4, 4, 0])}));
  const claim = page.getByRole("heading", {name: /^Claim 1/});
  await page.getByRole("link", {name: /^Background/}).click();
  await claim.waitFor();
  await page.locator(".evidence svg.plot").first().waitFor();
  await page.goBack();
  await claim.waitFor({state: "hidden"});
  await page.goto(`${page.url()}#how-far-to-believe-it`);
  await page.reload();
  await page.getByRole("heading", {name: "How far to believe it"}).waitFor();
});

test("separate RL trainings are compared with each other", async () => {
  const study = studyOf({base: counts(4, [1, 1, 1, 1]), rl: counts(4, [4, 4, 0, 0]), kl: counts(4, [2, 2, 1, 0])});
  const page = await show(study);
  await says(page, "main section").toContain(
    "At k = 4, the 2 RL runs score from 50.0% to 75.0%, against 100.0% for base"
  );
  expect(await text(page, "main")).not.toContain("It would take two RL trainings");
});

test("the bundled study is called small, and comes after the paper's answer", async () => {
  const own = await dataOf(FULL);
  const data = `${own}-bundled`;
  await cp(own, data, {recursive: true});
  const manifest = JSON.parse(await readFile(`${own}/manifest.json`, "utf8"));
  await writeFile(`${data}/manifest.json`, JSON.stringify({...manifest, bundled: true}));
  const page = await open(data, "index.html");
  await says(page, ".bundled").toMatch(/The small bundled study.*4 runs on 50 problems.*base overtakes it at k = 5/);
  await says(page, ".bundled-answer").toMatch(/one small model.*Sooner, but not more: RL .*from 27.8% to 65.6%/);
  await page.setViewportSize(PHONE);
  await settled(page);
  const {y, height} = await page.locator(".first-screen svg.plot").boundingBox();
  expect(y + height / 2).toBeLessThan(PHONE.height);
  expect(await text(page, ".first-screen .tag")).toBe("The paper");
  expect(await page.locator(".study-side .tag.paper").count()).toBe(0);
  await page.getByText("Showing rl against base on sums").click();
  await page.getByRole("group", {name: "Run"}).getByRole("radio", {name: "taught"}).check();
  await says(page, ".bundled-answer").toContain("taught finds solutions sooner");
  expect(await text(page, ".bundled-answer")).not.toContain("RL");
});

test.each([
  ["one run of counts", {base: counts(4, [0, 1, 4])}, "One run cannot say"],
  ["n = 1", {base: counts(1, [0, 1, 0]), rl: counts(1, [1, 1, 0])}, "One sample of a problem cannot say"],
  [
    "no crossover",
    {base: counts(4, Array(30).fill(0)), rl: counts(4, Array(30).fill(3))},
    "Given 4 attempts, rl solves more"
  ],
  ["too few problems", {base: counts(4, [1, 1, 1]), rl: counts(4, [4, 4, 0])}, "This study cannot tell"]
])("it reads correctly with %s", async (_, runs, answer) => {
  const page = await show(studyOf(runs));
  await says(page, ".answer").toContain(answer);
  await says(page, "main").toContain("To ask a question of your own");
  expect(await page.locator("main").innerText()).not.toMatch(/would need|cannot speak/);
  expect(await page.locator("main").innerText()).not.toMatch(FAULTY);
});
