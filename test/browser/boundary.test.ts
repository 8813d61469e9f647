import {expect, test} from "vitest";
import {axeViolations, downloaded, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {counts, dataOf, FULL, says, studyOf, text} from "../support/made-up-studies.js";

const {open} = useBrowser();
const show = async (study, query = "", options = {}) => open(await dataOf(study), `boundary.html${query}`, options);
const problemsOf = async (link) => new URL(await link.getAttribute("href")).searchParams.get("problems").split(",");
const HARD = Array.from({length: 10}, (_, i) => `s${28 + i}`);

test("it opens on the latest RL run, with the verdict, the regions and every figure, and no DuckDB", async () => {
  const page = await show(FULL);
  await says(page, ".finding").toMatch(
    /rl leads at first, and base overtakes it at k = 5; the crossover is established/
  );
  await says(page, ".finding").toContain("only 40 problems");
  await says(page, ".readout").toContain("pass@16: base 95.0%, rl 70.0%. Difference −25.0 points");
  await says(page, ".figure-title").toContain(
    "The curves cross on 2 of 3 benchmarks, and the crossover is established on 1"
  );
  const titles = await text(page, ".figure-title");
  expect(titles).toMatch(/rl ahead for k = 1–3, unresolved for k = 4–6, base ahead for k = 7–16/);
  expect(titles).toContain("10 problems are solved only by base, and none only by rl");
  expect(titles).toContain("rl is right more often on 28 problems, and less often on 10");
  expect(titles).toContain(
    "For 1,600 tokens a problem, base reaches 95.0% with 16 samples and rl reaches 70.0% with 4"
  );
  expect(await text(page, "main")).toContain("ΔSE, is +29.4 points");
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({name}) => name));
  expect(fetched.filter((name) => /duckdb/i.test(name))).toEqual([]);
  expect((await downloaded(page, page.getByLabel("Download as CSV").first())).text).toContain("rl,1,0.65625");
  expect(await axeViolations(page)).toEqual([]);
});

test("k, the measure and τ work from the keyboard and the chart, and survive a reload", async () => {
  const page = await show(FULL);
  await page.getByRole("slider", {name: "Samples per problem, k"}).press("Home");
  await says(page, ".readout").toMatch(/pass@1: base 27.8%, rl 65.6%.*: rl ahead/);
  await page.getByRole("radio", {name: "pass^k"}).check();
  const chart = page.locator(".curves-view svg.plot").nth(1);
  await settled(page);
  await chart.click({position: {x: (await chart.boundingBox()).width - 14, y: 100}});
  await says(page, ".readout").toContain("pass^16: base 0.0%, rl 0.0%");
  await page.getByRole("radio", {name: "maj@k"}).check();
  await says(page, ".readout").toContain("maj@16: base 0.0%, rl 70.0%");
  await page.getByRole("radio", {name: "both"}).check();
  await page.getByLabel("Each run’s own band").check();
  await page.getByRole("slider", {name: /Required share/}).press("Home");
  await page.reload();
  await settled(page);
  await says(page, ".figure-title").toContain(
    "At k = 16, rl is 25.0 points behind in pass@k and 70.0 points ahead in maj@k"
  );
  await says(page, ".figure-title").toContain("rl solves 70.0% of problems at least 5% of the time, and base 95.0%");
  expect(await page.locator(".curves-view svg.plot").first().locator("[aria-label=area]").count()).toBe(4);
});

test("marks lead to their problems", async () => {
  const page = await show(FULL);
  const mark = (label) => page.locator(`svg a:has([aria-label^="${label}"])`);
  expect(await problemsOf(page.locator(".readout a").last())).toEqual(HARD);
  expect(await problemsOf(mark("Only base"))).toEqual(HARD);
  expect(await problemsOf(mark("base, accuracy (0, 0.1]"))).toEqual(HARD);
  expect(await problemsOf(mark("Problems s28"))).toEqual(HARD);
  expect(await problemsOf(page.getByLabel("Solved sets").getByRole("link", {name: "2", exact: true}))).toEqual([
    "s38",
    "s39"
  ]);
});

