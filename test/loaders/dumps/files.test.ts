import {mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync} from "node:fs";
import {createServer} from "node:http";
import {tmpdir} from "node:os";
import {basename, dirname, join} from "node:path";
import {afterAll, expect, it} from "vitest";
import {download, rawAddress} from "../../../loaders/dumps/download.js";
import {findDumps, localFile} from "../../../loaders/dumps/files.js";
import {FIXTURES} from "../../lib/dumps/support.js";

const root = mkdtempSync(join(tmpdir(), "passk-dumps-"));
afterAll(() => rmSync(root, {recursive: true}));

function folder(name, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name, path)), {recursive: true});
    writeFileSync(join(root, name, path), content);
  }
  return join(root, name);
}
const found = async (pattern, cwd = FIXTURES) => (await findDumps(pattern, cwd)).paths.map((path) => basename(path));
const DUMP = '{"id": 1, "correct": true}\n';

it("passes over each harness's side files and ungraded copies", async () => {
  expect(await found("human-eval")).toEqual(["samples.jsonl_results.jsonl"]);
  expect(await found("nemo-skills")).toEqual(["output-rs0.jsonl", "output-rs1.jsonl", "output-rs2.jsonl"]);
  expect(await found("lm-eval")).toEqual([
    expect.stringMatching(/^samples_toy_once/),
    expect.stringMatching(/^samples_toy_sums/)
  ]);
  expect((await findDumps("math-eval", FIXTURES)).skipped).toEqual(
    Array(2).fill(expect.stringMatching(/_metrics.json$/))
  );
  expect(await found("human-eval/samples.jsonl")).toEqual(["samples.jsonl"]);
});

it("passes over a folder's problems and reports, and the earlier log of a retried task", async () => {
  const problems = '{"question": "Why not?", "answer": 1}\n';
  const dir = folder("mixed", {
    "s10.jsonl": DUMP,
    "s2.jsonl": DUMP,
    "set.jsonl": problems,
    "report.json": '{"acc": 1}',
    "log.txt": ""
  });
  expect(await found(dir)).toEqual(["s2.jsonl", "s10.jsonl"]);
  const logs = ["01", "02"].map((day) => `2025-01-${day}T00-00-00_sums_${"a".repeat(22)}.eval`);
  expect(await found(folder("logs", Object.fromEntries(logs.map((name) => [name, ""]))))).toEqual([logs[1]]);
});

it("reads one of the two copies that EvalScope and OpenCompass keep", async () => {
  const kept = async (name, paths) =>
    (await findDumps(folder(name, Object.fromEntries(paths.map((path) => [path, DUMP]))), root)).paths.map((path) =>
      basename(dirname(dirname(path)))
    );
  expect(await kept("evalscope", ["predictions/m/a.jsonl", "reviews/m/a.jsonl"])).toEqual(["reviews"]);
  expect(await kept("opencompass", ["predictions/m/a.json", "results/m/a.json"])).toEqual(["predictions"]);
});

it("takes a glob, and a name that only looks like one", async () => {
  const dir = folder("globs", {"a[1].jsonl": DUMP, "b.jsonl": DUMP});
  expect([
    await found("b*", dir),
    await found(join(dir, "b*")),
    await found("a[1].jsonl", dir),
    await found("c*", dir)
  ]).toEqual([["b.jsonl"], ["b.jsonl"], ["a[1].jsonl"], []]);
});

it("finds nothing beside a dump that is outside its folder", async () => {
  const dir = folder("beside", {
    "private.png": "x",
    "run/dump.jsonl": DUMP,
    "run/images/a.png": "abc",
    "run-2/a.png": "x"
  });
  symlinkSync(join(dir, "private.png"), join(dir, "run/link.png"));
  const file = await localFile(join(dir, "run/dump.jsonl"));
  expect((await file.beside("images/a.png")).size).toBe(3);
  for (const name of [
    "../private.png",
    join(dir, "private.png"),
    "link.png",
    "../run-2/a.png",
    "images",
    "none.png",
    "a\0"
  ])
    expect(await file.beside(name)).toBeNull();
});

it("downloads a dump whole or not at all", async () => {
  const server = createServer(({url}, response) => {
    if (url.includes("cut")) response.writeHead(200, {"content-length": 99}).write("{", () => response.destroy());
    else response.writeHead(url.includes("gone") ? 404 : 200).end(DUMP);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const [host, dir] = [`http://127.0.0.1:${server.address().port}`, join(root, "downloads")];
  try {
    await expect(download(`${host}/cut`, dir)).rejects.toThrow("The download failed");
    await expect(download(`${host}/gone?token=secret`, dir)).rejects.toThrow(
      `${host}/gone: The download failed: the server answered 404`
    );
    expect(readdirSync(dir)).toEqual([]);
    const path = await download(`${host}/..%2F..%2Frun/dump.jsonl`, dir);
    expect([path.startsWith(dir), basename(path), readFileSync(path, "utf8")]).toEqual([true, "dump.jsonl", DUMP]);
  } finally {
    server.close();
  }
});

it("turns the address of a file's page into that of the file", () => {
  expect(rawAddress(new URL("https://github.com/a/b/blob/main/c.csv"))).toBe("https://github.com/a/b/raw/main/c.csv");
  expect(rawAddress(new URL("https://huggingface.co/datasets/a/b/blob/main/c.csv"))).toBe(
    "https://huggingface.co/datasets/a/b/resolve/main/c.csv"
  );
});
