import {appendFileSync, readdirSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {expect, onTestFinished, test} from "vitest";
import {answerWriter} from "../../loaders/judge/answers.js";
import {serve} from "../../loaders/server/serve.js";
import {openReport} from "../../loaders/site/report.js";
import {axeViolations, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {columnsStudy} from "../support/columns-study.js";

const {visit} = useBrowser();
const question = "Does it hesitate?";

test("saves a search as a tag, compares it by run, step and accuracy, and checks a judge", async () => {
  const dir = await columnsStudy();
  appendFileSync(join(dir, "study.yaml"), `tags:\n  unsure: {ask: "${question}"}\n`);
  const write = answerWriter(dir, "judge");
  for (const {benchmark, run, problem, sample, trace} of (await (await openReport(dir)).problem("sums", "p1"))
    .samples) {
    const time = "2025-01-01T00:00:00Z";
    await write({question, benchmark, run, problem, sample, trace, answer: sample > 3, model: "a-judge", time});
  }
  const server = await serve(dir, 0, () => {});
  onTestFinished(() => server.close());

  const page = await visit(`${server.url}traces.html?find=wait`);
  await page.getByText("Save as a tag").click();
  await page.getByRole("link", {name: "See wait by run"}).click();
  // Samples 4 to 7 say wait, but for two of early's.
  await page.getByText("From step 0 to 2 of rl, the share with “wait: 1 or more” stays at 50.0%").waitFor();
  await page.getByText("early · 45.8%, from 48 samples of 6 problems").waitFor();
  await page.getByText("samples of late are 58.3% correct with “wait: 1 or more”, and 66.7% without").waitFor();
  await page.getByLabel("wait from").fill("2");
  await page.getByText("No problem has samples both with and without “wait: 2 or more”.").waitFor();
  expect(new URL(page.url()).searchParams.get("when")).toBe('{"wait":{"min":2}}');

  await page.getByLabel("Column to compare").selectOption("unsure");
  await page.getByText("Only the 24 of 144 samples that have a value count.").first().waitFor();
  expect(await page.locator(".figure-source").last().textContent()).toContain("answered by a-judge (model)");
  await page.getByText("Check a random few").click();
  await page.locator(".judge-check .trace").waitFor();
  const waits = (await page.locator(".judge-check .trace").textContent()).includes("wait");
  await page.getByRole("button", {name: "Yes"}).click();
  await page.getByText(waits ? "said yes, reviewers agree on 1 of 1" : "said no, reviewers agree on 0 of 1").waitFor();
  await page.setViewportSize(PHONE);
  await settled(page);
  const [file] = readdirSync(join(dir, "tags")).filter((name) => name.startsWith("check-"));
  expect(JSON.parse(readFileSync(join(dir, "tags", file), "utf8"))).toMatchObject({
    question,
    answer: true,
    model: null
  });
  expect([await axeViolations(page), await overflow(page)]).toEqual([[], 0]);

  await page.goto(`${server.url}traces.html?group=wait&of=early&verdict=wrong&problems=p0,p1`);
  await page.locator(".groups").waitFor();
  const cells = await page.locator(".groups td").allTextContents();
  await page.getByText("Open in a notebook").click();
  await page.locator(".cell .groups").waitFor();
  expect(await page.locator(".cell .groups td").allTextContents()).toEqual(cells);
});