test("filters are queried, keep their place in the URL, and can leave nothing", async () => {
  const page = await show(FULL);
  await page.getByRole("button", {name: "Filter problems"}).click();
  await page.getByRole("group", {name: "guessable"}).getByLabel("false").check();
  await says(page, ".readout").toContain("base 94.3%, rl 80.0%");
  await page.getByRole("group", {name: "level"}).getByLabel("hard").check();
  await says(page, ".readout").toContain("base 71.4%, rl 0.0%");
  expect(JSON.parse(new URL(page.url()).searchParams.get("where"))).toEqual({guessable: ["false"], level: ["hard"]});
  await page.getByLabel("question contains").fill("no such words");
  await says(page, ".no-scene").toContain("No problem passes these filters");
  expect(await page.locator(".finding:visible").count()).toBe(0);
  await page.keyboard.press("Escape");
  await page.getByRole("radio", {name: "quiz"}).check();
  await says(page, ".figure-source").toContain("quiz, 6 problems");
});

test("runs can be chosen, compared with any other or with nothing, and added to the chart", async () => {
  const page = await show(FULL);
  await page.getByRole("group", {name: "Run"}).getByRole("radio", {name: "taught"}).check();
  await says(page, ".finding").toContain("taught leads or ties base at every k");
  await page.getByLabel("Against", {exact: true}).selectOption("early");
  await says(page, ".finding").toContain("taught leads or ties early");
  await page.getByRole("group", {name: "Also draw"}).getByLabel("rl", {exact: true}).check();
  await says(page, ".curves-view .end-labels").toMatch(/early ?taught ?rl/);
  await page.getByLabel("Against", {exact: true}).selectOption("nothing");
  await page.reload();
  await says(page, ".finding").toContain("taught solves 88.8% of problems with one sample, and 95.0% with 16");
});

test("switching verdicts moves the curves, and disagreements that flip a problem come first", async () => {
  const page = await show(FULL);
  await says(page, ".grading-table").toMatch(
    /No answer ?1 \(0.2%\) ?0.*disagree ?1 \(0.2%\) ?9 \(1.4%\).*fallback ?1 \(0.2%\) ?0/
  );
  await says(page, ".figure-title").toContain("Regrading moves base most: up by 2.5 points at k = 16");
  await says(page, ".figure-title").toContain("fallback on moves base most: up by 2.5 points at k = 16");
  await says(page, ".disagreements tbody tr:first-child").toMatch(/^ ?s38 flips ?base ?138 ?138 ?wrong ?correct/);
  expect(await page.locator(".disagreements tbody a").nth(1).getAttribute("href")).toContain(
    "problem=s38&run=base&sample=0"
  );
  await page.getByRole("button", {name: "Next"}).click();
  await says(page, ".disagreements tbody td:first-child").toMatch(/^ ?s7 +s8 ?$/);
  await page.getByRole("button", {name: "Previous"}).click();
  await says(page, ".pager").toContain("1–8 of 10");
  await page.getByLabel("Verdicts", {exact: true}).selectOption("passk");
  await says(page, ".readout").toContain("base 97.5%");
  await page.getByLabel("Verdicts", {exact: true}).selectOption("fallback");
  await says(page, ".readout").toContain("base 100.0%");
});

test("multiple-choice problems bring the guessing line, and one switch drops both", async () => {
  const page = await show(FULL, "?benchmark=quiz", {viewport: PHONE, colorScheme: "dark"});
  await says(page, ".readout").toContain("base 33.3%");
  await says(page, ".grading-table .notice").toContain("cannot read the gold answer of 1 problem");
  expect((await downloaded(page, page.getByLabel("Download as CSV").first())).text).toMatch(/guessing,1,0.08333/);
  expect([await overflow(page), await axeViolations(page)]).toEqual([0, []]);
  await page.getByLabel("Drop 2 multiple-choice problems").check();
  await says(page, ".readout").toContain("base 0.0%");
  expect(await text(page, ".end-labels")).not.toContain("guessing");
});

