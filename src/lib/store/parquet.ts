// The pieces of the store's Parquet files. Its tables are flat, so a column is one pass over the rows. The library's
// general writer, which still gives the headers, runs and footer here, takes twice as long.
import {ByteWriter} from "hyparquet-writer/src/bytewriter.js";
import {writePageHeader} from "hyparquet-writer/src/datapage.js";
import {writeRleBitPackedHybrid} from "hyparquet-writer/src/encoding.js";
import {writeMetadata} from "hyparquet-writer/src/metadata.js";
import type {ColumnType} from "../model/sample.js";
import type {Scalar} from "../model/study.js";

export {ByteWriter};

type Footer = Parameters<typeof writeMetadata>[1];
export type RowGroup = Footer["row_groups"][number];
/** Without its sizes. */
type PageHeader = Omit<Parameters<typeof writePageHeader>[1], `${string}_size`>;
type Chunk = NonNullable<RowGroup["columns"][number]["meta_data"]>;

export interface Column {
  name: string;
  type: ColumnType;
  /** It has no nulls. */
  required?: boolean;
}

export interface RowColumn<Row> extends Column {
  get(row: Row): Scalar | null;
  /** A dictionary is not worth trying. */
  varied?: boolean;
}

export const MAGIC = new TextEncoder().encode("PAR1");
const TYPES = {VARCHAR: "BYTE_ARRAY", INTEGER: "INT32", BIGINT: "INT64", DOUBLE: "DOUBLE", BOOLEAN: "BOOLEAN"} as const;
const ENCODER = new TextEncoder();

/** In the PLAIN encoding. Returns the text's bytes. */
export function appendText(writer: ByteWriter, text: string): Uint8Array {
  writer.ensure(4 + 3 * text.length);
  const room = new Uint8Array(writer.buffer, writer.index + 4);
  const {written} = ENCODER.encodeInto(text, room);
  writer.appendUint32(written);
  writer.index += written;
  writer.offset += written;
  return room.subarray(0, written);
}

/** The same for short texts, most of which are ASCII and are copied sooner than the encoder can be called. */
export function appendTexts(writer: ByteWriter, texts: readonly string[]): void {
  for (const text of texts) {
    writer.ensure(4 + text.length);
    const {view, index} = writer;
    let i = 0;
    for (let code; i < text.length && (code = text.charCodeAt(i)) < 128; i++) view.setUint8(index + 4 + i, code);
    if (i < text.length) appendText(writer, text);
    else {
      writer.appendUint32(i);
      writer.index += i;
      writer.offset += i;
    }
  }
}

/** Booleans in the RLE encoding, and the rest in PLAIN. */
function appendValues(writer: ByteWriter, type: ColumnType, values: Scalar[]): void {
  if (type === "VARCHAR") appendTexts(writer, values as string[]);
  else if (type === "BOOLEAN") appendBits(writer, new Int32Array(values as number[]));
  else if (type === "BIGINT") writer.appendBuffer(BigInt64Array.from(values, BigInt).buffer);
  else if (type === "DOUBLE") writer.appendBuffer(new Float64Array(values as number[]).buffer);
  else writer.appendBuffer(int32s(values as number[]).buffer);
}

function int32s(values: number[]): Int32Array<ArrayBuffer> {
  const numbers = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    numbers[i] = values[i];
    if (numbers[i] !== values[i]) throw new RangeError(`${values[i]} is not a whole number of 32 bits.`);
  }
  return numbers;
}

/** Zeros and ones in the RLE encoding, after its length. */
function appendBits(writer: ByteWriter, bits: Int32Array): void {
  const start = writer.index;
  writer.appendUint32(0);
  const length = writeRleBitPackedHybrid(writer, bits, 1);
  writer.view.setUint32(start, length, true);
}

/** The values that are not null, and for each row whether it has one. */
function gather<Row>(rows: Row[], get: RowColumn<Row>["get"]): {values: Scalar[]; present: Int32Array} {
  const [values, present] = [new Array<Scalar>(rows.length).fill(""), new Int32Array(rows.length)];
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = get(rows[i]);
    if (value === null) continue;
    values[count++] = value;
    present[i] = 1;
  }
  values.length = count;
  return {values, present};
}

