// Notebooks as files of a study: under `passk serve`, and published by `passk build`.
import {once} from "node:events";
import {appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {createServer} from "node:http";
import {join} from "node:path";
import sirv from "sirv";
import {afterAll, afterEach, beforeAll, expect, test} from "vitest";
import {openStudy} from "../../loaders/index.js";
import {serve} from "../../loaders/server/serve.js";
import {buildSite} from "../../loaders/site/build.js";
import {axeViolations, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {cell, fence, outputOf, textOf, write} from "../support/notebook-page.js";
import {readingStudy} from "../support/reading-study.js";

const {visit, faults} = useBrowser();
const closers = [];
let made;
beforeAll(async () => void (made = await readingStudy()));
afterEach(async () => {
  for (const close of closers.splice(0)) await close();
  // An open notebook keeps asking a server that has gone.
  faults.splice(0, Infinity, ...faults.filter((fault) => !/ERR_(CONNECTION|EMPTY)/.test(fault)));
});
afterAll(() => rmSync(made.folder, {recursive: true}));

const path = (name) => join(made.study, "notebooks", `${name}.md`);
const read = (name) => readFileSync(path(name), "utf8");
const saved = (page, name) => page.getByText(`Saved in notebooks/${name}.md`).waitFor();
const fetched = (page) => page.evaluate("performance.getEntriesByType('resource').map(({name}) => name).join()");

function put(name, text) {
  mkdirSync(join(made.study, "notebooks"), {recursive: true});
  writeFileSync(path(name), text);
}

async function served(port = 0) {
  const server = await serve(made.study, port);
  closers.push(server.close);
  return server;
}

async function published(study, options) {
  const [out, said] = [join(made.folder, "host", "sub", "site"), []];
  await buildSite(study, out, {...options, notify: (words) => said.push(words)});
  const server = createServer(sirv(join(made.folder, "host"), {dev: true}));
  await once(server.listen(0, "127.0.0.1"), "listening");
  closers.push(() => server.close().closeAllConnections());
  return {out, said, url: `http://127.0.0.1:${server.address().port}/sub/site/`};
}

test("a notebook is on disk when the page says so, and follows the file", async () => {
  const page = await visit(`${(await served()).url}notebook.html?new=blank`);
  expect(existsSync(path("untitled"))).toBe(false);
  await write(page, 0, "# Mine");
  await saved(page, "untitled");
  expect(read("untitled")).toBe("# Mine\n\n```sql\nFROM runs\n```\n");
  appendFileSync(path("untitled"), "\nFrom an editor: ${6 * 7}\n");
  await outputOf(page, 2).toBe("From an editor: 42");

  await page.getByRole("button", {name: "File"}).click();
  await page.getByLabel("File name").fill("named");
  await page.keyboard.press("Enter");
  await saved(page, "named");
  await expect.poll(() => readdirSync(join(made.study, "notebooks"))).toEqual(["named.md"]);
  await page.reload();
  await outputOf(page, 0).toBe("Mine");
});

test("two tabs follow each other, and neither overwrites the other", async () => {
  put("shared", "# One\n");
  const first = await visit(`${(await served()).url}notebook.html?notebook=shared`);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await write(first, 0, "# Two");
  await outputOf(second, 0).toBe("Two");

  await second.route("**/api/notebooks/*", (route) => route.abort("connectionfailed"));
  await write(second, 0, "# Second");
  await write(first, 0, "# First");
  await expect.poll(() => read("shared"), {timeout: 60_000}).toBe("# First\n");
  await second.unroute("**/api/notebooks/*");
  await second.getByRole("button", {name: "Keep both"}).click();
  await saved(second, "shared-2");
  expect([read("shared"), read("shared-2")]).toEqual(["# First\n", "# Second\n"]);
});

test("with the server killed nothing is called saved, and nothing is lost", async () => {
  put("killed", "# Before\n");
  const server = await served();
  const page = await visit(`${server.url}notebook.html?notebook=killed`);
  await server.close();
  await write(page, 0, "# After");
  await textOf(page.getByRole("alert")).toContain("Is passk serve still running? Your changes wait in this browser");
  expect([await page.locator(".save-status").innerText(), read("killed")]).toEqual(["Not saved", "# Before\n"]);
  const [address, later] = [page.url(), await page.context().newPage()];
  await page.close();
  await served(Number(new URL(address).port));
  await later.goto(address);
  await saved(later, "killed");
  expect(read("killed")).toBe("# After\n");
});

test("a published notebook is the front page, with its pins, and fetches neither DuckDB nor the editor", async () => {
  const study = join(made.folder, "published");
  cpSync(made.study, study, {recursive: true, filter: (source) => !/notebooks|\.cache/.test(source)});
  const sql = "SELECT trace FROM samples WHERE problem = 'p0' AND run = 'base' ORDER BY sample_index";
  const [{trace}, {trace: other}] = await (await openStudy(study)).sql(sql);
  mkdirSync(join(study, "notebooks"));
  const figure = fence("js", 'curvesFigure(await study.comparison({benchmark: "sums"}))');
  const pins = fence("js", `pinnedTrace("${trace}")`) + fence("js", `pinnedTrace(["${other}"][0])`);
  writeFileSync(
    join(study, "notebooks/findings.md"),
    `# What we found\n\nOf \${study.runs.length} runs.\n\n${figure}${pins}`
  );
  writeFileSync(join(study, "notebooks/text.md"), `# Text\n\n${fence("sql id=rows", "FROM traces")}\${rows.length}`);
  appendFileSync(join(study, "study.yaml"), "site: {front: findings, pages: [findings, text, report, traces]}\n");

  const {out, url, said} = await published(study, {traces: "audit"});
  expect(said).toEqual([expect.stringContaining("Write its hash out"), expect.stringContaining("needs --traces all")]);
  expect(readFileSync(join(out, "index.html"), "utf8")).toContain("<h1>What we found</h1>");
  const page = await visit(url, {viewport: PHONE});
  expect(await page.locator("nav a").allTextContents()).toEqual(["What we found", "Text", "Report", "Traces"]);
  await outputOf(page, 0).toContain("Of 2 runs.");
  await outputOf(page, 2).toContain("Attempt 0 by base");
  await outputOf(page, 3).toContain("published with only the traces of the audit queue");
  expect([await cell(page, 1).locator("svg.plot").count(), await page.locator("pre:visible").count()]).toEqual([1, 0]);
  expect(await fetched(page)).not.toMatch(/duckdb|codemirror/);
  expect([await axeViolations(page), await overflow(page)]).toEqual([[], 0]);

  await page.getByRole("button", {name: "Show the code"}).click();
  expect(await page.locator("pre:visible").count()).toBe(3);
  await page.getByRole("button", {name: "Edit"}).click();
  await write(page, 0, "# A reader’s");
  await page.getByText("Saved in this browser").waitFor();
  await page.reload();
  await page.getByText("This is your own changed copy.").waitFor();

  await page.getByRole("link", {name: "Text", exact: true}).click();
  await outputOf(page, 1).toContain("a number from their text would be wrong");
  await page.getByRole("link", {name: "Report", exact: true}).click();
  await page.locator(".first-screen figure").first().waitFor();
  await page.goto(`${url}lab.html`);
  await page.getByText("Its author has left this page out.").waitFor();

  const none = await published(study, {traces: "none"});
  expect(none.said[0]).toBe("notebooks/findings.md pins 2 traces. With --traces none, no pinned text is published.");
  await outputOf(await visit(`${none.url}notebooks/findings.html`), 2).toContain("published without its traces");
});

test("the bundled notebooks run, and are the Notebook page's examples", async () => {
  const {url} = await published("data/study", {});
  const page = await visit(`${url}notebook.html`);
  await page.getByText("from 39.8% to 60.3%").waitFor();
  expect(await page.locator(".picker a").count()).toBe(3);
  for (const file of readdirSync("data/study/notebooks")) {
    await page.goto(`${url}notebooks/${file.replace(".md", ".html")}`);
    await settled(page);
    expect(await page.locator(".cell-error, .cell-waiting, .state, .pinned > .notice").allTextContents()).toEqual([]);
    expect(await page.locator("main").innerText()).not.toMatch(/undefined|NaN|…/);
    expect(await page.locator("figure").count()).toBeGreaterThan(1);
  }
});
