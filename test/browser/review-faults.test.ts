// No label is ever lost, and none is given by accident.
import {readFile, rm, writeFile} from "node:fs/promises";
import {join} from "node:path";
import {expect, it, onTestFinished} from "vitest";
import {exportStudy} from "../../loaders/export/export.js";
import {labelWriter, readLabels} from "../../loaders/labels/files.js";
import {serve} from "../../loaders/server/serve.js";
import {siteData} from "../../loaders/site/data.js";
import {newLabel} from "../../src/lib/labels/label.js";
import {currentLabels, formatEvents} from "../../src/lib/labels/log.js";
import {jsonl} from "../lib/dumps/support.js";
import {bob, hash, label} from "../lib/report/review/fixtures.js";
import {axeViolations, overflow, PHONE, settled, useBrowser, WIDE} from "../support/browser.js";
import {comesToSay, exported, goWithClock, ready, says, signIn, text, work} from "../support/review-page.js";
import {addRows, dumpRows, LUCKY, reviewStudy, studyFolder} from "../support/review-study.js";

const {open, visit, faults} = useBrowser();
const file = (name, content) => ({name, mimeType: "text/plain", buffer: Buffer.from(content)});
const choose = (page, ...files) => page.locator("input[type=file]").first().setInputFiles(files);
const button = (page, name) => page.getByRole("button", {name});
const overruled = (page) => button(page, "overrule").getAttribute("aria-pressed");

it("takes no double tap, undoes what it says, keeps marks over a skip, and imports only its own labels", async () => {
  const dir = await reviewStudy();
  const page = await open(await siteData(dir), "review.html?queue=audit");
  await signIn(page, "Ada");

  // The pause after an answer stands still until `ready` ends it, however slow the machine.
  await page.evaluate(() => {
    const {animate} = Element.prototype;
    Element.prototype.animate = function (...args) {
      const animation = animate.apply(this, args);
      animation.pause();
      return animation;
    };
  });
  await work(page, "o");
  await page.keyboard.press("2");
  await page.locator(".answer-bar[aria-busy=true]").waitFor();
  await page.keyboard.press("2");
  await button(page, "invalid").click();
  expect(await text(page, ".bench-last")).toContain("too soon");
  expect(await text(page, ".review-progress")).toBe("1 of 6 labelled");
  await ready(page);
  await says(page, ".review-notes", "with 1 verdict overruled");

  await work(page, "ArrowLeft", "a", "u");
  expect(await text(page, ".bench-last")).toBe("Undid your last change on problem alone. Your label “invalid” stands.");
  await work(page, "u");
  expect(await text(page, ".bench-last")).toBe("Undid “invalid” on problem alone, and its overruling.");
  expect([await overruled(page), await text(page, ".review-progress")]).toEqual(["false", "0 of 6 labelled"]);
  await says(page, ".review-notes", "No sample is labelled");

  await work(page, "o", "n");
  await page.keyboard.type("Look again");
  await button(page, "skip").last().click();
  await says(page, ".save-bar", "Not a label yet: your marks on 1 trace");
  await work(page, "1");
  await page.reload();
  await says(page, ".save-bar", "Not a label yet: your marks on 1 trace");
  expect(await text(page, ".review-progress")).toContain("1 of 6 labelled");

  await page.getByLabel("Queue").focus();
  await work(page, "ArrowDown");
  await says(page, ".review-progress", "0 of 1 ");
  await ready(page);
  expect([await overruled(page), await page.getByLabel("Note").inputValue()]).toEqual(["true", "Look again"]);
  await work(page, "2");
  expect(await text(page, ".save-bar")).not.toContain("Not a label yet");

  await choose(page, file("other.jsonl", formatEvents([label(bob, "p", "Another study's", "valid")])));
  await says(
    page,
    ".import-status",
    "Nothing was imported. Found only 1 label of traces that this study does not have"
  );
  const out = join(dir, "..", "labels.csv");
  await labelWriter(dir)([
    newLabel(bob, {benchmark: "sums", problem: "alone", trace: hash(LUCKY)}, {reasoning: "valid"})
  ]);
  await exportStudy(dir, "labels", {out});
  for (const added of ["1 new entry", "0 new entries"]) {
    await choose(page, file("labels.csv", await readFile(out)));
    await says(page, ".import-status", `Imported ${added} of 1.`);
  }
  expect(await exported(page)).toMatchObject([
    {reviewer: {name: "Ada"}, trace: hash(LUCKY), reasoning: "invalid", correct: false, note: "Look again"},
    {reviewer: bob},
    {reviewer: {name: "Ada"}, reasoning: "valid"}
  ]);
});

