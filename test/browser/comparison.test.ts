import {beforeAll, expect, test} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {axeViolations, downloaded, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {columnsStudy} from "../support/columns-study.js";
import {says, text} from "../support/made-up-studies.js";

const {open} = useBrowser();
let data;
beforeAll(async () => (data = await siteData(await columnsStudy())));

const params = (page) => Object.fromEntries(new URL(page.url()).searchParams);
const listed = (page) => page.locator(".problems td:first-child").allTextContents();
const nav = (page, name) =>
  follow(page, page.getByRole("navigation", {name: "Pages"}).getByRole("link", {name, exact: true}));

async function follow(page, link) {
  await Promise.all([page.waitForEvent("load"), link.click()]);
  await settled(page);
}

/** Of the figure that holds `part`, since a page's other figures may be drawn before it or after. */
async function csvOf(page, part) {
  const figure = page.getByRole("figure").filter({has: page.locator(part)});
  return (await downloaded(page, figure.getByLabel("Download as CSV"))).text;
}

test("a column that only a dump has is filtered on, grouped by and exported", async () => {
  const page = await open(data, "traces.html");
  await page.getByLabel("Group samples by").selectOption("strategy");
  await says(page, ".groups tbody").toMatch(/beam ?41.7% of 24 ?41.7% of 24 ?62.5% of 24 ?greedy ?33.3% of 24/);
  expect(await csvOf(page, ".groups")).toContain("strategy,greedy,base,24,8,dump");

  await follow(page, page.getByRole("link", {name: "beam"}));
  await says(page, ".comparison .notice").toMatch(
    /Only 48 of 96 samples of base and late are counted.*not the whole run/
  );
  await page.getByRole("button", {name: "Filter samples"}).click();
  await page.getByLabel("Column").selectOption("rm_score");
  await page.getByRole("checkbox", {name: /^0 /}).check();
  await page.getByRole("checkbox", {name: /^0.5 /}).check();
  await page.keyboard.press("Escape");
  await says(page, ".tally").toContain("6 problems, 36 samples");
  expect(JSON.parse(params(page).samples)).toEqual({strategy: ["beam"], rm_score: ["0", "0.5"]});
  expect(await axeViolations(page)).toEqual([]);

  await page.getByRole("link", {name: "p5", exact: true}).click();
  await says(page, ".run-row").toContain("base · 1 of 2 correct, 50.0% beam · 1 of 2 correct");
  await says(page, ".pane .own-columns").toBe("strategy: beam · rm_score: 0");
  expect(await csvOf(page, ".run-row")).toMatch(/strategy,rm_score[^]*,beam,0.5,/);
  await page.goBack();
  await says(page, ".tally").toContain("6 problems, 36 samples");

  await nav(page, "Boundary");
  await says(page, ".finding").toContain("Among the filtered samples only:");
  await says(page, ".readout").toContain("pass@2: base 83.3%, late 66.7%");
  await says(page, ".figure-source").toContain("only samples with strategy: beam; rm_score: 0, 0.5");
});

test("the workbench filters and groups by such a column too", async () => {
  const page = await open(data, "review.html?compare=early&queue=random&group=strategy");
  await says(page, ".groups tbody").toMatch(/beam.*100.0% of 1 ?1 of 9 labelled ?greedy.*0.0% of 1 ?1 of 9 labelled/);
  const all = await text(page, ".review-progress");
  await follow(page, page.getByRole("link", {name: "greedy"}));
  await page.getByLabel("Queue").selectOption("random");
  await says(page, ".review-progress").not.toBe(all);
  await says(page, ".bench-trace").toMatch(/Try [1357] by/);
  await says(page, ".groups tbody").not.toContain("beam");
});

test("a filter on the verdict is said to give no pass@k", async () => {
  const page = await open(data, `boundary.html?samples=${JSON.stringify({correct: ["true"]})}`, {
    viewport: PHONE,
    colorScheme: "dark"
  });
  await says(page, ".comparison .notice").toContain("A curve over them is no pass@k");
  expect([await overflow(page), await axeViolations(page)]).toEqual([0, []]);
});

test("every kind of link carries a comparison that is not the default, and both ends agree", async () => {
  const asked = {compare: "early", parent: "late", verdicts: "reviewed", where: JSON.stringify({level: ["high"]})};
  const page = await open(data, `index.html?${new URLSearchParams(asked)}`);
  const at = (name) =>
    expect([new URL(page.url()).pathname, params(page)]).toMatchObject([expect.stringContaining(name), asked]);
  const FIGURES = "pass@8: late 66.7%, early 66.7%";
  await says(page, ".opening .readout").toContain(FIGURES);

  await follow(page, page.getByRole("link", {name: "Take this apart"}));
  at("boundary");
  await says(page, ".readout").toContain(FIGURES);
  await says(page, ".figure-source").toContain(
    "3 problems, n = 8, verdicts: as reviewed, only problems with level: high"
  );

  // A subtitle's link, to a list. By the verdicts that stand, p4 would be above the diagonal.
  await follow(page, page.getByRole("link", {name: "2 on it"}));
  at("traces");
  expect(await listed(page)).toEqual(["p3", "p4"]);
  expect(await page.locator(".problems .change").allTextContents()).toEqual(["0", "0"]);
  await page.getByRole("link", {name: "p4", exact: true}).click();
  await says(page, ".run-row").toContain("early · 0 of 8 correct");
  at("traces");

  // A chart's mark, to one problem.
  await nav(page, "Boundary");
  await follow(page, page.locator('svg a:has([aria-label^="early, accuracy 0"])').first());
  at("traces");
  await page.getByRole("heading", {name: "Problem p4"}).waitFor();

  await page.getByRole("link", {name: "All problems"}).click();
  await says(page, ".tally").toContain("3 problems, 72 samples");
  await page.getByText("Search the text").click();
  await page.getByLabel("Find in these traces").fill("Try 0 by early");
  await page.keyboard.press("Enter");
  await follow(page, page.getByRole("link", {name: "early, problem p4, sample 0"}));
  at("traces");
  await says(page, ".pane").toMatch(/✕ Wrong · overruled.*a test: invalid the answer is wrong Only a guess/);

  await page.getByRole("link", {name: "All problems"}).click();
  await follow(page, page.getByRole("link", {name: "Review these traces"}));
  at("review");
  await says(page, ".review-counted").toMatch(/CoT-pass@8 is \S+ to 66.7% for late and \S+ to 66.7% for early/);
  await page.getByLabel("Blind").uncheck();
  await follow(page, page.locator(".bench-facts a").first());
  at("traces");

  for (const [name, path] of [
    ["What pass@k means", "explain"],
    ["Measures", "measures"],
    ["Notebook", "notebook"],
    ["Report", "index"]
  ]) {
    await nav(page, name);
    at(path);
    if (path === "explain")
      await says(page, ".figure-source").toContain("verdicts: as reviewed, only problems with level: high");
  }
  await page.getByRole("link", {name: "Background: the paper"}).click();
  await follow(page, page.getByRole("link", {name: "audit traces yourself"}));
  at("review");
});

test("one answer counts everywhere, and overrulings that are not counted are said", async () => {
  const page = await open(data, "traces.html?problem=p0&run=base&sample=1");
  await says(page, ".pane .verdict").toMatch(/✕ Wrong ?Answer 41.*This grader: correct, reading “40”/);
  await says(page, ".run-row:first-child .answers").toContain("✕ 41");
  await says(page, ".figure-source").toContain("verdicts: the dump’s, not counting 1 overruling by reviewers");
  await page.getByLabel("Verdicts", {exact: true}).focus();
  await page.getByLabel("Verdicts", {exact: true}).selectOption("passk");
  await says(page, ".pane .verdict").toMatch(/✓ Correct ?Answer 40/);
  await says(page, ".run-row:first-child").toMatch(/2 of 8 correct.*✓ 40/);
  expect(await page.evaluate("document.activeElement.ariaLabel")).toBe("Verdicts");
});

test("an overruling given on a static site counts on its other pages", async () => {
  const page = await open(data, `review.html?queue=filter#scope=${JSON.stringify({problems: ["p4"], runs: ["late"]})}`);
  await page.evaluate("localStorage.setItem('passk:reviewer', 'person:another test')");
  await page.reload();
  await settled(page);
  await page.keyboard.press("o");
  await page.keyboard.press("1");
  await nav(page, "Boundary");
  await says(page, ".readout").toContain("late 66.7%");
  await page.getByLabel("Verdicts", {exact: true}).selectOption("reviewed");
  await says(page, ".readout").toContain("late 83.3%");
});

test("maj@k has a finding of its own", async () => {
  const page = await open(data, "boundary.html?measure=maj");
  await says(page, ".finding-sentence").toMatch(/^In maj@k, late leads base at every k/);
});

test("pages open on one run, read their own older keys, and say what they do not know", async () => {
  const page = await open(data, "boundary.html");
  const visit = async (path) => (await page.goto(new URL(path, page.url()).href), settled(page));
  const chosen = () => page.locator("[data-key=run] :checked").inputValue();
  for (const [path, run] of [
    ["boundary.html", "late"],
    ["traces.html", "late"],
    ["review.html", "late"],
    ["boundary.html?run=early", "early"],
    ["traces.html?pair=early", "early"],
    ["traces.html?solved=parentOnly", "early"],
    ["traces.html?problem=p1&run=early&sample=0", "late"],
    ["review.html?compare=early", "early"],
    ["index.html?comparison=early against base on sums", "early"],
    ["explain.html?examples=base and early (sums)", "early"]
  ]) {
    await visit(path);
    expect(await chosen(), path).toBe(run);
  }
  for (const [path, words] of [
    ["boundary.html?run=zz", "sums has no run named “zz”"],
    ["index.html?benchmark=zz", "no benchmark named “zz”"],
    ["review.html?parent=zz", "sums has no run named “zz”"]
  ]) {
    await visit(path);
    await says(page, ".no-scene").toContain(words);
    expect(await page.locator(".finding:visible, .workbench").count()).toBe(0);
  }
  await page.getByRole("button", {name: "Show the default comparison"}).click();
  await page.locator(".workbench").waitFor();
});

test.each(["review.html", "index.html"])(
  "%s keeps no figure of the study once a filter leaves nothing",
  async (path) => {
    const page = await open(data, path);
    const figures = page.locator(".figure-source:visible", {hasText: "verdicts:"});
    await figures.first().waitFor();
    await page.locator(".comparison summary").first().click();
    await page.getByRole("button", {name: "Filter problems"}).click();
    await page.getByLabel("question contains").fill("no such words");
    await says(page, ".no-scene").toContain("No problem passes these filters");
    await expect.poll(() => figures.count(), {timeout: 20_000}).toBe(0);
  }
);

test("the notebook loads the text on demand, of the study or of one comparison", async () => {
  const sql = "SELECT count(*) AS joined FROM samples JOIN traces USING (trace) WHERE response LIKE '%wait%'";
  const page = await open(data, `notebook.html?where=${JSON.stringify({level: ["high"]})}`);
  await page.getByRole("button", {name: "Add SQL", exact: true}).click();
  await page.keyboard.insertText(sql);
  await page.keyboard.press("Control+Enter");
  await says(page, ".cell:last-child td").toBe("70");
  await page.locator(".cell:last-child").getByLabel("Text of").selectOption("comparison");
  await says(page, ".cell:last-child .figure-source").toContain("traces holds only base and late on sums, as filtered");
});
