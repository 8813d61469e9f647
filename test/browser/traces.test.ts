import {cpSync, readFileSync, rmSync} from "node:fs";
import {join} from "node:path";
import {afterAll, beforeAll, expect, test} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {openReport} from "../../loaders/site/report.js";
import {MEASURES_FILE, surpriseFile} from "../../src/lib/measures/schema.js";
import {axeViolations, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {HOSTILE_ID, readingStudy} from "../support/reading-study.js";
import {scratch, simulatedStudy, writeDump} from "../support/study.js";

const {open} = useBrowser();
let made, data;
beforeAll(async () => {
  made = await readingStudy();
  data = await siteData(made.study);
});
afterAll(() => rmSync(made.folder, {recursive: true}));

const listed = async (page) => (await settled(page), page.locator(".problems td:first-child").allTextContents());
const params = (page) => Object.fromEntries(new URL(page.url()).searchParams);
const fetched = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .map(({name}) => name)
      .join("\n")
  );
const PATIENT = {timeout: 60_000};
/** Whether it is what a reader sees at its place. */
const inView = (locator) =>
  locator.evaluate((element) => {
    const {x, y, height} = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(x + 2, y + height / 2));
  });
const heads = async (page) => (await settled(page), page.locator(".pane-head strong").allTextContents());

test.each([true, false])("goes from the list to a trace and reloads on it, with Range %s", async (range) => {
  const page = await open(data, "traces.html?benchmark=sums", {range});
  await page.getByLabel("Solved by").selectOption({label: "Only base"});
  await page.getByRole("link", {name: "p3", exact: true}).click();
  await page.getByText("Only base solves this problem").waitFor();
  expect(await heads(page)).toEqual(["Sample 3"]);
  await page.getByLabel("Next sample").click();
  expect(params(page)).toMatchObject({benchmark: "sums", problem: "p3", run: "base", sample: "4"});
  await page.reload();
  await page.getByText("Thinking ·").click();
  await page.getByText("Attempt 4 by base.").waitFor();
  expect(await page.locator("mark.answer annotation").textContent()).toBe("\\boxed{13}");
  expect(await fetched(page)).toMatch(/KaTeX_Main-Regular.woff2/);
  expect(await fetched(page)).not.toMatch(/duckdb|problems.json/);

  await page.getByRole("link", {name: "Next", exact: true}).click();
  await page.getByRole("heading", {name: "Problem p5"}).waitFor();
  await page.goBack();
  await page.getByRole("heading", {name: "Problem p3"}).waitFor();
  await page.getByRole("link", {name: "All problems"}).click();
  expect(await listed(page)).toHaveLength(22);
});

test("sorts, pages, searches and filters the list, and sends the filter to review", async () => {
  const page = await open(data, "traces.html?benchmark=edges");
  await page.getByText("rl holds only counts.").waitFor();
  await page.getByRole("radio", {name: "sums"}).check();
  await page.getByRole("button", {name: "Next"}).click();
  expect(await listed(page)).toEqual(["p40", "p41", "p42", "p43", "p44"]);
  await page.getByLabel("Find a problem").fill("compute");
  await page.getByRole("button", {name: "base", exact: true}).click();
  await page.locator("[aria-sort=ascending] button").press("Enter");
  expect((await listed(page)).slice(0, 3)).toEqual(["p15", "p35", "p10"]);
  await page.getByRole("group", {name: "Samples of"}).getByRole("radio", {name: "rl"}).check();
  await page.getByRole("radio", {name: "Correct"}).check();
  await page.reload();
  expect(await listed(page)).toEqual(["p10", "p30", "p20"]);
  await page.getByText("3 problems, 18 correct samples").waitFor();
  const review = decodeURIComponent(await page.getByText("Review these traces").getAttribute("href"));
  expect(review).toMatch(/review.html\?benchmark=sums.*p10.*p30.*p20.*rl.*correct/);
  await page.getByText("Search the text").click();
  await page.getByLabel("Find in these traces").fill("Attempt 2");
  await page.keyboard.press("Enter");
  await page.locator(".trace-search a[href*='problem=p20&run=rl&sample=2']").waitFor();
  expect(await axeViolations(page)).toEqual([]);
});

test("reaches every hit of a search, and opens one unfolded and in view on a phone", async () => {
  const page = await open(data, "traces.html?benchmark=sums&of=rl&find=attempt 2", {viewport: PHONE});
  const hits = page.getByRole("group", {name: "Pages of hits"});
  await hits.getByText("1–20 of 45").waitFor();
  await page.getByLabel("Match case").check();
  await page.getByText("Save as a tag").click();
  expect(await page.locator(".trace-search pre").textContent()).toContain('{match: "attempt 2", match_case: true}');
  expect(await page.locator(".hits li").count()).toBe(0);
  await page.getByLabel("Find in these traces").fill("Attempt 2");
  expect(await page.locator(".trace-search table").count()).toBe(0);
  await page.keyboard.press("Enter");
  await page.getByText("Save as a tag").waitFor();
  for (let turn = 0; turn < 2; turn++) await hits.getByText("Next").click();
  await page.getByRole("link", {name: "rl, problem p44, sample 2"}).click();
  await expect.poll(() => inView(page.locator(".thinking mark.current")), PATIENT).toBe(true);
  await page.goBack();
  await hits.getByText("41–45 of 45").waitFor();
});