test("code has no vote, and unequal n is named beside the verdict", async () => {
  const page = await show(FULL, "?benchmark=programs&measure=maj");
  await says(page, ".curves-view .notice").toContain("maj@k is not applicable to code");
  await says(page, ".finding .warnings").toContain("Unequal n: base has 8 samples a problem and rl has 4");
  await says(page, "main").toContain("Expected at equal k = 4");
});

test.each([
  [
    "one run of counts",
    {base: counts(4, [0, 1, 4])},
    ["base solves 41.7% of problems with one sample", "needs two runs", "needs each sample’s answer", "token count"]
  ],
  [
    "n = 1",
    {base: counts(1, [0, 1, 0]), rl: counts(1, [1, 1, 0])},
    ["rl leads base by 33.3 points at k = 1", "only k = 1 can be measured"]
  ],
  [
    "no crossover",
    {base: counts(4, Array(30).fill(0)), rl: counts(4, Array(30).fill(3))},
    ["rl leads base at every k from 1 to 4, and the 95% band supports that lead throughout"]
  ],
  ["one problem", {base: counts(4, [1]), rl: counts(4, [2])}, ["with one problem there is no band"]],
  ["no samples", {}, ["This study has no samples yet"]]
])("it reads correctly with %s", async (_, runs, phrases) => {
  const page = await show(studyOf(runs), "?measure=both");
  for (const phrase of phrases) await says(page, "main").toContain(phrase);
  await settled(page);
  expect(await page.locator("main").innerText()).not.toMatch(
    /NaN|undefined|null|Infinity|could not be shown|[\uE000\uE001]/
  );
});

test("the average has its own finding and advice, leads to its benchmarks, and gives way to best@k on one", async () => {
  const page = await show(FULL);
  await page.getByRole("radio", {name: "average"}).check();
  await says(page, ".finding").toMatch(/On average, rl leads base at every k from 1 to 4.*k stops at 4/);
  await says(page, ".warnings").toContain("On programs: Unequal n");
  await page.getByRole("slider", {name: "Samples per problem, k"}).press("Home");
  // base has 27.8%, 8.3% and 21.9%, and rl 65.6%, 100% and 50%.
  await says(page, ".readout").toMatch(/base 19.3%, rl 71.9%.*sums \+37.8, quiz \+91.7, programs \+28.1/);
  await says(page, ".one-k").toContain("Only if k = 1 was chosen in advance");
  expect(await page.getByRole("heading", {name: "Problem by problem"}).isVisible()).toBe(false);
  await page.getByText("What should I buy next?").click();
  await says(page, ".next").toMatch(/buy more problems.*programs widens it most.*A rough forecast for k = 32/);
  await page.reload();
  await says(page, ".next .figure-source").toContain("the average of sums");
  expect(await axeViolations(page)).toEqual([]);

  await page.locator(".readout").getByRole("link", {name: "sums"}).click();
  await says(page, ".readout").toContain("pass@1: base 27.8%");
  await page.getByRole("radio", {name: "best@k"}).check();
  await page.getByRole("slider", {name: "Samples per problem, k"}).press("End");
  // A run's samples all have as many tokens, so that score picks blindly. A right answer has more characters than 7.
  await says(page, ".readout").toContain("best@16: base 27.8%, rl 65.6%");
  await page.getByLabel("Score", {exact: true}).selectOption("characters");
  await says(page, ".readout").toContain("best@16: base 95.0%");
  await says(page, ".finding").toContain("In best@k by the most characters");
  await page.getByRole("radio", {name: "programs"}).check();
  await says(page, ".curves-view .notice").toContain("one has no characters");
});
