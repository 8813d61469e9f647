// A part's samples and counts as Parquet.
import {parquetMetadata, parquetRead, type FileMetaData} from "hyparquet";
import {ByteWriter, ParquetWriter, schemaFromColumnData, type BasicType, type ColumnSource} from "hyparquet-writer";
import {SAMPLE_FIELDS, SAMPLE_SCHEMA, storedName} from "../model/sample.js";
import type {ColumnType, FieldInfo, Sample} from "../model/sample.js";
import type {Scalar} from "../model/study.js";
import type {Source} from "./source.js";
import {randomName, type Sink, type Storage} from "./storage.js";
import type {Part} from "./store-index.js";

export interface Count {
  problem: string;
  n: number;
  c: number;
}

export type Columns<Row> = {[Key in keyof Row]: Row[Key][]};
type Types<Row> = Record<keyof Row & string, Pick<FieldInfo, "type" | "varied">>;

const COUNT_SCHEMA: Types<Count> = {problem: {type: "VARCHAR"}, n: {type: "BIGINT"}, c: {type: "BIGINT"}};
const PARQUET_TYPES: Record<ColumnType, BasicType> = {
  VARCHAR: "STRING",
  INTEGER: "INT32",
  BIGINT: "INT64",
  DOUBLE: "DOUBLE",
  BOOLEAN: "BOOLEAN"
};

const PLAIN = "PLAIN" as const;
/** About as many samples are held in memory at once. */
export const GROUP_ROWS = 32_768;

export type Groups<Row> = Iterable<Row[]> | AsyncIterable<Row[]>;

/** Written on every row, so that a folder of parts reads as one table. */
export interface Owner {
  benchmark: string;
  run: string;
}

export function writeSamples(storage: Storage, owner: Owner, samples: Groups<Sample>): Promise<string | null> {
  return writeRows(storage, "samples", SAMPLE_SCHEMA, owner, samples);
}

export function writeCounts(storage: Storage, owner: Owner, counts: Count[]): Promise<string | null> {
  return writeRows(storage, "counts", COUNT_SCHEMA, owner, [counts]);
}

export async function readSampleColumns<Key extends keyof Sample>(
  source: Source,
  file: string,
  fields: Key[]
): Promise<Columns<Pick<Sample, Key>>> {
  return readColumns<Sample, Key>(await openFile(source, file), SAMPLE_SCHEMA, fields);
}

/** The values of a part's own columns, by name, in the order of its samples. */
export async function readOwnColumns(
  source: Source,
  {samples, columns = []}: Part
): Promise<Map<string, (Scalar | null)[]>> {
  const own = new Map(columns.map(({name}) => [name, [] as (Scalar | null)[]]));
  if (!samples || own.size === 0) return own;
  await parquetRead({
    ...(await openFile(source, samples)),
    columns: [...own.keys()],
    onChunk({columnName, rowStart, columnData}) {
      const values = own.get(columnName) ?? [];
      for (let i = 0; i < columnData.length; i++) values[rowStart + i] = columnData[i];
    }
  });
  return own;
}

/** A row group at a time. */
export async function* sampleColumns<Key extends keyof Sample>(
  source: Source,
  name: string | null,
  fields: Key[]
): AsyncGenerator<Columns<Pick<Sample, Key>>> {
  if (!name) return;
  const opened = await openFile(source, name);
  let rowEnd = 0;
  for (const group of opened.metadata.row_groups) {
    const rows = {rowStart: rowEnd, rowEnd: (rowEnd += Number(group.num_rows))};
    yield await readColumns<Sample, Key>({...opened, ...rows}, SAMPLE_SCHEMA, fields);
  }
}

export async function* sampleGroups(source: Source, file: string | null): AsyncGenerator<Sample[]> {
  for await (const columns of sampleColumns(source, file, SAMPLE_FIELDS)) yield toRows(columns);
}

export async function readSamples(source: Source, file: string | null): Promise<Sample[]> {
  return file ? toRows(await readSampleColumns(source, file, SAMPLE_FIELDS)) : [];
}

export async function readCounts(source: Source, file: string | null): Promise<Count[]> {
  if (!file) return [];
  return toRows(
    await readColumns<Count, keyof Count>(await openFile(source, file), COUNT_SCHEMA, ["problem", "n", "c"])
  );
}

async function writeRows<Row>(
  storage: Storage,
  folder: string,
  types: Types<Row>,
  {benchmark, run}: Owner,
  groups: Groups<Row>
): Promise<string | null> {
  const fields = Object.keys(types) as (keyof Types<Row>)[];
  const columnsOf = (group: Row[]): ColumnSource[] => [
    {name: "benchmark", type: "STRING", data: group.map(() => benchmark)},
    {name: "run", type: "STRING", data: group.map(() => run)},
    ...fields.map((field) => {
      const values = group.map((row) => row[field]);
      const data = types[field].type === "BIGINT" ? values.map((v) => (v === null ? v : BigInt(v as number))) : values;
      return {
        name: storedName(field),
        type: PARQUET_TYPES[types[field].type],
        data,
        encoding: types[field].varied ? PLAIN : undefined
      };
    })
  ];
  const writer = new ByteWriter();
  const schema = schemaFromColumnData({columnData: columnsOf([])});
  // Dictionaries already take out what repeats, and the rest is hashes and offsets.
  const parquet = new ParquetWriter({writer, schema, statistics: false, codec: "UNCOMPRESSED"});
  const name = `${folder}/${randomName()}.parquet`;
  let sink: Sink | undefined;
  const flush = async (): Promise<void> => {
    await (sink ??= await storage.create(name)).write(writer.getBytes().slice());
    writer.index = 0;
  };
  for await (const rows of groups) {
    if (rows.length === 0) continue;
    await parquet.write({columnData: columnsOf(rows), rowGroupSize: 2 * GROUP_ROWS});
    await flush();
  }
  if (!sink) return null;
  await parquet.finish();
  await flush();
  await sink.close();
  return name;
}

interface Selection {
  file: ArrayBuffer;
  metadata: FileMetaData;
  rowStart?: number;
  rowEnd?: number;
}

async function openFile(source: Source, name: string): Promise<Selection> {
  const file = new Uint8Array(await source.read(name)).buffer;
  return {file, metadata: parquetMetadata(file)};
}

async function readColumns<Row, Key extends keyof Types<Row>>(
  selection: Selection,
  types: Types<Row>,
  fields: Key[]
): Promise<Columns<Pick<Row, Key>>> {
  const chunks = new Map(fields.map((field) => [storedName(field), [] as {start: number; data: ArrayLike<unknown>}[]]));
  await parquetRead({
    ...selection,
    columns: [...chunks.keys()],
    onChunk: ({columnName, rowStart, columnData}) => chunks.get(columnName)!.push({start: rowStart, data: columnData})
  });
  const entries = fields.map((field) => {
    const ordered = chunks.get(storedName(field))!.sort((a, b) => a.start - b.start);
    const values = ([] as unknown[]).concat(
      ...ordered.map(({data}) => (Array.isArray(data) ? data : Array.from(data)))
    );
    return [
      field,
      types[field].type === "BIGINT" ? values.map((value) => (value === null ? null : Number(value))) : values
    ];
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
