import {get} from "node:http";
import {join} from "node:path";
import {afterAll, beforeAll, expect, test} from "vitest";
import {serve} from "../../../loaders/server/serve.js";
import {withStudy} from "../../../loaders/study/writing.js";
import {findRemote} from "../../../src/lib/labels/remote.js";
import {Report} from "../../../src/lib/report/report.js";
import {httpSource} from "../../../src/lib/store/source.js";
import {passk, sampleRows, simulatedStudy, writeDump} from "../../support/study.js";

let dir, server;
beforeAll(async () => {
  dir = await simulatedStudy({base: [1, 0]}, 2);
  server = await serve(dir, 0, () => {});
});
afterAll(() => server.close());

/** Sends the path as it is written, which fetch would tidy. */
function status(path, headers) {
  const {hostname, port} = new URL(server.url);
  return new Promise((resolve) =>
    get({hostname, port, path, headers}, (response) => resolve(response.resume().statusCode))
  );
}

test("serves the pages on loopback, to loopback names only", async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect([await status("/"), await status("/traces.html?run=../x"), await status("/", {host: "localhost:9"})]).toEqual([
    200, 200, 200
  ]);
  expect(await status("/", {host: "report.example"})).toBe(403);
});

test.each([
  "/study.yaml",
  "/data/../../../study.yaml",
  "/data/%2e%2e/%2e%2e/%2e%2e/study.yaml",
  "/data/..%2f..%2f..%2fstudy.yaml",
  "/../../package.json",
  "/data/",
  "/data/%"
])("has nothing at %s", async (path) => expect(await status(path)).toBe(404));

test("a new page sees new samples, and an open one still reads its own", async () => {
  const open = () => Report.open(httpSource(`${server.url}data/`));
  const first = async (report) => report.trace((await report.problem("sums", "p0")).samples[0]);
  const old = await open();
  writeDump(join(dir, "../base.jsonl"), sampleRows([1, 0], 3, "later"));
  expect(await first(await open())).toMatch(/^Try later0/);
  expect(await first(old)).toMatch(/^Try base0/);
});

test("answers every request while add and remove run", async () => {
  const dump = writeDump(join(dir, "../more.jsonl"), sampleRows([1, 1], 4, "more"));
  let running = true;
  const commands = (async () => {
    for (let round = 0; round < 3; round++) {
      expect((await passk(["add", dir, dump, "--run", "more"])).status).toBe(0);
      expect((await passk(["remove", dir, "--run", "more"])).status).toBe(0);
    }
  })().finally(() => (running = false));
  const statuses = new Set();
  while (running) statuses.add(await status("/data/manifest.json"));
  await commands;
  expect([...statuses]).toEqual([200]);
}, 120_000);

test("does not wait for a writer, even with a dump to read", async () => {
  await withStudy(dir, "writing", async () => {
    writeDump(join(dir, "../base.jsonl"), sampleRows([1, 0], 4, "latest"));
    expect(await status("/data/manifest.json")).toBe(200);
  });
});

test("a bad line among the labels takes nothing down, and the page is told", async () => {
  writeDump(join(dir, "labels", "é.jsonl"), "<<<<<<< HEAD\n");
  expect(await status("/data/manifest.json")).toBe(200);
  const listed = await (await findRemote(new URL(server.url))).list();
  expect(listed).toMatchObject({events: [], warning: expect.stringContaining("labels/é.jsonl, line 1")});
});

test("a port in use is refused with the fix", async () => {
  await expect(serve(dir, Number(new URL(server.url).port))).rejects.toThrow(/in use.*--port/s);
});
