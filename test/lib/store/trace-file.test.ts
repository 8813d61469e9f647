import {parquetReadObjects} from "hyparquet";
import {compressors} from "hyparquet-compressors";
import {expect, test} from "vitest";
import {nodePlatform} from "../../../loaders/study/platform.js";
import {portablePlatform} from "../../../src/lib/store/portable-platform.js";
import {memoryStorage} from "../../../src/lib/store/storage.js";
import {readTraces, traceBlocks, TraceWriter} from "../../../src/lib/store/trace-file.js";

const TEXTS = [
  "abc",
  "",
  "\uFEFFmark first",
  "π ≈ 3 🙂",
  "x".repeat(300_000),
  ...Array.from({length: 200}, (_, i) => `${i} `.repeat(400))
];

test.each([
  ["Node", nodePlatform],
  ["the browser", portablePlatform]
])("traces written in %s read back by block, and as plain Parquet", async (_, platform) => {
  const storage = memoryStorage();
  const writer = new TraceWriter(storage, platform);
  const hashes = TEXTS.map((text) => writer.add(text));
  const files = await writer.close();
  // The SHA-256 of "abc" is the first example of FIPS 180.
  expect(hashes[0]).toBe("ba7816bf8f01cfea");

  const texts = [];
  for await (const text of readTraces(storage, platform, files)) texts.push(text);
  expect(texts).toEqual(TEXTS);
  expect((await traceBlocks(storage, files)).map(({rows}) => rows)).toEqual([5, 58, 52, 41, 41, 8]);

  const rows = await parquetReadObjects({file: (await storage.read(files[0].file)).buffer, compressors});
  expect(rows.map(({trace}) => trace)).toEqual(hashes);
  expect(rows.slice(3).map(({response}) => response)).toEqual(TEXTS.slice(3));
});
