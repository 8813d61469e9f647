import {once} from "node:events";
import {rmSync} from "node:fs";
import {createServer} from "node:http";
import {afterAll, beforeAll, expect, test} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {axeViolations, downloaded, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {readingStudy} from "../support/reading-study.js";

const {open, faults} = useBrowser();
let made, data;
beforeAll(async () => {
  made = await readingStudy();
  data = await siteData(made.study);
});
afterAll(() => rmSync(made.folder, {recursive: true}));

const queries = (page) => page.getByLabel("SQL").evaluateAll((editors) => editors.map(({value}) => value));
const linkTo = (...queries) =>
  `notebook.html#${new URLSearchParams({cells: JSON.stringify(queries.map((sql) => ({sql, ran: true})))})}`;

async function run(page, sql, view = "table") {
  const cell = page.locator(".cell").last();
  await cell.getByLabel("Show as").selectOption(view);
  await cell.getByLabel("SQL").fill(sql);
  await cell.getByLabel("SQL").press("Control+Enter");
  await settled(page);
  return cell;
}

test("runs the examples and the reader's own cells, and keeps them across a reload", async () => {
  const page = await open(data, "notebook.html");
  await page.getByRole("button", {name: "Run all"}).click();
  await page.getByText("22 rows").waitFor();
  await page.locator(".cell").last().locator("svg").waitFor();
  for (const index of [3, 4]) {
    await page.getByLabel("Example").selectOption({index});
    await page.getByRole("button", {name: "Add example"}).click();
    await page.locator(".cell").nth(index).locator("svg").waitFor();
  }
  await page.locator(".schema").getByText("problems", {exact: true}).click();
  await page.getByText("The study’s “difficulty”").waitFor();

  await page.getByRole("button", {name: "New cell"}).click();
  expect(await (await run(page, "SELECT nope FROM counts")).getByRole("alert").textContent()).toContain(
    '"nope" not found'
  );
  expect(await (await run(page, "SELECT 1 AS x", "lines")).textContent()).toContain("Lines need two number columns.");
  expect(await (await run(page, "SELECT x, x * x AS y FROM range(4) t(x)", "lines")).textContent()).toContain(
    "At x = 3, y is 9"
  );
  const sql = `SELECT '=1+1' AS "@a", '<img src=/acted>' AS b, 'sums' AS benchmark, 'p1' AS problem`;
  const cell = await run(page, sql);
  expect((await downloaded(page, cell.getByLabel("Download as CSV"))).text).toBe(
    "'@a,b,benchmark,problem\n'=1+1,<img src=/acted>,sums,p1\n"
  );
  expect(await cell.getByRole("link").getAttribute("href")).toMatch(
    /traces.html\?benchmark=sums&compare=rl&problem=p1$/
  );
  await page.setViewportSize(PHONE);
  await settled(page);
  expect([await axeViolations(page), await overflow(page)]).toEqual([[], 0]);

  await cell.getByLabel("Move up").click();
  await page.getByLabel("Move down").first().click();
  const before = await queries(page);
  expect([before[4], before[0]]).toEqual([sql, expect.stringContaining("lost")]);
  await page.getByLabel("Remove this cell").nth(1).click();
  await page.getByRole("button", {name: "Undo"}).click();
  await page.reload();
  await page.getByRole("cell", {name: "=1+1"}).waitFor();
  expect(await queries(page)).toEqual(before);
});

test("a shared link waits for a click, and leaves the reader's notebook alone", async () => {
  const page = await open(data, "notebook.html");
  await page.getByLabel("SQL").first().fill("SELECT 6 * 7 AS shared");
  await page.getByRole("button", {name: "Share a link"}).click();
  const link = await page.getByLabel("Link to these cells").inputValue();
  await page.getByLabel("SQL").first().fill("SELECT 'mine'");
  await page.goto(link);
  await page.getByText("These queries came with a link.").waitFor();
  await settled(page);
  expect((await queries(page))[0]).toBe("SELECT 6 * 7 AS shared");
  expect(
    await page.evaluate(() => performance.getEntriesByType("resource").filter(({name}) => /duckdb/.test(name)))
  ).toEqual([]);
  await page.getByRole("button", {name: "Add them to my notebook"}).click();
  await page.locator(".cell").nth(5).waitFor();
  await settled(page);
  expect([(await queries(page))[0], await page.locator("figure").count()]).toEqual(["SELECT 'mine'", 0]);
  await page.goto(`${page.url()}#cells=[{"sql`);
  await page.getByText("This link’s cells cannot be read.").waitFor();
});

test("neither a query nor the page reaches another host, and an endless query can be stopped", async () => {
  const reached = [];
  const other = createServer((request, response) => response.end(String(reached.push(request.url))));
  await once(other.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${other.address().port}`;
  try {
    const page = await open(
      data,
      linkTo(
        `FROM read_csv('${address}/a.csv')`,
        `LOAD '${address}/b.duckdb_extension.wasm'`,
        `ATTACH '${address}/c.db'`,
        "SET enable_external_access = true"
      )
    );
    await page.getByRole("button", {name: "Run all"}).click();
    await page.locator(".cell").last().getByRole("alert").waitFor();
    expect(await page.getByRole("alert").count()).toBe(4);
    for (const where of [page, page.workers()[0]]) {
      expect(
        await where.evaluate(
          (url) =>
            fetch(url, {mode: "no-cors"}).then(
              () => "reached",
              () => "refused"
            ),
          address
        )
      ).toBe("refused");
    }
    expect([reached, faults.filter((fault) => !fault.startsWith("console error"))]).toEqual([[], []]);
    faults.length = 0;

    await page.getByLabel("SQL").last().fill("SELECT sum(sin(x)) FROM range(1000000000000) t(x)");
    await page.getByRole("button", {name: "Run", exact: true}).last().click();
    await page.getByRole("button", {name: "Stop"}).click();
    await page.getByText("The query was stopped.").waitFor();
    await (await run(page, "SELECT count(*) FROM runs")).getByRole("cell", {name: "2"}).waitFor();
  } finally {
    other.close();
  }
});
