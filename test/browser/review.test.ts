import {appendFile} from "node:fs/promises";
import {join} from "node:path";
import {describe, expect, it, onTestFinished} from "vitest";
import {labelWriter, readLabels} from "../../loaders/labels/files.js";
import {BUNDLED_STUDY} from "../../loaders/package.js";
import {serve} from "../../loaders/server/serve.js";
import {siteData} from "../../loaders/site/data.js";
import {newLabel} from "../../src/lib/labels/label.js";
import {currentLabels} from "../../src/lib/labels/log.js";
import {hash, judge} from "../lib/report/review/fixtures.js";
import {axeViolations, settled, useBrowser} from "../support/browser.js";
import {comesToSay, exported, goWithClock, ready, says, signIn, text, traceOf, work} from "../support/review-page.js";
import {CORRECT, LUCKY, reviewStudy} from "../support/review-study.js";

const {open, visit} = useBrowser();

describe("the workbench", () => {
  it("is worked from the keyboard alone", async () => {
    const page = await open(await siteData(await reviewStudy()), "review.html?queue=audit");
    await says(page, ".review-progress", "0 of 6 labelled");
    await says(page, ".hint", "2024");
    expect(await text(page, ".bench-problem")).toMatch(/alone number.*Gold answer 7.*Add three and four/s);

    await work(page, "?");
    expect(await text(page, "dialog")).toContain("Undo");
    await work(page, "1", "Escape");
    await page.locator("dialog").waitFor({state: "detached"});
    await work(page, "j", "j", "j", "k", "g", "a", "n");
    await page.keyboard.type("1 or 2 slips");
    await work(page, "Enter", "2");
    await page.keyboard.type("Ada");
    await page.keyboard.press("Enter");
    await says(page, ".bench-last", "From elder, sample 0");
    await ready(page);

    const [second, secondHash] = [
      await traceOf(page),
      new URL(await page.evaluate("location.href")).searchParams.get("trace")
    ];
    await work(page, "ArrowRight");
    expect(await traceOf(page)).not.toBe(second);
    await work(page, "ArrowLeft", "3");
    expect(await text(page, ".review-progress")).toBe("2 of 6 labelled");
    await work(page, "u");
    expect([await traceOf(page), await text(page, ".review-progress")]).toEqual([second, "1 of 6 labelled"]);
    await work(page, "o", "1", "1", "1");
    expect(await text(page, ".review-progress")).toBe("4 of 6 labelled, every problem decided");
    await work(page, "1", "1");
    expect(await text(page, ".bench-trace")).toContain("This queue is finished");

    await says(page, ".review-notes", "6 samples labelled by people, with 1 verdict overruled");
    await says(page, "[aria-label^='Problems with'] tbody", "elder people 3 1 0 2 0 pupil people 1 1 0 0 0");
    await says(page, ".review-counted", "CoT-pass@48 is 25.0% to 50.0% for elder");
    const labels = await exported(page);
    expect(labels.find(({problem}) => problem === "alone")).toMatchObject({
      ...{reviewer: {name: "Ada", kind: "person"}, trace: hash(LUCKY), blind: true},
      ...{reasoning: "invalid", step: 2, reason: "arithmetic", note: "1 or 2 slips"}
    });
    expect(labels.find(({trace}) => trace === secondHash)).toMatchObject({
      reasoning: "valid",
      correct: false,
      blind: false
    });
    expect(await page.getByText("Read the 1 correct answer with invalid").getAttribute("href")).toContain(
      "queue=invalid"
    );

    await work(page, "Escape", "Tab", "Enter");
    await says(page, ".queue-about", "under 25%");
  });

  it("gives nothing away before the answer, takes no label from a held key, and has other queues", async () => {
    const dir = await reviewStudy();
    const all = [...CORRECT.elder.both, ...CORRECT.pupil.both].map(hash).sort();
    const opinion = {reasoning: "ambiguous", step: 1, note: "Unsure"};
    await labelWriter(dir)(all.map((trace) => newLabel(judge, {benchmark: "sums", problem: "both", trace}, opinion)));
    const page = await open(await siteData(dir), `review.html?order=problem&problem=both&trace=${all[0]}`);
    await signIn(page, "Ada");
    const drawn = async () => {
      await settled(page);
      return Promise.all([".live-results", ".review-results", ".review-counted"].map((part) => text(page, part)));
    };
    const before = await drawn();
    for (let i = 0; i < 3; i++) {
      const seen = [page.url(), await page.innerHTML(".bench-main"), await page.innerHTML(".bench-problem")];
      expect(seen.join()).not.toMatch(/elder|pupil|--run-|sample|Unsure|\(model\)|wrong-step/);
      for (let down = 0; down < 2; down++) await page.keyboard.down("2").then(() => ready(page));
      await page.keyboard.up("2");
    }
    expect([await text(page, ".review-progress"), await drawn()]).toEqual(["3 of 6 labelled", before]);
    await work(page, "2");
    await expect.poll(drawn, {timeout: 60_000}).not.toEqual(before);
    await work(page, "ArrowLeft");
    expect(await text(page, ".bench-facts")).toMatch(/From (elder|pupil).*J \(model\): ambiguous.*Unsure/);
    await says(page, "[aria-label=Agreement] tbody", "J (model) and people 4 0.0%");

    const choose = (queue) => page.getByLabel("Queue").selectOption(queue);
    await choose("random");
    await page.getByLabel("Traces", {exact: true}).selectOption("25");
    await says(page, ".review-progress", " of 25");
    await choose("disagreements");
    await says(page, ".bench-trace", "There are no traces on which");
    await choose("exclusive");
    await page.getByLabel("Blind").uncheck();
    await says(page, ".bench-facts", "From elder");
    await signIn(page, "M", "model", false);
    await work(page, "c", "2");
    await says(page, ".review-notes", "1 model-labelled sample");
    await page.getByLabel("Count models’ labels").uncheck();
    await expect.poll(() => text(page, ".review-notes"), {timeout: 60_000}).not.toContain("model-labelled");

    await page.locator(".slip-shares").scrollIntoViewIfNeeded();
    await says(page, ".slip-shares", "Read 384 of 384 traces.");
    await says(
      page,
      ".slip-shares tbody",
      "elder 49.4% (88 of 178) 7.1% (1 of 14) pupil 50.0% (55 of 110) 0.0% (0 of 82)"
    );
    expect(await page.getByText("Review the correct traces that have a slip").getAttribute("href")).toContain(
      hash(LUCKY)
    );
  });

  it("takes two reviewers, under the study's own guidelines, through to a settlement", async () => {
    const dir = await reviewStudy();
    await appendFile(join(dir, "study.yaml"), "review: {question: Is it sound?, reasons: {units: a unit is lost}}\n");
    const server = await serve(dir, 0);
    onTestFinished(server.close);
    const [ada, bob] = [await visit(`${server.url}data/manifest.json`), await visit(`${server.url}data/manifest.json`)];
    for (const page of [ada, bob]) await goWithClock(page, `${server.url}review.html?queue=audit&order=problem`);
    expect(await text(ada, ".guidelines")).toMatch(
      /^Is it sound\?.*A right answer does not excuse.*units, a unit is lost\./
    );

    const note = async (page, words) => {
      await work(page, "n");
      await page.keyboard.type(words);
      await work(page, "Enter");
    };
    await signIn(ada, "Adda");
    await note(ada, "Only a slip");
    await work(ada, "1", "1", "1", "2", "2");
    await signIn(ada, "Ada", "person", true);
    expect(await text(ada, ".review-progress")).toContain("5 of 6 labelled");
    await work(ada, "2");
    await signIn(bob, "Bob");
    await note(bob, "The sum is wrong");
    await work(bob, "i", "2", "1", "1", "2", "2", "1");

    // They agree on 4 of 6: κ = (2/3 − 1/2) / (1 − 1/2).
    const agreement = "Ada and Bob 6 66.7% 0.33";
    for (const page of [ada, bob]) await comesToSay(page, ".team", agreement);
    await says(ada, ".conflict-count", "2 conflicts open, 0 settled");
    await ada.getByLabel("Queue").selectOption("conflicts");
    await says(ada, ".review-progress", "0 of 2 settled, 2 still open");
    await says(ada, ".bench-facts", "Ada: valid Only a slip Bob: invalid units The sum is wrong");
    expect(await axeViolations(ada)).toEqual([]);
    await work(ada, "2");
    await says(ada, ".conflict-count", "1 conflict open, 1 settled");
    await work(ada, "1");
    await says(ada, ".bench-trace", "Every conflict is settled");
    await says(ada, ".review-notes", "Read the 3 correct answers with invalid reasoning");
    await comesToSay(bob, ".team", "0 conflicts open, 2 settled");
    await says(bob, ".review-notes", "Read the 3 correct answers with invalid reasoning");

    // Bob changes his mind about the last, with the others in view.
    await work(bob, "ArrowLeft");
    expect(await text(bob, ".bench-facts")).toContain("Settled by Ada: valid");
    await work(bob, "2");
    await comesToSay(ada, ".review-progress", "1 of 2 settled, 1 still open");
    await says(ada, ".bench-facts", "A label has changed since this was settled");
    await says(ada, ".conflict-count", "1 conflict open");
    expect(await text(ada, ".team")).toContain(agreement);
    const lucky = currentLabels(await readLabels(dir)).filter(({problem}) => problem === "alone");
    expect(lucky).toMatchObject([
      {reviewer: {name: "Ada"}, reasoning: "valid"},
      {reviewer: {name: "Bob"}, reasoning: "invalid", reason: "units"},
      {reviewer: {name: "Ada"}, reasoning: "invalid", settles: [lucky[0].id, lucky[1].id]}
    ]);
  });
});

