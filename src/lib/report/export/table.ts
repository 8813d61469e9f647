// A table on its way out of a study, and the ways to write one.
import {cellText, csvLine} from "../../text/csv.js";
import type {ColumnType} from "../../model/sample.js";
import type {Cell} from "../sql/column.js";

export interface Table {
  columns: Record<string, ColumnType>;
  /** Can be read once. */
  rows: AsyncIterable<Record<string, Cell>> | Iterable<Record<string, Cell>>;
}

/** What a table of counts or figures says of the verdicts behind them. */
export const VERDICT_COLUMNS: Table["columns"] = {verdicts: "VARCHAR", overrulings_not_counted: "INTEGER"};

export const TABLE_WRITERS = {csv, jsonl, parquet};

async function* csv({columns, rows}: Table): AsyncGenerator<string> {
  const names = Object.keys(columns);
  yield csvLine(names);
  for await (const row of rows) yield csvLine(names.map((name) => row[name]));
}

async function* jsonl({columns, rows}: Table): AsyncGenerator<string> {
  const names = Object.keys(columns);
  for await (const row of rows)
    yield `${cellText(Object.fromEntries(names.map((name) => [name, row[name] ?? null])))}\n`;
}

const PARQUET_TYPES = {
  VARCHAR: "STRING",
  INTEGER: "INT64",
  BIGINT: "INT64",
  DOUBLE: "DOUBLE",
  BOOLEAN: "BOOLEAN"
} as const;
const GROUP_CHARACTERS = 2 ** 24;

/** One row group at a time, cut by size, so that neither the writer nor a later reader holds much. */
async function* parquet({columns, rows}: Table): AsyncGenerator<Uint8Array> {
  const {ByteWriter, ParquetWriter, schemaFromColumnData} = await import("hyparquet-writer");
  const columnsOf = (group: Record<string, Cell>[]) =>
    Object.entries(columns).map(([name, type]) => {
      const convert = PARQUET_TYPES[type] === "INT64" ? BigInt : type === "VARCHAR" ? cellText : (cell: Cell) => cell;
      return {
        name,
        type: PARQUET_TYPES[type],
        data: group.map((row) => (row[name] == null ? null : convert(row[name])))
      };
    });
  const writer = new ByteWriter();
  const file = new ParquetWriter({
    writer,
    schema: schemaFromColumnData({columnData: columnsOf([])}),
    statistics: false
  });
  // The writer counts its place in the file apart from its place in the buffer, so the buffer can be emptied.
  const written = () => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  let [group, size] = [[] as Record<string, Cell>[], 0];
  for await (const row of rows) {
    group.push(row);
    for (const cell of Object.values(row)) size += typeof cell === "string" ? cell.length : 8;
    if (size < GROUP_CHARACTERS) continue;
    await file.write({columnData: columnsOf(group), rowGroupSize: group.length});
    [group, size] = [[], 0];
    yield written();
  }
  if (group.length) await file.write({columnData: columnsOf(group), rowGroupSize: group.length});
  await file.finish();
  yield written();
}
