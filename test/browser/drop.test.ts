import {readFileSync, truncateSync} from "node:fs";
import {join} from "node:path";
import {beforeAll, expect, it} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {FIXTURES, jsonl} from "../lib/dumps/support.js";
import {axeViolations, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {sampleRows, scratch, simulatedStudy, writeDump} from "../support/study.js";

const {open} = useBrowser();
let data;
beforeAll(async () => (data = await siteData(await simulatedStudy({published: [1]}, 2))));

const file = (name, content) => ({name, mimeType: "text/plain", buffer: Buffer.from(content)});
const choose = (page, files) => page.locator("input[type=file]").first().setInputFiles(files);
const make = (page) => page.getByRole("button", {name: "Make the report"});

async function report(page) {
  await make(page).click();
  await page.getByText("Your report is ready").waitFor();
}

it("goes from dropped dumps to a boundary, a trace and the workbench, and sends nothing", async () => {
  const page = await open(data, "drop.html");
  const sent = [];
  page.context().on("request", (request) => request.method() === "GET" || sent.push(request.url()));
  const rl = sampleRows([32, 0, 0], 32).map(({correct, ...row}) => ({
    ...row,
    response: `<img src=x onerror=alert(1)> ${row.response}`
  }));
  const dataTransfer = await page.evaluateHandle(
    (texts) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
      return transfer;
    },
    {"grpo.jsonl": jsonl(rl), "my-base.jsonl": jsonl(sampleRows([1, 1, 1], 32))}
  );
  await page.dispatchEvent(".drop-zone", "drop", {dataTransfer});
  await page.getByText("3 problems, 96 samples, to be graded here").waitFor();
  await page.getByText("3 problems, 96 samples, with its own verdicts").waitFor();
  expect(await page.getByLabel("Base run", {exact: true}).inputValue()).toBe("my-base");
  expect(await page.locator(".entry img").count()).toBe(0);
  await report(page);
  expect(await axeViolations(page)).toEqual([]);

  await page.locator(".stored").getByRole("link", {name: "Boundary"}).click();
  await page
    .getByText(/k = 11\b/)
    .first()
    .waitFor();
  await page.goto(
    new URL("traces.html?source=dropped&benchmark=default&problem=p1&run=my-base&sample=7", page.url()).href
  );
  await page.getByText("Try 7: 1 + 10 is").first().waitFor();
  await page.goto(new URL("review.html?source=dropped", page.url()).href);
  await page
    .getByText(/Try \d+: \d+ \+ 10 is/)
    .first()
    .waitFor();
  expect(sent).toEqual([]);

  await page.goto(new URL("drop.html", page.url()).href);
  await page.getByRole("button", {name: "Delete it"}).click();
  await page.locator(".stored").waitFor({state: "detached"});
  await page.reload();
  await settled(page);
  expect(await page.locator(".stored").count()).toBe(0);
});

it("reads Parquet and Zstandard, parts a file's runs, and takes a problem set", async () => {
  const page = await open(data, "drop.html", {viewport: PHONE});
  const fixtures = ["counts.parquet", "inspect.eval"].map((name) => file(name, readFileSync(FIXTURES + name)));
  await choose(page, [...fixtures, file("set.csv", "question,answer\nWhat is 2 + 3?,5\nWhat is 6 × 7?,42\n")]);
  await page.getByText("Inspect log: 2 problems, 5 samples").waitFor();
  await page.getByText("A problem set:").waitFor();
  await report(page);
  expect(await page.locator(".stored p").textContent()).toContain("small, large and inspect");
  expect(await overflow(page)).toBe(0);
});

it("lets the visitor name the columns, and keep the whole records of a cut file", async () => {
  const page = await open(data, "drop.html");
  await choose(page, file("wide.csv", 'id,gold,a_output,b_output\n1,5,\\boxed{5},\\boxed{6}\n2,7,"cut'));
  await page.getByText("Several columns could hold this run's samples").waitFor();
  expect(await make(page).isDisabled()).toBe(true);
  await page.getByLabel("Response", {exact: true}).selectOption("b_output");
  await page.getByLabel("Keep the whole records").check();
  await page.getByRole("cell", {name: "\\boxed{6}"}).waitFor();
  await report(page);
});

it("points to the command past its size limit", async () => {
  const page = await open(data, "drop.html");
  const large = writeDump(join(scratch(), "large.jsonl"), "");
  truncateSync(large, 501e6);
  await choose(page, large);
  expect(await page.getByRole("alert").textContent()).toMatch(/501 MB.*up to 500 MB.*The command/s);
});