test("stops a search that never ends, and says why", async () => {
  const page = await open(data, "traces.html?benchmark=edges&find=Guess&regex=true");
  await page.getByText("Save as a tag").waitFor();
  await page.clock.install();
  await page.getByLabel("Find in these traces").fill("([^!]+)+!!");
  await page.keyboard.press("Enter");
  const stopped = async () => (await page.clock.fastForward(11_000), page.getByText("it may never end").count());
  await expect.poll(stopped, PATIENT).toBe(1);
});

test("filters on problem columns in DuckDB, within a linked set", async () => {
  const page = await open(data, "traces.html?benchmark=sums&problems=p1,p2,p4,p5,p44");
  await page.getByRole("button", {name: "Filter problems"}).click();
  await page.getByRole("checkbox", {name: "it's odd"}).check();
  expect(await listed(page)).toEqual(["p2", "p5", "p44"]);
  await page.getByLabel("difficulty to").fill("4");
  await page.getByLabel("question contains").fill("find");
  await page.keyboard.press("Escape");
  expect(await listed(page)).toEqual(["p2"]);
  await page.getByLabel("Remove the 5 problems").click();
  await page.reload();
  expect(await listed(page)).toEqual(["p2", "p8"]);
  await page.getByLabel("Remove question contains").click();
  expect(await listed(page)).toEqual(["p2", "p5", "p8"]);
});

test("another benchmark opens on its own list", async () => {
  const page = await open(data, "traces.html?benchmark=sums&problems=p1,p2&of=rl&problem=p1&run=rl&sample=0");
  await page.getByRole("radio", {name: "programs"}).check();
  await page.locator(".problems").waitFor();
  expect([await listed(page), params(page)]).toEqual([["add"], {benchmark: "programs", compare: "base"}]);
});

test("reads two traces side by side, raw, by mouse and by keyboard", async () => {
  const page = await open(data, "traces.html?benchmark=sums&problem=p2&run=base&sample=0");
  await page.getByLabel("Samples of rl").click({position: {x: 36, y: 10}, modifiers: ["Shift"]});
  await page.getByLabel("Samples of base").press("End");
  expect(await heads(page)).toEqual(["Sample 5", "Sample 1"]);
  await page.getByRole("button", {name: /✕ 14/}).click();
  await page.getByRole("radio", {name: "Raw"}).check();
  await page.reload();
  expect(await heads(page)).toEqual(["Sample 1", "Sample 1"]);
  expect(await page.locator(".pane .raw").first().textContent()).toBe(
    "<think>Attempt 1 by base.</think>\n**Adding**, 2 + 10 = 14.\n\nSo \\(\\boxed{14}\\)."
  );
  expect(await page.locator(".pane mark.slip").count()).toBe(1);
  await page.getByLabel("Two side by side").uncheck();
  await page.getByRole("radio", {name: "Rendered"}).check();
  await page.getByLabel("Unfold thinking").check();
  await page.locator(".pane select").selectOption("rl");
  await page.getByText("Attempt 0 by rl.").waitFor();
  expect(params(page)).toEqual({benchmark: "sums", problem: "p2", run: "rl", sample: "0", unfold: "true"});
  await page.setViewportSize(PHONE);
  await page.emulateMedia({colorScheme: "dark"});
  await settled(page);
  expect([await axeViolations(page), await overflow(page)]).toEqual([[], 0]);
});

test("nothing from a dump acts", async () => {
  const page = await open(data, "traces.html?benchmark=edges");
  const inert = async () => {
    await settled(page);
    expect(
      await page.locator("main :is(script, img, style:not(svg *), [href^=javascript], [href='/acted'])").count()
    ).toBe(0);
  };
  await page.getByRole("button", {name: "Filter problems"}).click();
  await inert();
  await page.keyboard.press("Escape");
  await page.getByRole("link", {name: HOSTILE_ID}).click();
  await page.locator(".trace").getByText("<script>window.acted = 1</script>").waitFor();
  await inert();
  expect([params(page).problem, await page.evaluate("window.acted")]).toEqual([HOSTILE_ID, undefined]);
  expect(await fetched(page)).not.toContain("/acted");
});

