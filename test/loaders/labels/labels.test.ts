import {appendFile, mkdtemp, readFile, readdir, rm, writeFile} from "node:fs/promises";
import {createServer} from "node:http";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {beforeEach, expect, it, onTestFinished} from "vitest";
import {labelWriter} from "../../../loaders/labels/files.js";
import {labelRoutes, readLabels} from "../../../loaders/labels/index.js";
import {formatEvents, mergeEvents} from "../../../src/lib/labels/log.js";
import {findRemote} from "../../../src/lib/labels/remote.js";
import {ada, label} from "../../lib/report/review/fixtures.js";

const events = Array.from({length: 20}, (_, i) => label(ada, "p", `${i}`, "valid"));
let dir;

beforeEach(async () => {
  dir = await mkdtemp(join(tmpdir(), "passk-labels-"));
  return () => rm(dir, {recursive: true, force: true});
});

async function serve() {
  const routes = labelRoutes(dir);
  const server = createServer((request, response) => routes(request, response, () => response.end("page")));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const study = (await fetch(origin)).headers.get("Passk-Study");
  const post = (body, headers = {}) =>
    fetch(`${origin}/api/labels`, {method: "POST", body, headers: {Origin: origin, "Passk-Study": study, ...headers}});
  return Object.assign(post, {origin});
}

const files = async () => (await readdir(join(dir, "labels"))).map((name) => join(dir, "labels", name));

it("has no labels at first", async () => {
  expect(await readLabels(dir)).toEqual([]);
});

it("keeps everything that two servers are sent at once", async () => {
  const posts = [await serve(), await serve()];
  const replies = await Promise.all(events.map((event, i) => posts[i % 2](formatEvents([event]))));
  expect(replies.map(({status}) => status)).toEqual(events.map(() => 204));
  expect(await readLabels(dir)).toEqual(mergeEvents(events));
});

it("writes a label once, however often it is sent", async () => {
  const post = await serve();
  await Promise.all([1, 2, 3].map(() => post(formatEvents([events[0]]))));
  expect(await readFile((await files())[0], "utf8")).toBe(formatEvents([events[0]]));
});

it("lists the labels again only when a colleague has added some", async () => {
  const remote = await findRemote(new URL((await serve()).origin));
  const write = labelWriter(dir);
  for (const count of [1, 2]) {
    await write([events[count]]);
    const listing = await remote.list();
    expect(listing.events).toHaveLength(count);
    expect(await remote.list()).toBe(listing);
  }
});

it("never writes after half a line", async () => {
  const write = labelWriter(dir);
  await write([events[0]]);
  await appendFile((await files())[0], '{"format":1,"ty');
  await write([events[1]]);
  await write([events[2]]);
  expect(await readLabels(dir)).toEqual(mergeEvents(events.slice(0, 3)));
});

it("goes on past a damaged line, names it once, and leaves it in its file", async () => {
  const text = `<<<<<<< HEAD\n${formatEvents([events[1]])}{"format": 99}\n`;
  await labelWriter(dir)([events[0]]);
  await writeFile(join(dir, "labels", "x.jsonl"), text);
  const said = [];
  for (let i = 0; i < 2; i++)
    expect(await readLabels(dir, (notice) => said.push(notice))).toEqual(mergeEvents(events.slice(0, 2)));
  expect(said).toEqual([expect.stringMatching(/^2 lines .* labels\/x.jsonl, line 1: This line is not JSON/)]);
  expect(await readFile(join(dir, "labels", "x.jsonl"), "utf8")).toBe(text);
});

it("lets only its own page write, and only labels", async () => {
  const post = await serve();
  const body = formatEvents([events[0]]);
  const replies = await Promise.all([
    post(body, {Origin: "http://127.0.0.1:1"}),
    post(body, {Origin: "null"}),
    post(body, {Origin: ""}),
    post(body, {"Sec-Fetch-Site": "same-site"}),
    post(body, {"Passk-Study": "another"}),
    post(`${body}{"format":1}\n`),
    post(body + body.slice(0, 30)),
    post(" ".repeat(2 ** 24 + 1))
  ]);
  expect(replies.map(({status}) => status)).toEqual([403, 403, 403, 403, 409, 400, 400, 413]);
  expect(await readLabels(dir)).toEqual([]);
});

it("reports a failed write, and takes the label when it is sent again", async () => {
  const post = await serve();
  await writeFile(join(dir, "labels"), "in the way");
  const failed = await post(formatEvents([events[0]]));
  expect([failed.status, await failed.text()]).toEqual([500, "The study's labels folder cannot be written (ENOTDIR)."]);
  await rm(join(dir, "labels"));
  await post(formatEvents([events[0]]));
  expect(await readLabels(dir)).toEqual([events[0]]);
});