describe("the bundled study", () => {
  it("leads from its report to a correct answer with wrong reasoning, and has the paper's audit read", async () => {
    const page = await open(await siteData(BUNDLED_STUDY), "index.html?benchmark=word-problems&compare=grpo");
    await page.getByText("A right answer is not right reasoning").scrollIntoViewIfNeeded();
    await page.getByRole("link", {name: "reached by wrong reasoning"}).click();
    await page.waitForURL(/queue=invalid/);
    await says(page, ".bench-facts", "Claude (model): invalid");
    expect(await text(page, ".wrong-step")).toContain("according to Claude (model)");
    expect(await text(page, ".review-notes")).not.toMatch(/by people|not counted/);
    for (const row of ["start models 10 9 0 1 0", "grpo models 7 5 0 2 0", "distilled models 12 6 5 1 0"])
      expect(await text(page, "[aria-label^='Problems with'] tbody")).toContain(row);
  });
});

it("searches the traces, cancels a regular expression that never ends, and leads to a review of the matches", async () => {
  const endless = encodeURIComponent("(a+)+(a+)+(a+)+b");
  const page = await open(await siteData(await reviewStudy()), `traces.html?benchmark=sums&regex=true&find=${endless}`);
  await says(page, ".trace-search", "Read 0 of 384");
  await page.getByRole("button", {name: "Cancel"}).click();
  await says(page, ".trace-search", "Cancelled");
  await expect
    .poll(() => page.workers().filter((worker) => worker.url().includes("search-worker")).length, {timeout: 60_000})
    .toBe(0);
  for (const [query, result] of [
    ["(", "not a regular expression"],
    ["wait", "elder 192 91 47.4% 181 0.94 pupil 192 55 28.6% 110 0.57"]
  ]) {
    await page.getByLabel("Find in these traces").fill(query);
    await page.keyboard.press("Enter");
    await says(page, ".trace-search", result);
  }
  await page.getByText("Review the matching traces").click();
  await says(page, ".queue-about", "the filter on the traces page");
});
