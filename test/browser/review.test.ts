import {describe, expect, it} from "vitest";
import {labelWriter} from "../../loaders/labels/files.js";
import {BUNDLED_STUDY} from "../../loaders/package.js";
import {siteData} from "../../loaders/site/data.js";
import {newLabel} from "../../src/lib/labels/label.js";
import {hash, judge} from "../lib/report/review/fixtures.js";
import {axeViolations, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {exported, press, says, signIn, text} from "../support/review-page.js";
import {addRows, CORRECT, dumpRows, LUCKY, reviewStudy, studyFolder} from "../support/review-study.js";

const {open} = useBrowser();
const start = async (query = "?queue=audit", options = {}) =>
  open(await siteData(await reviewStudy()), `review.html${query}`, options);
const traceOf = (page) => new URL(page.url()).searchParams.get("trace");

describe("the workbench", () => {
  it("is worked from the keyboard alone", async () => {
    const page = await start();
    expect(await text(page, ".review-progress")).toBe("0 of 6 labelled");
    expect(await text(page, ".bench-problem")).toMatch(/alone number.*Gold answer 7.*Add three and four/s);
    expect(await text(page, ".hint")).toContain("2024");
    expect(await text(page, ".review-counted")).toContain("They leave open whether the crossover");

    await press(page, "?");
    expect(await text(page, "dialog")).toContain("Undo");
    await press(page, "1", "Escape", "j", "j", "j", "k", "g", "a", "n");
    await page.keyboard.type("1 or 2 slips");
    await press(page, "Enter", "2");
    await page.keyboard.type("Ada");
    await press(page, "Enter");
    await says(page, ".review-counted", "CoT-pass@48 is 0.0% to 75.0% for elder");
    expect(await text(page, ".bench-last")).toContain("From elder, sample 0");

    const second = traceOf(page);
    await press(page, "ArrowRight");
    expect(traceOf(page)).not.toBe(second);
    await press(page, "ArrowLeft", "3");
    expect(await text(page, ".review-progress")).toBe("2 of 6 labelled");
    await press(page, "u");
    expect([traceOf(page), await text(page, ".review-progress")]).toEqual([second, "1 of 6 labelled"]);
    await press(page, "o", "1", "1", "1");
    expect(await text(page, ".review-progress")).toBe("4 of 6 labelled, every problem decided");
    await press(page, "1", "1");
    expect(await text(page, ".bench-trace")).toContain("This queue is finished");

    expect(await text(page, ".review-notes")).toContain("6 samples labelled by people, with 1 verdict overruled");
    expect(await text(page, "[aria-label='Problems with at least one valid trace'] tbody")).toBe(
      "elder people 3 1 0 2 0 pupil people 1 1 0 0 0"
    );
    expect(await text(page, ".review-counted")).toContain("CoT-pass@48 is 25.0% to 50.0% for elder");
    const labels = await exported(page);
    expect(labels.find(({problem}) => problem === "alone")).toMatchObject({
      reviewer: {name: "Ada", kind: "person"},
      trace: hash(LUCKY),
      reasoning: "invalid",
      step: 2,
      reason: "arithmetic",
      note: "1 or 2 slips",
      blind: true
    });
    expect(labels.find(({trace}) => trace === second)).toMatchObject({
      reasoning: "valid",
      correct: false,
      blind: false
    });

    await press(page, "Escape", "Tab", "Enter");
    expect(await text(page, ".queue-about")).toContain("under 25%");

    await page.getByText("Read the 1 correct answer with invalid reasoning").click();
    await page.waitForURL(/queue=invalid/);
    await settled(page);
    await press(page, "ArrowRight");
    expect(await text(page, ".wrong-step")).toContain("1924");
  });

  it("gives nothing away before the answer, and takes no label from a held key", async () => {
    const dir = await reviewStudy();
    const all = [...CORRECT.elder.both, ...CORRECT.pupil.both];
    const ref = (response) => ({benchmark: "sums", problem: "both", trace: hash(response)});
    await labelWriter(dir)(
      all.map((response) => newLabel(judge, ref(response), {reasoning: "ambiguous", step: 1, note: "Unsure"}))
    );
    const page = await open(
      await siteData(dir),
      `review.html?order=problem&problem=both&trace=${all.map(hash).sort()[0]}`
    );
    await signIn(page, "Ada");
    const drawn = () =>
      Promise.all(
        [".live-results", ".review-results", ".review-counted"].map((part) => page.innerHTML(part).then(hash))
      );
    const before = await drawn();
    for (let i = 0; i < 3; i++) {
      expect(
        `${page.url()} ${await page.innerHTML(".bench-main")} ${await page.innerHTML(".bench-problem")}`
      ).not.toMatch(/elder|pupil|--run-|sample|Unsure|\(model\)|wrong-step/);
      await page.keyboard.down("2");
      await settled(page);
      await page.keyboard.down("2");
      await page.keyboard.up("2");
      expect(await drawn()).toEqual(before);
    }
    expect(await text(page, ".review-progress")).toBe("3 of 6 labelled");
    await press(page, "2");
    expect(await drawn()).not.toEqual(before);
    await press(page, "ArrowLeft");
    expect(await text(page, ".bench-facts")).toMatch(/From (elder|pupil).*J \(model\): ambiguous.*Unsure/);
    expect(await text(page, "[aria-label=Agreement] tbody")).toContain("J (model) and people 4 0.0%");

    await page.getByLabel("Queue").selectOption("conflicts");
    await says(page, ".review-progress", "4 of 4 labelled");
  });

  it("works every queue control, marks a model, and counts slips", async () => {
    const page = await start("?threshold=25&blind=false");
    expect(await text(page, ".review-progress")).toBe("0 of 16 labelled");
    expect(await text(page, ".bench-facts")).toContain("From elder");
    await page.getByLabel("Queue").selectOption("random");
    await page.getByLabel("Traces", {exact: true}).selectOption("25");
    await says(page, ".review-progress", "0 of 25");
    await page.getByLabel("Queue").selectOption("disagreements");
    await says(page, ".bench-trace", "There are no traces on which");
    await page.getByLabel("Queue").selectOption("exclusive");
    await says(page, ".review-progress", "0 of 1 ");
    await signIn(page, "M", "model");
    await press(page, "c", "2");
    await says(page, ".review-notes", "1 model-labelled sample");
    await page.getByLabel("Count models’ labels").uncheck();
    await says(page, ".review-notes", "No sample is labelled");

    await page.locator(".slip-shares").scrollIntoViewIfNeeded();
    await says(page, ".slip-shares", "Read 384 of 384 traces.");
    expect(await text(page, ".slip-shares tbody")).toBe(
      "elder 49.4% (88 of 178) 7.1% (1 of 14) pupil 50.0% (55 of 110) 0.0% (0 of 82)"
    );
    expect(await axeViolations(page)).toEqual([]);
    await page.getByText("Review the correct traces that have a slip").click();
    await page.waitForURL(/queue=filter/);
    await says(page, ".review-progress", "1 of 1 labelled");
  });

  it("fits a phone, in the dark, and keeps a trace's markup inert", async () => {
    const dir = studyFolder();
    const response = '<img src="http://127.0.0.1:1/x" onerror="window.ran = 1">\n\n<think>Hm.</think>\\boxed{7}';
    await addRows(dir, "elder", [{...dumpRows("elder")[0], response}]);
    const page = await open(await siteData(dir), "review.html", {viewport: PHONE, colorScheme: "dark"});
    expect(await text(page, ".steps")).toContain("<img src=");
    expect(await text(page, ".live-results")).toContain("no estimate of CoT-pass@k yet");
    expect([await overflow(page), await axeViolations(page)]).toEqual([0, []]);
  });

  it("says what it needs for a study of counts", async () => {
    const dir = studyFolder();
    await addRows(dir, "elder", [{problem: "p", n: 100, c: 1}]);
    const page = await open(await siteData(dir), "review.html");
    expect(await text(page, ".bench-trace")).toContain("no text for these samples");
  });
});

describe("the bundled study", () => {
  it("leads from its report to a correct answer with wrong reasoning, and has its default queue read", async () => {
    const page = await open(await siteData(BUNDLED_STUDY), "index.html");
    await page.getByText("A right answer is not right reasoning").scrollIntoViewIfNeeded();
    await page.getByRole("link", {name: "reached by wrong reasoning"}).click();
    await page.waitForURL(/queue=invalid/);
    await says(page, ".bench-facts", "Claude (model): invalid");
    expect(await text(page, ".wrong-step")).toContain("according to Claude (model)");
    expect(await text(page, ".review-notes")).not.toMatch(/by people|not counted/);
    expect(await text(page, "[aria-label^='Problems with'] tbody")).toBe(
      "start models 10 9 0 1 0 grpo models 7 5 0 2 0 grpo-20 models 6 4 1 1 0 distilled models 12 6 5 1 0"
    );
  });
});

describe("the search", () => {
  const search = (query) =>
    reviewStudy()
      .then(siteData)
      .then((data) => open(data, `traces.html?benchmark=sums&${query}`));

  it("counts matches for each run", async () => {
    const page = await search("find=wait");
    await says(page, ".trace-search", "Read 384 of 384 traces.");
    expect(await text(page, ".trace-search tbody")).toBe("elder 192 91 47.4% 181 0.94 pupil 192 55 28.6% 110 0.57");
    await page.getByText("Review the matching traces").click();
    await page.waitForURL(/review/);
    await says(page, ".queue-about", "the filter on the traces page");
  });

  it("cancels a regular expression that never ends, and carries on", async () => {
    const page = await search(`regex=true&find=${encodeURIComponent("(a+)+(a+)+(a+)+b")}`);
    await says(page, ".trace-search", "Read 0 of 384");
    await page.getByRole("button", {name: "Cancel"}).click();
    await says(page, ".trace-search", "Cancelled");
    await expect
      .poll(() => page.workers().filter((worker) => worker.url().includes("search-worker")).length, {timeout: 60_000})
      .toBe(0);
    for (const [query, result] of [
      ["(", "not a regular expression"],
      ["19\\d4", "elder 192 1 "]
    ]) {
      await page.getByLabel("Find in these traces").fill(query);
      await page.keyboard.press("Enter");
      await says(page, ".trace-search", result);
    }
  });
});