it("fits a tablet and a phone, keeps its place in a long trace, and keeps markup inert", async () => {
  const dir = studyFolder();
  const steps = Array.from({length: 1700}, (_, i) => `Step **${i}**.`);
  const markup = '<img src="http://127.0.0.1:1/x" onerror="window.ran = 1">\n\n<think>Hm.</think>\\boxed{7}';
  const solution = `${"Add three and four, slowly. ".repeat(40)}\n\n$$${"1 + ".repeat(7)}1$$`;
  const row = {...dumpRows("elder")[0], solution};
  await addRows(dir, "elder", [
    {...row, response: markup},
    {...row, problem: "long", question: "How long?", response: steps.join("\n\n")}
  ]);
  await addRows(dir, "counted", [{problem: "p", n: 100, c: 1}], {benchmark: "counts"});
  const tablet = {viewport: {width: 820, height: 1180}, hasTouch: true, colorScheme: "dark"};
  const page = await open(await siteData(dir), "review.html?benchmark=sums&queue=audit&order=problem", tablet);
  await says(page, ".steps", "<img src=");

  const unfit = (selector) =>
    page.locator(selector).evaluateAll((controls) =>
      controls.flatMap((control) => {
        const {x, y, width, height, bottom} = control.getBoundingClientRect();
        const onTop = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        return onTop && bottom <= innerHeight && Math.min(width, height) >= 44 ? [] : control.textContent;
      })
    );
  const clipped = () =>
    page
      .locator(".bench-problem, .bench-problem .formula")
      .evaluateAll((parts) =>
        parts.some(
          (part) =>
            part.scrollWidth > part.clientWidth + 1 ||
            (part.matches("div") && part.scrollHeight > part.clientHeight + 1)
        )
      );
  expect([await unfit(".answer-bar :is(button, input)"), await clipped()]).toEqual([[], false]);
  await page.setViewportSize(PHONE);
  await page.locator(".bench-trace").scrollIntoViewIfNeeded();
  await settled(page);
  expect([await unfit(".answer-foot button"), await overflow(page), await axeViolations(page)]).toEqual([[], 0, []]);

  await page.setViewportSize(WIDE);
  await page.locator(".bench-trace").scrollIntoViewIfNeeded();
  await work(page, "ArrowRight");
  const step = page.locator(".steps > li").nth(999);
  const top = async () => Math.round((await step.boundingBox()).y);
  // A wide window scrolls the trace's pane, and a narrow one scrolls itself.
  for (const viewport of [WIDE, tablet.viewport]) {
    await page.setViewportSize(viewport);
    await step.evaluate((row) => row.scrollIntoView({block: "start"}));
    const before = await top();
    await work(page, "j", "r");
    expect(Math.abs((await top()) - before)).toBeLessThanOrEqual(1);
    expect(await text(page, ".wrong-step > button")).toBe(viewport === WIDE ? "1000" : "1001");
  }

  await page.locator(".comparison-place summary").first().click();
  await page.getByLabel("counts", {exact: true}).check();
  await says(page, ".bench-trace", "no text for these samples");
});

