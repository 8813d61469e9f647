import {mkdtempSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {DuckDBInstance} from "@duckdb/node-api";
import fc from "fast-check";
import {parquetReadObjects} from "hyparquet";
import {expect, onTestFinished, test} from "vitest";
import {joinBytes} from "../../../src/lib/bytes.js";
import {ByteWriter, footerOf, MAGIC, writeRowGroup} from "../../../src/lib/store/parquet.js";

function fileOf(columns, groups) {
  const writer = new ByteWriter();
  writer.appendBytes(MAGIC);
  const getters = columns.map((column) => ({...column, get: (row) => row[column.name]}));
  const written = groups.map((rows) => writeRowGroup(writer, getters, rows));
  return joinBytes([writer.getBytes(), footerOf(columns, written, "note", {})]);
}

/** What each of two readers makes of a file. */
async function readers() {
  const folder = mkdtempSync(join(tmpdir(), "passk-parquet-"));
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  onTestFinished(() => (connection.closeSync(), instance.closeSync(), rmSync(folder, {recursive: true})));
  let files = 0;
  return async (bytes) => {
    const path = join(folder, `${files++}.parquet`);
    writeFileSync(path, bytes);
    const duck = await connection.runAndReadAll("FROM read_parquet($path)", {path});
    return [duck.getRowObjectsJS(), await parquetReadObjects({file: new Uint8Array(bytes).buffer})];
  };
}

const VALUES = {
  VARCHAR: fc.oneof(
    fc.string(),
    fc.string({unit: "grapheme"}).map((text) => `a${text}`)
  ),
  INTEGER: fc.integer(),
  BIGINT: fc.maxSafeInteger(),
  DOUBLE: fc.double({noNaN: true}).map((value) => value + 0),
  BOOLEAN: fc.boolean()
};

/** Runs of a few values or of many, so that a column is written with a dictionary and without. */
const groupOf = (type) =>
  fc
    .array(fc.option(VALUES[type]), {minLength: 1, maxLength: 20})
    .chain((values) =>
      fc.array(fc.tuple(fc.constantFrom(...values), fc.constantFrom(1, 1, 1, 7, 8, 17)), {minLength: 1})
    )
    .map((runs) => runs.flatMap(([value, times]) => Array(times).fill({value})));

test.each(Object.keys(VALUES))("a column of %s reads back the same in DuckDB and in hyparquet", async (type) => {
  const read = await readers();
  await fc.assert(
    fc.asyncProperty(fc.array(groupOf(type), {minLength: 1, maxLength: 3}), fc.boolean(), async (groups, varied) => {
      const rows = groups
        .flat()
        .map(({value}) => ({value: type === "BIGINT" && value !== null ? BigInt(value) : value}));
      expect(await read(fileOf([{name: "value", type, varied}], groups))).toEqual([rows, rows]);
    }),
    {seed: 1, numRuns: 60}
  );
});

test("a column of nulls, of one value, or of more than 65,536 values that repeat reads back the same", async () => {
  const rows = Array.from({length: 140_000}, (_, i) => ({none: null, unknown: null, one: "π", many: i % 70_000}));
  const types = {none: "VARCHAR", unknown: "BOOLEAN", one: "VARCHAR", many: "INTEGER"};
  const columns = Object.entries(types).map(([name, type]) => ({name, type}));
  const read = await readers();
  for (const found of await read(fileOf(columns, [rows]))) expect(JSON.stringify(found)).toBe(JSON.stringify(rows));
});

test("a text that repeats is written once", () => {
  const bytes = fileOf([{name: "reason", type: "VARCHAR"}], [Array(10_000).fill({reason: "equals the gold"})]);
  expect(bytes.length).toBeLessThan(300);
});

test.each([2 ** 31, 1.5, NaN])("%s is never written as another whole number", (value) => {
  expect(() => fileOf([{name: "value", type: "INTEGER"}], [[{value}]])).toThrow("is not a whole number of 32 bits");
});