/** Each value's place among the distinct ones, unless most are distinct. */
function dictionaryOf(values: Scalar[]): {distinct: Scalar[]; places: Int32Array} | null {
  const [known, places] = [new Map<Scalar, number>(), new Int32Array(values.length)];
  for (let i = 0; i < values.length; i++) {
    let place = i > 0 && values[i] === values[i - 1] ? places[i - 1] : known.get(values[i]);
    if (place === undefined) known.set(values[i], (place = known.size));
    places[i] = place;
  }
  return known.size < 0.75 * values.length ? {distinct: [...known.keys()], places} : null;
}

/** One column of a row group, not compressed: dictionaries take out what repeats, and the rest is hashes and offsets. */
function writeColumn<Row>(writer: ByteWriter, column: RowColumn<Row>, rows: Row[]): Chunk {
  const {type} = column;
  const {values, present} = gather(rows, column.get);
  const [start, page] = [writer.offset, new ByteWriter()];
  const dictionary = column.varied || type === "BOOLEAN" ? null : dictionaryOf(values);
  const flush = (header: PageHeader): void => {
    writePageHeader(writer, {...header, uncompressed_page_size: page.index, compressed_page_size: page.index});
    writer.appendBytes(page.getBytes());
    page.index = 0;
  };
  if (dictionary) {
    appendValues(page, type, dictionary.distinct);
    flush({
      type: "DICTIONARY_PAGE",
      dictionary_page_header: {num_values: dictionary.distinct.length, encoding: "PLAIN"}
    });
  }
  const dataStart = writer.offset;
  appendBits(page, present);
  if (dictionary) {
    const width = 32 - Math.clz32(dictionary.distinct.length - 1);
    page.appendUint8(width);
    writeRleBitPackedHybrid(page, dictionary.places, width);
  } else appendValues(page, type, values);
  flush(dataPage(rows.length, dictionary ? "RLE_DICTIONARY" : type === "BOOLEAN" ? "RLE" : "PLAIN"));
  return {
    ...chunkOf(column, rows.length, dataStart, writer.offset - start),
    ...(dictionary && {encodings: ["PLAIN", "RLE", "RLE_DICTIONARY"], dictionary_page_offset: BigInt(start)})
  };
}

export function dataPage(rows: number, encoding: Chunk["encodings"][number] = "PLAIN"): PageHeader {
  const levels = {definition_level_encoding: "RLE", repetition_level_encoding: "RLE"} as const;
  return {type: "DATA_PAGE", data_page_header: {num_values: rows, encoding, ...levels}};
}

/** A column whose pages take `size` bytes from `start`. Gzip pages give what they would take uncompressed. */
export function chunkOf({name, type}: Column, rows: number, start: number, size: number, unzipped?: number): Chunk {
  return {
    type: TYPES[type],
    encodings: ["PLAIN", "RLE"],
    path_in_schema: [name],
    codec: unzipped === undefined ? "UNCOMPRESSED" : "GZIP",
    num_values: BigInt(rows),
    total_uncompressed_size: BigInt(unzipped ?? size),
    total_compressed_size: BigInt(size),
    data_page_offset: BigInt(start)
  };
}

export function rowGroupOf(chunks: Chunk[]): RowGroup {
  return {
    columns: chunks.map((chunk) => ({
      file_offset: chunk.dictionary_page_offset ?? chunk.data_page_offset,
      meta_data: chunk
    })),
    num_rows: chunks[0].num_values,
    total_byte_size: chunks.reduce((sum, chunk) => sum + chunk.total_uncompressed_size, 0n)
  };
}

/** Every column may hold nulls. */
export function writeRowGroup<Row>(writer: ByteWriter, columns: RowColumn<Row>[], rows: Row[]): RowGroup {
  return rowGroupOf(columns.map((column) => writeColumn(writer, column, rows)));
}

/** The end of a file, with one note of the store's own. */
export function footerOf(columns: Column[], groups: RowGroup[], key: string, note: unknown): Uint8Array {
  const writer = new ByteWriter();
  writeMetadata(writer, {
    version: 1,
    schema: [
      {name: "root", num_children: columns.length},
      ...columns.map(({name, type, required}) => ({
        name,
        type: TYPES[type],
        repetition_type: required ? ("REQUIRED" as const) : ("OPTIONAL" as const),
        converted_type: type === "VARCHAR" ? ("UTF8" as const) : undefined
      }))
    ],
    num_rows: groups.reduce((sum, group) => sum + group.num_rows, 0n),
    row_groups: groups,
    key_value_metadata: [{key, value: JSON.stringify(note)}],
    created_by: "passk-explorer",
    metadata_length: 0
  });
  writer.appendBytes(MAGIC);
  return writer.getBytes();
}