test("keeps the page small with 1,280 samples and a long trace, and finds its way in both", async () => {
  const page = await open(data, "traces.html?benchmark=edges&problem=many&run=base&sample=0");
  await page.getByText("base · 14 of 1,280 correct").waitFor();
  await page.getByText("Only counts: there are no samples to show.").waitFor();
  expect(await page.locator(".reading > figure *").count()).toBeLessThan(100);
  expect(await page.locator(".pane .katex").count()).toBeLessThan(750);
  await page.locator(".pane .formula").last().scrollIntoViewIfNeeded();
  await page.locator(".pane .formula").last().locator(".katex").waitFor();
  await page.getByLabel("Find in this trace").fill("step 70");
  await page.getByLabel("Previous match").click();
  await page.getByText("11 of 11").waitFor();
  await expect.poll(() => inView(page.locator("mark.current")), PATIENT).toBe(true);
  expect(await page.locator("mark.current").evaluate((mark) => mark.parentElement.textContent)).toMatch(/^Step 709/);
  await page.getByLabel("Jump to").selectOption({index: 1});
  await expect.poll(() => inView(page.locator(".pane .trace-text p").first()), PATIENT).toBe(true);
  expect((await page.locator(".pane").boundingBox()).height).toBeLessThan(900);

  const table = page.locator(".sample-table");
  await table.getByRole("button", {name: "Verdict"}).click();
  await table.getByRole("button", {name: "Route"}).waitFor();
  await table.getByText("✓ Correct").nth(1).click();
  expect(await heads(page)).toEqual(["Sample 104"]);
  await expect.poll(() => inView(page.getByLabel("Next sample")), PATIENT).toBe(true);
  await page.getByLabel("Next sample").click();
  expect(await heads(page)).toEqual(["Sample 201"]);
  await page.getByText(/^\d+ more answers/).click();
  await page.getByRole("button", {name: /✕ 96 /}).click();
  expect(await heads(page)).toEqual(["Sample 96"]);
});

test("shows code highlighted, and a picture with its choices", async () => {
  const page = await open(data, "traces.html?benchmark=programs&problem=add");
  expect(await page.locator(".pane .hljs-keyword").allTextContents()).toEqual(["def", "return"]);
  await page.goto(page.url().replace("programs&problem=add", "pictures&problem=dot"));
  expect(await page.getByAltText("Image 1").evaluate((image) => image.naturalWidth)).toBe(1);
  expect(await page.locator(".choices li").allTextContents()).toEqual(["red", "green"]);
});

test("picks the pair whose solved sets it lists", async () => {
  const study = await simulatedStudy({base: [1, 0], a: [0, 0], b: [1, 2]}, 2);
  const page = await open(await siteData(study), "traces.html?solved=runOnly");
  await page.getByText("No problem passes these filters.").waitFor();
  await page.getByRole("group", {name: "Run"}).getByRole("radio", {name: "b", exact: true}).check();
  expect(await listed(page)).toEqual(["p1"]);
  expect(await page.getByLabel("Solved by").locator(":checked").textContent()).toBe("Only b");
});

test("shades the tokens of a trace that a model has scored", async () => {
  const [{trace}] = (await (await openReport(made.study)).problem("sums", "p1")).samples;
  const scored = {
    benchmark: "sums",
    problem: "p1",
    scoredBy: "base",
    perplexity: 2,
    start: 7,
    lengths: [7, 2],
    surprise: [3, 0]
  };
  const files = {[MEASURES_FILE]: {surpriseDigits: 1}, [surpriseFile(trace, 1)]: {[trace]: [scored]}};
  const copy = scratch();
  cpSync(data, copy, {recursive: true});
  const manifest = {...JSON.parse(readFileSync(join(copy, "manifest.json"), "utf8")), attachments: Object.keys(files)};
  for (const [name, json] of Object.entries({...files, "manifest.json": manifest})) writeDump(join(copy, name), [json]);
  const page = await open(copy, "traces.html?benchmark=sums&problem=p1&run=base&sample=1");
  await page.getByLabel("Previous sample").click();
  await page.locator(".pane").getByRole("radio", {name: "base"}).check();
  await page.reload();
  expect(await page.locator(".raw mark[title^=Probability]").textContent()).toBe("Attempt");
});

test("says what is missing", async () => {
  const page = await open(await siteData(made.study, {traces: "none"}), "traces.html?benchmark=sums");
  await page.getByText("This site was published without its traces.").waitFor();
  for (const [query, words] of [
    ["benchmark=sums&problem=p1", "This site was published without its traces."],
    ["benchmark=sums&problem=p1&run=base&sample=99", "base has no such sample"],
    ["benchmark=sums&problem=p1&run=zz&sample=0", "no run named “zz”"],
    ["benchmark=edges&problem=many&run=rl", "rl holds only counts."],
    ["benchmark=sums&problem=zz", "sums has no problem “zz”."],
    ["benchmark=zz", "no benchmark named “zz”"]
  ]) {
    await page.goto(new URL(`?${query}`, page.url()).href);
    await page.locator(".state").getByText(words).waitFor();
  }
});
