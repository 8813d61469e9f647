import {readdirSync, readFileSync} from "node:fs";
import fc from "fast-check";
import {parquetWriteBuffer} from "hyparquet-writer";
import {afterEach, expect, it} from "vitest";
import {decompress} from "../../../src/lib/dumps/containers/parquet/codecs.js";
import {openParquet} from "../../../src/lib/dumps/containers/parquet/index.js";
import {openDump} from "../../../src/lib/dumps/index.js";
import {LIMITS} from "../../../src/lib/dumps/limits.js";
import {Refusal} from "../../../src/lib/refusal.js";
import {fuzzRuns, memoryFile, read} from "./support.js";

const FOLDER = new URL("../../fixtures/parquet/", import.meta.url);
const NAMES = readdirSync(FOLDER).filter((name) => name.endsWith(".parquet"));
const bytesOf = (name) => readFileSync(new URL(name, FOLDER));

async function rowsOf(bytes) {
  const rows = [];
  for await (const batch of (await openParquet(memoryFile(bytes))).rows())
    rows.push(...batch.map(({fields}) => fields));
  return JSON.parse(JSON.stringify(rows, (_, value) => (typeof value === "bigint" ? Number(value) : value)));
}

const written = (columns, options) =>
  Buffer.from(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({name, data})),
      codec: "UNCOMPRESSED",
      rowGroupSize: 1e6,
      ...options
    })
  );

const stated = {...LIMITS};
afterEach(() => Object.assign(LIMITS, stated));

it.each(NAMES)("%s gives the rows that PyArrow wrote", async (name) => {
  expect(await rowsOf(bytesOf(name))).toEqual(JSON.parse(bytesOf("rows.json")));
});

it("a sample comes long before its row group has been read", async () => {
  const numbers = Array.from({length: 2000}, (_, i) => i);
  const response = numbers.map((i) => `${i}`.padEnd(20_000, "."));
  const file = memoryFile(written({qid: numbers, response, correct: numbers.map(() => true)}, {statistics: false}));
  const {slice} = file;
  let fetched = 0;
  file.slice = (start, end) => ((fetched += end - start), slice(start, end));
  const {value} = await (await openDump(file)).records[Symbol.asyncIterator]().next();
  expect(value.samples).toEqual([{response: response[0], correct: true}]);
  expect(fetched).toBeLessThan(file.size / 4);
});

it("a column with a dot in its name is kept apart from a record's field", async () => {
  const schema = [
    {name: "root", num_children: 2},
    {name: "res.ok", type: "BOOLEAN", repetition_type: "OPTIONAL"},
    {name: "res", num_children: 1, repetition_type: "OPTIONAL"},
    {name: "ok", type: "BOOLEAN", repetition_type: "OPTIONAL"}
  ];
  expect(await rowsOf(written({"res.ok": [false], res: [{ok: true}]}, {schema}))).toEqual([
    {"res.ok": false, res: {ok: true}}
  ]);
});

it("long responses do not change which rows the columns are told from", async () => {
  const numbers = Array.from({length: 100}, (_, i) => i);
  const columns = {
    qid: numbers,
    responses: numbers.map((i) => [0, 1].map((j) => `${i} ${j}`.padEnd(50_000, "."))),
    correct: numbers.map((i) => (i < 90 ? null : [true, false]))
  };
  const {samples} = await read(written(columns));
  expect(samples.at(-2)).toEqual({response: columns.responses[99][0], correct: true});
});

it("a page that expands past its stated size, or whose frames lead backwards, is refused", async () => {
  const page = (hex, codec) =>
    decompress(Buffer.from(hex, "hex"), {uncompressed_page_size: 100}, codec, memoryFile(""));
  // Blocks of 131,072 equal bytes.
  await expect(page(`28b52ffd0038${"02001041".repeat(1000)}`, "ZSTD")).rejects.toThrow("not of the size");
  await expect(page("00000000fffffff80000", "LZ4")).rejects.toThrow("lz4 offset");
});

it("a page or a row over its limit is refused", async () => {
  LIMITS.recordBytes = 100;
  await expect(rowsOf(bytesOf("dictionary.parquet"))).rejects.toThrow("larger than the limit");
  LIMITS.pageBytes = 100;
  await expect(rowsOf(bytesOf("dictionary.parquet"))).rejects.toThrow("a page is read whole");
});

/** The bytes with the first `from` changed to `to`. */
function changed(bytes, from, to) {
  const copy = Buffer.from(bytes);
  copy.write(to, copy.indexOf(from, "latin1"), "latin1");
  return copy;
}

it.each([
  // The dictionary ends on "bbbbbbbb". Its first run is of 100 values, which is 200 as a varint.
  ["a run of a billion values", "\x01\xc8\x01\x00\xc8\x01", "\x01\xfe\xff\xff\xff\x07", "longer than its page"],
  ["a value beyond the dictionary", "\xc8\x01\x00\xc8\x01\x01", "\xc8\x01\x00\xc8\x01\x09", "not in its dictionary"],
  ["text that is not UTF-8", "aaaa", "a\xffaa", "utf-8"]
])("%s is refused as damage", async (_, from, to, cause) => {
  const text = ["aaaaaaaa", "bbbbbbbb"].flatMap((word) => Array(100).fill(word));
  await expect(rowsOf(changed(written({text}), from, to))).rejects.toThrow(new RegExp(`damaged: .*${cause}`));
});

it("a page that fails its checksum is refused", async () => {
  await expect(rowsOf(changed(bytesOf("checksums.parquet"), "What", "Whet"))).rejects.toThrow("checksum is wrong");
});

it("any damage gives a refusal, or as many rows as were written", async () => {
  const edit = fc.oneof(fc.tuple(fc.nat(255)), fc.constantFrom([0], [254, 255, 255, 255, 7], [255, 255, 255, 255, 15]));
  const edits = fc.array(fc.tuple(fc.nat({max: 1e5}), edit), {minLength: 1, maxLength: 3});
  const property = fc.asyncProperty(fc.constantFrom(...NAMES), fc.noBias(edits), async (name, changes) => {
    const bytes = bytesOf(name);
    for (const [at, some] of changes) bytes.set(some, at % (bytes.length - 5));
    const result = await rowsOf(bytes).catch((error) => error);
    if (!(result instanceof Refusal)) expect(result).toHaveLength(20);
  });
  await fc.assert(property, fuzzRuns(500));
});