it("has a label on disk before it says saved, and holds it through every failure to save", async () => {
  const onDisk = async (dir) => currentLabels(await readLabels(dir));
  const start = async (dir, port = 0) => {
    const server = await serve(dir, port, () => {});
    onTestFinished(server.close);
    return server;
  };
  const dir = await reviewStudy();
  const server = await start(dir);
  const [address, port] = [`${server.url}review.html?queue=audit`, Number(new URL(server.url).port)];
  const page = await goWithClock(await visit(`${server.url}data/manifest.json`), address);
  await signIn(page, "Ada");

  await writeFile(join(dir, "labels"), "in the way");
  await page.evaluate(() => {
    const [send, held] = [fetch, new Promise((resolve) => (window.release = resolve))];
    // The page also reads from this address, and only a save is held.
    window.fetch = (url, request) =>
      request?.method === "POST" ? held.then(() => send(url, request)) : send(url, request);
  });
  await work(page, "2");
  expect(await text(page, ".save-status")).toBe("Saving…");
  await page.evaluate("release()");
  await says(page, ".save-status", "Not saved: 1 change. The study's labels folder cannot be written");
  await rm(join(dir, "labels"));
  await comesToSay(page, ".save-status", "Saved to the study");
  expect(await onDisk(dir)).toMatchObject([{trace: hash(LUCKY), reasoning: "invalid"}]);
  await writeFile(join(dir, "labels", "other.jsonl"), "not a label\n");
  await comesToSay(page, ".save-bar", "other.jsonl, line 1");

  await work(page, "ArrowLeft");
  await server.close();
  await work(page, "g");
  await says(page, ".save-status", "Not saved: 1 change. The server does not answer");
  const other = await reviewStudy();
  const impostor = await start(other, port);
  await comesToSay(page, ".save-status", "no longer serves this study");
  await page.goto("about:blank");
  await impostor.close();
  expect(await onDisk(other)).toEqual([]);

  // Permissions do not bind root, so the server's word that it cannot write is put in here.
  await start(dir, port);
  await page.addInitScript(() => {
    const send = fetch;
    window.fetch = async (url, request) => {
      if (window.writable || !String(url).endsWith("api/labels")) return send(url, request);
      const response = await send(url, request);
      const headers = {...Object.fromEntries(response.headers), "passk-writable": "false", etag: "read-only"};
      return new Response(response.body, {status: response.status, headers});
    };
  });
  await page.goto(address);
  await says(page, ".save-status", "The study is read-only, so your labels stay in this browser");
  await page.evaluate("window.writable = true");
  await comesToSay(page, ".save-status", "Saved to the study");
  expect(await onDisk(dir)).toMatchObject([{reason: "guess"}]);
  // The browser logs each request that fails.
  faults.splice(0, Infinity, ...faults.filter((fault) => !/api\/labels|ERR_CONNECTION/.test(fault)));
});

it("keeps labels on dropped dumps with their traces, and a second study apart from the first", async () => {
  const page = await open(await siteData(await reviewStudy()), "drop.html");
  const dump = (name, run, change = () => ({})) =>
    file(name, jsonl(dumpRows(run).map((row) => ({...row, ...change(row)}))));
  const make = async (words) => {
    await button(page, "Make the report").click();
    await says(page, ".stored p", words);
  };
  await choose(page, dump("base.jsonl", "elder"));
  await make("It shows base: 4 problems in all.");
  const review = await page.context().newPage();
  await review.goto(new URL("review.html?source=dropped&queue=audit", page.url()).href);
  await says(review, ".review-progress", "0 of 4");
  await signIn(review, "Ada");
  await work(review, "2");
  await review.goto("about:blank");

  await choose(page, dump("rl.jsonl", "pupil"));
  await says(page, ".drop-form > [role=status]", "2 runs");
  await make("It shows base and rl: 4 problems in all, with 1 label.");

  const unrelated = ({problem}) => ({
    problem: `x-${problem}`,
    question: `Who is ${problem.length} years old, of the ${problem} ones?`,
    response: "\\boxed{7}"
  });
  await choose(page, dump("other.jsonl", "pupil", unrelated));
  await says(page, ".drop .notice", "no problem in common with base.jsonl and rl.jsonl");
  await make("It shows other: 4 problems in all.");
  await says(page, ".stray-labels", "This browser keeps 1 label from earlier dumps");

  // In a folder, a file's path may name its benchmark.
  await choose(
    page,
    dump("again.jsonl", "elder", () => ({benchmark: "sums"}))
  );
  await says(page, ".drop .notice", "no problem in common with other.jsonl");
  await make("It shows again: 4 problems in all, with 1 label.");
  await review.goto(new URL("review.html?source=dropped&queue=invalid", page.url()).href);
  await says(review, ".bench-facts", "From again, sample 0");

  await button(page, "Delete it").click();
  await button(page, "Delete the report, and keep the labels").click();
  await says(page, ".stray-labels", "keeps 1 label");
  await make("with 1 label");
  await button(page, "Delete it").click();
  await button(page, "Delete both").click();
  await page.locator(".stored").waitFor({state: "detached"});
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(["passk:reviewer"]);
});
