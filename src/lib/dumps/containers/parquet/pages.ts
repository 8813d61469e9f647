// The pages of one column in one row group.
import type {ColumnMetaData} from "hyparquet";
import {parquetHeader, readPage} from "hyparquet/src/column.js";
import {convert} from "hyparquet/src/convert.js";
import {getMaxDefinitionLevel} from "hyparquet/src/schema.js";
import type {ColumnDecoder, DecodedArray, PageHeader} from "hyparquet/src/types.js";
import {Refusal} from "../../../refusal.js";
import {LIMITS, megabytes} from "../../limits.js";
import type {DumpFile} from "../../types.js";
import {crc32} from "../compression.js";
import {checkEncoding, readerOf} from "./checks.js";
import {decompress} from "./codecs.js";
import type {Page} from "./leaf.js";

const READ_BYTES = 2 ** 18;
/** A header may quote the page's least and greatest value. */
const HEADER_BYTES = 2 ** 25;
/** About what a value takes in memory, though a run of equal ones takes none in the file. */
const VALUE_BYTES = 16;

/** `onPage` hears each page's size before it is decompressed. */
export async function* pages(
  file: DumpFile,
  chunk: ColumnMetaData,
  decoder: ColumnDecoder,
  onPage: (bytes: number) => void
): AsyncGenerator<Page> {
  let offset = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = offset + Number(chunk.total_compressed_size);
  if (!(offset > 0 && end <= file.size)) throw new Error("it points outside itself");
  let ahead: Uint8Array = new Uint8Array();
  const peek = async (size: number): Promise<Uint8Array> => {
    if (ahead.length < Math.min(size, end - offset))
      ahead = await file.slice(offset, Math.min(end, offset + Math.max(size, READ_BYTES)));
    return ahead;
  };
  const skip = (size: number): void => {
    ahead = size < ahead.length ? ahead.subarray(size) : new Uint8Array();
    offset += size;
  };
  const nextHeader = async (size: number): Promise<PageHeader> => {
    const reader = readerOf(await peek(size));
    try {
      const header = parquetHeader(reader);
      skip(reader.offset);
      return header;
    } catch (error) {
      if (size >= Math.min(HEADER_BYTES, end - offset)) throw error;
      return nextHeader(32 * size);
    }
  };

  let dictionary: DecodedArray | undefined;
  for (let left = Number(chunk.num_values); left > 0;) {
    const header = await nextHeader(1024);
    const {compressed_page_size: stored, uncompressed_page_size: bytes, crc} = header;
    const count = (header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header)?.num_values;
    const isDictionary = header.type === "DICTIONARY_PAGE";
    if (!(
      stored >= 0 &&
      stored <= end - offset &&
      bytes >= 0 &&
      count! >= 0 &&
      count! <= (isDictionary ? bytes : left)
    ))
      throw new Error("a page's header is wrong");
    const size = Math.max(stored, bytes, VALUE_BYTES * count!);
    checkPageSize(size, file);
    onPage(bytes + count!);
    const body = (await peek(stored)).subarray(0, stored);
    skip(stored);
    if (crc !== undefined && crc >>> 0 !== crc32(body)) throw new Error("a page's checksum is wrong");

    const plain = await decompress(body, header, chunk.codec, file);
    const {data = [], definitionLevels = [], repetitionLevels = []} = decode(plain, header, decoder, dictionary);
    if (isDictionary) {
      dictionary = convert(data, decoder);
      continue;
    }
    if (Array.isArray(data) && data.includes(undefined)) throw new Error("a value is not in its dictionary");
    left -= count!;
    const [definitions, repetitions] = [new Uint8Array(definitionLevels), new Uint8Array(repetitionLevels)];
    yield {values: data, definitions, repetitions, defined: getMaxDefinitionLevel(decoder.schemaPath), bytes: size};
  }
}

function decode(
  plain: Uint8Array,
  header: PageHeader,
  decoder: ColumnDecoder,
  dictionary?: DecodedArray
): ReturnType<typeof readPage> {
  checkEncoding(plain, header, decoder, Boolean(dictionary));
  const sizes = {compressed_page_size: plain.length, uncompressed_page_size: plain.length};
  return readPage(readerOf(plain), {...header, ...sizes}, {...decoder, codec: "UNCOMPRESSED"}, dictionary, 0);
}

function checkPageSize(bytes: number, file: DumpFile): void {
  if (bytes <= LIMITS.pageBytes) return;
  throw new Refusal(
    `It has a page of over ${megabytes(LIMITS.pageBytes)}, and a page is read whole.`,
    "Save it with smaller ones: in pandas, to_parquet(row_group_size=100).",
    file.name
  );
}
