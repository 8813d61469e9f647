import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {DuckDBInstance} from "@duckdb/node-api";
import {expect, test} from "vitest";
import {nodePlatform} from "../../../loaders/study/platform.js";
import {readDrafts} from "../../../src/lib/store/draft.js";
import {MOST_COLUMNS} from "../../../src/lib/store/own-columns.js";
import {GROUP_ROWS, readOwnColumns, readSamples} from "../../../src/lib/store/sample-file.js";
import {Scratch} from "../../../src/lib/store/scratch.js";
import {memoryStorage} from "../../../src/lib/store/storage.js";
import {emptyIndex} from "../../../src/lib/store/store-index.js";
import {Store} from "../../../src/lib/store/store.js";
import {regradePart} from "../../../src/lib/store/grade-part.js";
import {scratch} from "../../support/study.js";
import {storeDraft} from "./support.js";

const rules = {kind: "math", settings: {}, regrade: false};
const newStore = (room, storage = memoryStorage()) =>
  new Store(storage, nodePlatform, emptyIndex(), new Map(), new Scratch(storage, room));
const sample = (i, columns) => ({response: `A response of some length, number ${i}: \\boxed{1}`, columns});
const own = async (store, part) => [...(await readOwnColumns(store.storage, part))];

async function read(store, samples) {
  const records = samples.map((each) => ({where: "", problem: {id: "p", gold: "1", columns: {}}, samples: [each]}));
  return (await readDrafts({settings: {}, notices: [], records}, {name: "a.jsonl"}, store))[0];
}
const add = async (store, samples, file) => storeDraft(store, await read(store, samples), {file});

test("are typed Parquet columns under any name, which outlive regrading and which DuckDB reads", async () => {
  const store = newStore();
  const first = JSON.parse('{"a.b": 0.5, "say \\"x\\"": "é", "__proto__": true, "Run": 1, "mixed": 2}');
  const {written: part} = await add(store, [sample(0, first), sample(1), sample(2, {mixed: "two", "A.B": 7})]);
  const expected = [
    ["a.b", [0.5, null, null]],
    ['say "x"', ["é", null, null]],
    ["__proto__", [true, null, null]],
    ["Run_", [1, null, null]],
    ["mixed", ["2", null, "two"]],
    ["A.B_", [null, null, 7]]
  ];
  expect(await own(store, part)).toEqual(expected);
  await regradePart(store, part, {...rules, settings: {lastNumber: true}});
  expect(await own(store, part)).toEqual(expected);

  const file = join(scratch(), "samples.parquet");
  writeFileSync(file, await store.storage.read(part.samples));
  const connection = await (await DuckDBInstance.create()).connect();
  const result = await connection.runAndReadAll("FROM read_parquet($file)", {file});
  const found = result.columnNames().map((name, i) => ({name, type: `${result.columnType(i)}`}));
  expect(found.slice(-6)).toEqual(part.columns);
  expect(result.getColumns().slice(-6)).toEqual(expected.map(([, values]) => values));
});

test("one that first appears late in a large file lines up with its samples", async () => {
  const store = newStore(0);
  const late = GROUP_ROWS + 2;
  const samples = Array.from({length: late + 2}, (_, i) => sample(i, i === late ? {late: i} : undefined));
  const {written: part} = await add(store, samples);
  await regradePart(store, part, rules);
  const [[, values]] = await own(store, part);
  expect([values.length, values.indexOf(late), values.filter(Boolean).length]).toEqual([late + 2, late, 1]);
}, 60_000);

test("their number is bounded across a file, with a notice", async () => {
  const samples = Array.from({length: MOST_COLUMNS + 5}, (_, i) => sample(i, {[`key${i}`]: i}));
  const {written: part, notices} = await add(newStore(), samples);
  expect(part.columns).toHaveLength(MOST_COLUMNS);
  expect(notices.join()).toContain(`first left out is "key${MOST_COLUMNS}"`);
});

test("samples that were stored without them get them, in any order, and keep their numbers", async () => {
  const store = newStore();
  const {written: part} = await add(store, [sample(0), sample(1)]);
  const before = await readSamples(store.storage, part.samples);
  const scored = [sample(0, {score: 10}), sample(1, {score: 11})];
  expect(await add(store, scored)).toMatchObject({status: "unchanged", columns: ["score"]});
  expect(await add(store, scored)).toMatchObject({status: "unchanged", columns: []});
  const copy = await add(store, [sample(1, {way: "b"}), sample(0, {way: "a"})], "copy.jsonl");
  expect(copy).toMatchObject({status: "copy", columns: ["way"]});
  expect(await own(store, part)).toEqual([
    ["score", [10, 11]],
    ["way", ["a", "b"]]
  ]);
  expect(await readSamples(store.storage, part.samples)).toEqual(before);
});
