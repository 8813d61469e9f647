// The Notebook page on a static host, where notebooks stay in the browser.
import {once} from "node:events";
import {readFileSync, rmSync} from "node:fs";
import {createServer} from "node:http";
import {join} from "node:path";
import {afterAll, beforeAll, expect, test} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {axeViolations, downloaded, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {cell, fence, linkTo, outputOf, textOf, write} from "../support/notebook-page.js";
import {HOSTILE, readingStudy} from "../support/reading-study.js";

const {open, faults} = useBrowser();
let made, data;
beforeAll(async () => {
  made = await readingStudy();
  data = await siteData(made.study);
});
afterAll(() => rmSync(made.folder, {recursive: true}));

const ENDLESS = "SELECT sum(sin(x)) FROM range(1000000000000) t(x)";
const click = (page, name) => page.getByRole("button", {name, exact: true}).first().click();
const sources = (page) => page.locator(".cell-code code").allTextContents();

async function run(text) {
  const page = await open(data, linkTo(text));
  await click(page, "Run this notebook");
  await page.locator(".cell-bar").first().waitFor();
  return page;
}

test("a slider and an edit reach all that depends on them, and an error stays in its cell", async () => {
  const page = await run(
    fence("js", 'const k = view(Inputs.range([1, 6], {step: 1, value: 1, label: "k"}));') +
      fence(
        "sql id=rows",
        "SELECT avg(pass_at_k(n, c, ${k})) AS pass\nFROM counts WHERE benchmark = 'sums' AND run IN ${['base']}"
      ) +
      "At ${k}: ${percent(rows[0].pass)}, by $x^2$.\n\n" +
      fence("js", "aq.from(await sql`FROM range(${k})`).numRows() + d3.sum([10])")
  );
  // Of 45 problems, 11 each have 1, 2 and 3 correct samples of 6.
  await outputOf(page, 2).toContain("At 1: 24.4%");
  await cell(page, 2).locator(".katex").waitFor();
  await page.locator("input[type=range]").fill("6");
  await outputOf(page, 2).toContain("At 6: 73.3%");
  await outputOf(page, 3).toBe("16");
  await write(page, 1, "SELECT 0.5::DOUBLE AS pass");
  await outputOf(page, 2).toContain("At 6: 50.0%");

  await write(page, 1, "SELECT 1,\n  nope FROM counts");
  await outputOf(page, 1).toMatch(/^Line 2: .*"nope" not found/s);
  await outputOf(page, 2).toContain("At 6: Needs rows, which failed.");
  await outputOf(page, 3).toBe("16");
  for (const [source, message] of [
    ["const a = 1;\nconst b = a.x.y;", "Line 2: Cannot read"],
    ["1;\n\nconst = 1", "Line 3: Unexpected token"],
    ["1 +\nlength", "Line 2: length is not defined"],
    ["const k = 2;", "k is defined more than once"]
  ]) {
    await write(page, 3, source);
    await outputOf(page, 3).toContain(message);
  }
});

test("with SQL alone: sorting, opening a trace, charts, completion and the keyboard", async () => {
  const page = await run(
    fence(
      "sql",
      "SELECT benchmark, problem, run, sample_index, trace FROM samples WHERE benchmark = 'sums' ORDER BY ALL"
    )
  );
  await click(page, "problem");
  await click(page, "problem");
  await textOf(page.locator("tbody tr td:nth-child(2)").first()).toBe("p9");
  expect(await page.locator("tbody a").first().getAttribute("href")).toMatch(/problem=p9&run=base&sample=0$/);
  await page.locator("tbody button").first().click();
  await textOf(page.locator(".pinned")).toContain("Attempt 0 by base");
  await page.setViewportSize(PHONE);
  await settled(page);
  expect([await axeViolations(page), await overflow(page)]).toEqual([[], 0]);

  await cell(page, 0).focus();
  await page.keyboard.press("s");
  await page.keyboard.type("FROM problems SELECT diffi");
  await page.getByRole("option", {name: /^difficulty/}).waitFor();
  await write(page, 1, "SELECT x, x * x AS y FROM range(4) t(x)");
  await cell(page, 1).getByLabel("Show as").selectOption("lines");
  await outputOf(page, 1).toContain("At x = 3, y is 9");

  const before = await sources(page);
  await cell(page, 1).locator(".cm-content").press("Escape");
  await page.keyboard.press("Alt+ArrowUp");
  expect(await sources(page)).toEqual(before.toReversed());
  await page.keyboard.press("Delete");
  expect(await sources(page)).toEqual([before[0]]);
  await page.keyboard.press("z");
  await page.keyboard.press("z");
  await page.keyboard.press("j");
  await page.keyboard.type("solvedF");
  await page.getByRole("option", {name: "solvedFigure"}).waitFor();
  await page.keyboard.press("Escape");
  await click(page, "Undo");
  await page.getByText("Saved in this browser").waitFor();
  await page.reload();
  await outputOf(page, 1).toContain("At x = 3, y is 9");
  expect(await sources(page)).toEqual(before);
});

test("markup in a response stays text in prose, in a query, in a table and in a pin", async () => {
  const page = await run(
    fence("sql id=found display", "SELECT trace, response, '=1+1' AS sum FROM traces WHERE response LIKE '<script%'") +
      "It says ${found[0].response}\n\n" +
      fence("sql", "SELECT count(*) AS same FROM traces WHERE response = ${found[0].response}") +
      fence("js", 'pinnedTrace(found[0].trace, {mark: "<script>"})')
  );
  await outputOf(page, 1).toContain(HOSTILE);
  await textOf(cell(page, 2).locator("td")).toBe("1");
  await textOf(cell(page, 3).locator("mark.match")).toBe("<script>");
  await settled(page);
  expect(await page.evaluate("[window.acted, document.querySelectorAll('main img, main script').length]")).toEqual([
    undefined,
    0
  ]);
  expect((await downloaded(page, cell(page, 0).getByLabel("Download as CSV"))).text).toContain(",'=1+1");
});

test("a link or an upload runs nothing, in its prose either, until the reader agrees", async () => {
  const text = `<img src="data:," onerror="window.ran = 1"> \${window.ran = 1}\n\n${fence("js", "window.ran = 1")}`;
  const page = await open(data, linkTo(text));
  const waits = async (from) => {
    await page.getByText(`This notebook came with ${from}`).waitFor();
    await settled(page);
    expect([await page.locator("pre").textContent(), await page.evaluate("window.ran")]).toEqual([text, undefined]);
  };
  await waits("a link");
  await page.reload();
  await waits("a link");
  await page
    .locator("input[type=file]")
    .setInputFiles({name: "up.md", mimeType: "text/markdown", buffer: Buffer.from(text)});
  await waits("a file");
  await click(page, "Run this notebook");
  await page.waitForFunction("window.ran");
  await click(page, "File");
  expect(await downloaded(page, page.getByRole("button", {name: "Download", exact: true}))).toEqual({
    name: "up.md",
    text
  });
  await click(page, "Share a link");
  const link = await page.getByLabel("Link to this notebook").inputValue();
  await page.goto(link);
  await waits("a link");
  await page.goto(link.slice(0, -9));
  await page.getByText("This link cannot be read.").waitFor();
});

test("the cells and links of the first release open whole, in their order", async () => {
  const queries = ["CREATE TABLE mine AS SELECT '${x}' AS x, 7 AS y", "INSERT INTO mine VALUES ('b', 9)", "FROM mine"];
  const json = JSON.stringify(queries.map((sql, i) => ({sql, view: i === 2 ? "bars" : "table", ran: true})));
  const page = await open(data, `notebook.html#${new URLSearchParams({cells: json})}`);
  expect(await page.evaluate("performance.getEntriesByType('resource').some(({name}) => /duckdb/.test(name))")).toBe(
    false
  );
  await click(page, "Run this notebook");
  await outputOf(page, 3).toMatch(/b is highest, at 9.*\$\{x\}/s);
  await click(page, "Run all");
  await settled(page);
  expect(await page.getByRole("alert").count()).toBe(0);

  const key = `passk-notebook:${JSON.parse(readFileSync(join(data, "manifest.json"), "utf8")).id}`;
  await page.evaluate(([key, json]) => localStorage.setItem(key, json), [key, json]);
  await page.goto(page.url().split("#")[0]);
  await outputOf(page, 3).toContain("b is highest, at 9");
  await write(page, 0, "# Kept");
  await page.getByText("Saved in this browser").waitFor();
  await page.goto(page.url().split("?")[0]);
  await outputOf(page, 0).toBe("Kept");
  expect(await page.evaluate((key) => localStorage.getItem(key), key)).toBe(json);
});

test("a query can be stopped during Run all, and by removing its cell", async () => {
  const page = await run(
    fence("sql", "CREATE TABLE t AS SELECT 42 AS x") + fence("sql", ENDLESS) + fence("sql", "FROM t")
  );
  await outputOf(page, 0).toContain("1 row");
  await click(page, "Stop");
  await outputOf(page, 1).toBe("The query was stopped.");
  await click(page, "Run all");
  await cell(page, 0).locator(".cell-output:not([aria-busy])").waitFor();
  await cell(page, 1).getByLabel("Remove this cell").click();
  await settled(page);
  await write(page, 1, "SELECT x + 1 FROM t");
  await textOf(cell(page, 1).locator("td")).toBe("43");
  await write(page, 0, "CREATE OR REPLACE TABLE t AS SELECT nope");
  await outputOf(page, 1).toBe("This reads t, and a query above that writes it has failed.");
});

test("a notebook that loops for ever opens again without running", async () => {
  const page = await run(fence("js", "1"));
  await click(page, "File");
  await click(page, "Save under this name");
  await page.getByText("Saved in this browser").waitFor();
  await cell(page, 0).locator(".cm-content").fill('console.log("looping"); while (true);');
  const looping = page.waitForEvent("console");
  // A page that hangs never takes the key's release.
  page.keyboard.press("Shift+Enter").catch(() => {});
  await looping;
  const [address, again] = [page.url(), await page.context().newPage()];
  await page.close();
  await again.goto(address);
  await again.getByText("may loop for ever").waitFor();
  await write(again, 0, "6 * 7");
  await click(again, "Run all");
  await outputOf(again, 0).toBe("42");
});

test("neither a query nor a script reaches another host", async () => {
  const reached = [];
  const other = createServer((request, response) => response.end(String(reached.push(request.url))));
  await once(other.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${other.address().port}`;
  try {
    const queries = [
      `FROM read_csv('${address}/a.csv')`,
      `LOAD '${address}/b.duckdb_extension.wasm'`,
      `ATTACH '${address}/c.db'`,
      "SET enable_external_access = true"
    ];
    const scripts = [`fetch("${address}", {mode: "no-cors"})`, `import("${address}/d.js")`];
    const page = await run(
      [...queries.map((sql) => fence("sql", sql)), ...scripts.map((js) => fence("js", js))].join("")
    );
    await expect.poll(() => page.getByRole("alert").count(), {timeout: 60_000}).toBe(6);
    const attempt = (url) =>
      fetch(url, {mode: "no-cors"}).then(
        () => "reached",
        () => "refused"
      );
    expect(await page.workers()[0].evaluate(attempt, address)).toBe("refused");
    expect([reached, faults.filter((fault) => fault.startsWith("page error"))]).toEqual([[], []]);
    faults.length = 0;
  } finally {
    other.close();
  }
});

test("a figure opens as cells under its comparison, a trace is pinned, and a report is drafted", async () => {
  const page = await open(data, `boundary.html?benchmark=sums&tau=0.25&where={"subject":["algebra"]}`);
  const figure = page.locator("figure", {hasText: "Required share"});
  const title = await figure.locator(".figure-title").innerText();
  await figure.getByRole("button", {name: "Open in a notebook"}).click();
  await textOf(page.locator(".cell .figure-title")).toBe(title);
  expect(await sources(page)).toEqual([
    'const comparison = view(comparisonInput({benchmark: "sums", run: "rl", parent: "base", where: {subject: ["algebra"]}}));',
    "coverFigure(comparison, {tau: 0.25})"
  ]);

  await page.goto(new URL("explain.html?benchmark=sums", page.url()).href);
  await page.locator(".step:has(#vote)").getByRole("button", {name: "Open in a notebook"}).click();
  await click(page, "Draw once");
  await textOf(page.locator(".cell .figure-title")).toMatch(/^This draw/);

  await page.goto(new URL("notebook.html?benchmark=sums&new=report", page.url()).href);
  await page.locator(".pinned").waitFor();
  // base solves all but the multiples of 4, and rl the even problems but the multiples of 8.
  await page.getByText("Lost: 22. Gained: 6.").waitFor();
  await write(page, 0, "# Mine");
  await page.getByText("Saved in this browser").waitFor();

  await page.goto(new URL("traces.html?benchmark=sums&problem=p1&run=base&sample=5", page.url()).href);
  await page.locator(".pane strong", {hasText: "Adding"}).first().selectText();
  await click(page, "Pin to a notebook");
  await click(page, "Pin");
  await textOf(page.locator(".cell").last().locator(".pinned mark.match")).toBe("Adding");
  await outputOf(page, 0).toBe("Mine");
});

test("every figure of the kit draws, or says what it lacks", async () => {
  const kit = [...readFileSync("docs/kit.md", "utf8").matchAll(/^\| `(\w+Figure)\(c(?:, (\w+))?/gm)];
  const values = {column: ', "outcome"', problem: ', "p1"', step: ', "draw"'};
  const page = await run(
    fence("js", 'const c = await study.comparison({benchmark: "sums"});') +
      fence("js", 'pinnedProblem("p1")') +
      kit.map(([, name, second]) => fence("js", `${name}(c${values[second] ?? ""})`)).join("")
  );
  await settled(page);
  expect(await page.locator(".cell-error, .cell-waiting, .failure").allTextContents()).toEqual([]);
  expect(await page.locator(".cell:has(.figure, .state, table, .slip-shares)").count()).toBe(kit.length);
  expect(await page.locator(".reference code", {hasText: /Figure$/}).count()).toBe(kit.length);
});

test("a notebook on dropped dumps queries them, and is kept apart from the site's own", async () => {
  const page = await open(data, "drop.html");
  const buffer = Buffer.from("id,gold,response\na,4,It is \\boxed{4}\na,4,It is \\boxed{5}\n");
  await page.locator("input[type=file]").first().setInputFiles({name: "mine.csv", mimeType: "text/csv", buffer});
  await click(page, "Make the report");
  await page.getByText("Your report is ready").waitFor();
  await page.goto(new URL("notebook.html?source=dropped&new=blank", page.url()).href);
  await write(page, 1, "SELECT run || ': ' || response AS said FROM samples JOIN traces USING (trace) WHERE correct");
  await page.getByText("Saved in this browser").waitFor();
  await outputOf(page, 1).toContain("mine: It is \\boxed{4}");
  await page.reload();
  await outputOf(page, 1).toContain("mine: It is \\boxed{4}");
  await page.goto(page.url().replace(/source=dropped&?/, ""));
  await page.getByText(/no notebook/i).waitFor();
});
