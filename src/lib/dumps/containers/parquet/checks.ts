// hyparquet trusts the lengths inside a page. A damaged one can keep it in a loop for minutes, or for ever.
import {deltaBinaryUnpack} from "hyparquet/src/delta.js";
import {getMaxDefinitionLevel, getMaxRepetitionLevel} from "hyparquet/src/schema.js";
import {readVarInt} from "hyparquet/src/thrift.js";
import type {ColumnDecoder, DataReader, PageHeader} from "hyparquet/src/types.js";

/** Writers fill up their last run or block, but not by this many values. */
const PADDING = 2 ** 16;

export function readerOf(bytes: Uint8Array, offset = 0): DataReader {
  return {view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset};
}

export function checkEncoding(
  page: Uint8Array,
  header: PageHeader,
  decoder: ColumnDecoder,
  hasDictionary: boolean
): void {
  const v2 = header.data_page_header_v2;
  const data = header.data_page_header ?? v2;
  if (!data) return;
  const {num_values: count, encoding} = data;
  if (v2 && !(v2.num_nulls >= 0 && v2.num_nulls <= count)) throw new Error("a page has more nulls than values");
  const reader = readerOf(page);
  const levels = [
    [getMaxRepetitionLevel(decoder.schemaPath), v2?.repetition_levels_byte_length],
    [getMaxDefinitionLevel(decoder.schemaPath), v2?.definition_levels_byte_length]
  ] as const;
  for (const [highest, stated] of levels) {
    const length = stated ?? (highest ? readLength(reader) : 0);
    const end = reader.offset + length;
    if (length < 0 || (highest && countRuns(reader, end, 32 - Math.clz32(highest), count) < count))
      throw new Error("a page has too few levels");
    reader.offset = end;
  }
  if (encoding.endsWith("_DICTIONARY") && !hasDictionary) throw new Error("a dictionary is missing");
  if (reader.offset === page.length) return;

  if (encoding === "RLE" || encoding.endsWith("_DICTIONARY")) {
    const isBoolean = v2 ? encoding === "RLE" : decoder.type === "BOOLEAN";
    if (isBoolean) readLength(reader);
    countRuns(reader, page.length, isBoolean ? 1 : page[reader.offset++], count);
  } else if (encoding.startsWith("DELTA_")) {
    const prefixes = checkBlocks(page, reader.offset, count);
    if (encoding !== "DELTA_BYTE_ARRAY") return;
    deltaBinaryUnpack(reader, prefixes, new Int32Array(prefixes));
    checkBlocks(page, reader.offset, count);
  }
}

function readLength(reader: DataReader): number {
  return reader.view.getUint32((reader.offset += 4) - 4, true);
}

/** How many values the runs hold, up to the run that reaches `most`. */
function countRuns(reader: DataReader, end: number, bits: number, most: number): number {
  let count = 0;
  while (reader.offset < end && count < most) {
    const header = readVarInt(reader);
    const [size, isPacked] = [header >>> 1, header & 1];
    count += isPacked ? 8 * size : size;
    reader.offset += isPacked ? size * bits : Math.ceil(bits / 8);
    if (bits > 32 || count > most + PADDING) throw new Error("a run is longer than its page");
  }
  return count;
}

/** The number of values in a sequence of differences. */
function checkBlocks(page: Uint8Array, offset: number, most: number): number {
  const reader = readerOf(page, offset);
  const [block, parts, count] = [readVarInt(reader), readVarInt(reader), readVarInt(reader)];
  if (block > 0 && block <= PADDING && parts > 0 && block % parts === 0 && count >= 0 && count <= most) return count;
  throw new Error("a block of differences is wrong");
}
