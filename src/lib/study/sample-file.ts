// A part's samples and counts as Parquet.
import {parquetRead} from "hyparquet";
import {ByteWriter, ParquetWriter, schemaFromColumnData, type BasicType, type ColumnSource} from "hyparquet-writer";
import type {Sample} from "../model.js";
import type {Source} from "../site/source.js";
import {randomName, writeFile, type Storage} from "./storage.js";

export interface Count {
  problem: string;
  n: number;
  c: number;
}

export type Columns<Row> = {[Key in keyof Row]: Row[Key][]};
type Types<Row> = Record<keyof Row & string, BasicType>;

const SAMPLE_TYPES: Types<Sample> = {
  problem: "STRING",
  sample: "INT32",
  correct: "BOOLEAN",
  trace: "STRING",
  length: "INT32",
  tokens: "INT32",
  finish: "STRING",
  seed: "INT64",
  dumpCorrect: "BOOLEAN",
  dumpAnswer: "STRING",
  dumpGroup: "STRING",
  passkCorrect: "BOOLEAN",
  answer: "STRING",
  answerStart: "INT32",
  answerEnd: "INT32",
  group: "STRING",
  outcome: "STRING",
  reason: "STRING",
  fallbackCorrect: "BOOLEAN",
  fallbackGroup: "STRING"
};
const COUNT_TYPES: Types<Count> = {problem: "STRING", n: "INT64", c: "INT64"};

export const SAMPLE_FIELDS = Object.keys(SAMPLE_TYPES) as (keyof Sample)[];

/** A dictionary would not shorten these. */
const VARIED = new Set(["trace", "length", "tokens", "answerStart", "answerEnd"]);
const PLAIN = "PLAIN" as const;
const GROUP_ROWS = 65_536;

/** Written on every row, so that a folder of parts reads as one table. */
export interface Owner {
  benchmark: string;
  run: string;
}

export function writeSamples(storage: Storage, owner: Owner, samples: Sample[]): Promise<string | null> {
  return writeRows(storage, "samples", SAMPLE_TYPES, owner, samples);
}

export function writeCounts(storage: Storage, owner: Owner, counts: Count[]): Promise<string | null> {
  return writeRows(storage, "counts", COUNT_TYPES, owner, counts);
}

export function readSampleColumns<Key extends keyof Sample>(
  source: Source,
  file: string,
  fields: Key[]
): Promise<Columns<Pick<Sample, Key>>> {
  return readColumns<Sample, Key>(source, file, SAMPLE_TYPES, fields);
}

export async function readSamples(source: Source, file: string | null): Promise<Sample[]> {
  return file ? toRows(await readSampleColumns(source, file, SAMPLE_FIELDS)) : [];
}

export async function readCounts(source: Source, file: string | null): Promise<Count[]> {
  return file ? toRows(await readColumns<Count, keyof Count>(source, file, COUNT_TYPES, ["problem", "n", "c"])) : [];
}

function columnName(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

async function writeRows<Row>(
  storage: Storage,
  folder: string,
  types: Types<Row>,
  {benchmark, run}: Owner,
  rows: Row[]
): Promise<string | null> {
  if (rows.length === 0) return null;
  const fields = Object.keys(types) as (keyof Types<Row>)[];
  const columnsOf = (group: Row[]): ColumnSource[] => [
    {name: "benchmark", type: "STRING", data: group.map(() => benchmark)},
    {name: "run", type: "STRING", data: group.map(() => run)},
    ...fields.map((field) => {
      const values = group.map((row) => row[field]);
      const data = types[field] === "INT64" ? values.map((v) => (v === null ? v : BigInt(v as number))) : values;
      return {name: columnName(field), type: types[field], data, encoding: VARIED.has(field) ? PLAIN : undefined};
    })
  ];
  const writer = new ByteWriter();
  const schema = schemaFromColumnData({columnData: columnsOf([])});
  const parquet = new ParquetWriter({writer, schema, statistics: false});
  for (let start = 0; start < rows.length; start += GROUP_ROWS) {
    await parquet.write({columnData: columnsOf(rows.slice(start, start + GROUP_ROWS)), rowGroupSize: GROUP_ROWS});
  }
  await parquet.finish();
  const name = `${folder}/${randomName()}.parquet`;
  await writeFile(storage, name, writer.getBytes());
  return name;
}

async function readColumns<Row, Key extends keyof Types<Row>>(
  source: Source,
  name: string,
  types: Types<Row>,
  fields: Key[]
): Promise<Columns<Pick<Row, Key>>> {
  const chunks = new Map(fields.map((field) => [columnName(field), [] as {start: number; data: ArrayLike<unknown>}[]]));
  await parquetRead({
    file: new Uint8Array(await source.read(name)).buffer,
    columns: [...chunks.keys()],
    onChunk: ({columnName, rowStart, columnData}) => chunks.get(columnName)!.push({start: rowStart, data: columnData})
  });
  const entries = fields.map((field) => {
    const ordered = chunks.get(columnName(field))!.sort((a, b) => a.start - b.start);
    const values = ([] as unknown[]).concat(
      ...ordered.map(({data}) => (Array.isArray(data) ? data : Array.from(data)))
    );
    return [field, types[field] === "INT64" ? values.map((value) => (value === null ? null : Number(value))) : values];
  });
  return Object.fromEntries(entries);
}

function toRows<Row extends {problem: string}>(columns: Columns<Row>): Row[] {
  const entries = Object.entries<unknown[]>(columns);
  // Every row is a copy of one template, and so keeps a compact shape.
  const template = Object.fromEntries(entries.map(([field]) => [field, null as unknown]));
  return columns.problem.map((_, i) => {
    const row = {...template};
    for (const [field, values] of entries) row[field] = values[i];
    return row as Row;
  });
}
