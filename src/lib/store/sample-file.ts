// A part's samples and counts as Parquet.
import {parquetMetadata, parquetRead, type ColumnData, type FileMetaData} from "hyparquet";
import {SAMPLE_FIELDS, SAMPLE_SCHEMA, storedName} from "../model/sample.js";
import type {FieldInfo, Sample, SampleField} from "../model/sample.js";
import type {Scalar} from "../model/study.js";
import {asStored, type OwnRow} from "./own-columns.js";
import {ByteWriter, footerOf, MAGIC, writeRowGroup, type RowColumn, type RowGroup} from "./parquet.js";
import type {Source} from "./source.js";
import {randomName, type Sink, type Storage} from "./storage.js";
import type {Part, StoreIndex} from "./store-index.js";

export interface Count {
  problem: string;
  n: number;
  c: number;
}

export interface StoredSample extends Sample {
  own: OwnRow | null;
}

export type Columns<Row> = {[Key in keyof Row]: Row[Key][]};
type Types<Row> = Record<keyof Row & string, Pick<FieldInfo, "type" | "varied">>;

const COUNT_SCHEMA: Types<Count> = {problem: {type: "VARCHAR"}, n: {type: "BIGINT"}, c: {type: "BIGINT"}};

/** About as many samples are held in memory at once. */
export const GROUP_ROWS = 32_768;

export type Groups<Row> = Iterable<Row[]> | AsyncIterable<Row[]>;

/** Written on every row, so that a folder of parts reads as one table. */
export interface Owner {
  benchmark: string;
  run: string;
}

export function ownerKey({benchmark, run}: Owner): string {
  return `${benchmark.length} ${benchmark}${run}`;
}

/** What a file of samples or counts says of itself, so that a lost index can be rebuilt. */
export interface FileNote {
  study: string;
  /** When it was written, in milliseconds. Of two files of one part, the later counts. */
  time: number;
  part: Part;
}

const NOTE_KEY = "passk.part";

interface Destination {
  storage: Storage;
  index: Pick<StoreIndex, "id">;
}

export function writeSamples(store: Destination, part: Part, samples: Groups<StoredSample>): Promise<string | null> {
  const own = (part.columns ?? []).map((column, i): RowColumn<StoredSample> => ({
    ...column,
    get: ({own}) => asStored(own?.[i], column)
  }));
  return writeRows(store, "samples", part, samples, [...fieldColumns<Sample>(SAMPLE_SCHEMA), ...own]);
}

export function writeCounts(store: Destination, part: Part, counts: Count[]): Promise<string | null> {
  return writeRows(store, "counts", part, [counts], fieldColumns(COUNT_SCHEMA));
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
  if (!samples || columns.length === 0) return new Map();
  const names = columns.map(({name}) => name);
  const values = await readNamed<Scalar | null>(await openFile(source, samples), names);
  return new Map(names.map((name, i) => [name, values[i]]));
}

/** Some fields of some samples, and their problems, a group at a time. */
export type SampleRows = <Field extends SampleField>(
  fields: readonly Field[]
) => AsyncIterable<Pick<Sample, Field | "problem">[]>;

export function storedRows(source: Source, {samples}: Pick<Part, "samples">): SampleRows {
  return async function* (fields) {
    for await (const group of rowGroups(source, samples))
      yield toRows(await readColumns<Sample, SampleField>(group, SAMPLE_SCHEMA, ["problem", ...fields]));
  };
}

/** Whose samples or counts a file holds, and how many rows. Files of format 1 have no note. */
export async function describeFile(source: Source, name: string): Promise<Owner & {rows: number; note?: FileNote}> {
  const opened = await openFile(source, name);
  const [[benchmark], [run]] = await readNamed<string>({...opened, rowEnd: 1}, ["benchmark", "run"]);
  const note = opened.metadata.key_value_metadata?.find(({key}) => key === NOTE_KEY)?.value;
  return {benchmark, run, rows: Number(opened.metadata.num_rows), note: note && JSON.parse(note)};
}

export async function* sampleGroups(source: Source, {samples, columns = []}: Part): AsyncGenerator<StoredSample[]> {
  const names = columns.map(({name}) => name);
  for await (const group of rowGroups(source, samples)) {
    const fields = await readColumns<Sample, SampleField>(group, SAMPLE_SCHEMA, SAMPLE_FIELDS);
    const values = await readNamed<Scalar | null>(group, names);
    const own = fields.problem.map((_, row) => (names.length > 0 ? values.map((column) => column[row]) : null));
    yield toRows<StoredSample>({...fields, own});
  }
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

function fieldColumns<Row>(types: Types<Row>): RowColumn<Row>[] {
  return (Object.keys(types) as (keyof Types<Row>)[]).map((field) => {
    const {type, varied} = types[field];
    return {name: storedName(field), type, varied, get: (row) => row[field] as Scalar | null};
  });
}

async function writeRows<Row>(
  {storage, index}: Destination,
  folder: string,
  part: Part,
  groups: Groups<Row>,
  rowColumns: RowColumn<Row>[]
): Promise<string | null> {
  const columns: RowColumn<Row>[] = [
    {name: "benchmark", type: "VARCHAR", get: () => part.benchmark},
    {name: "run", type: "VARCHAR", get: () => part.run},
    ...rowColumns
  ];
  const note: FileNote = {study: index.id, time: performance.timeOrigin + performance.now(), part};
  const [name, writer, written] = [`${folder}/${randomName()}.parquet`, new ByteWriter(), [] as RowGroup[]];
  writer.appendBytes(MAGIC);
  let sink: Sink | undefined;
  for await (const rows of groups) {
    if (rows.length === 0) continue;
    written.push(writeRowGroup(writer, columns, rows));
    await (sink ??= await storage.create(name)).write(writer.getBytes().slice());
    writer.index = 0;
  }
  if (!sink) return null;
  await sink.write(footerOf(columns, written, NOTE_KEY, note));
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

async function* rowGroups(source: Source, name: string | null): AsyncGenerator<Selection> {
  if (!name) return;
  const opened = await openFile(source, name);
  let rowEnd = 0;
  for (const group of opened.metadata.row_groups) {
    yield {...opened, rowStart: rowEnd, rowEnd: (rowEnd += Number(group.num_rows))};
  }
}

async function readNamed<Value>(selection: Selection, names: string[]): Promise<Value[][]> {
  if (names.length === 0) return [];
  const chunks: ColumnData[] = [];
  await parquetRead({...selection, columns: names, onChunk: (chunk) => chunks.push(chunk)});
  chunks.sort((a, b) => a.rowStart - b.rowStart);
  return names.map((name) => {
    const own = chunks.filter(({columnName}) => columnName === name).map(({columnData}) => columnData);
    return ([] as Value[]).concat(...own.map((data) => (Array.isArray(data) ? data : Array.from<unknown>(data))));
  });
}

async function readColumns<Row, Key extends keyof Types<Row>>(
  selection: Selection,
  types: Types<Row>,
  fields: Key[]
): Promise<Columns<Pick<Row, Key>>> {
  const columns = await readNamed(selection, fields.map(storedName));
  const entries = fields.map((field, i) => [
    field,
    types[field].type === "BIGINT" ? columns[i].map((value) => (value === null ? null : Number(value))) : columns[i]
  ]);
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
