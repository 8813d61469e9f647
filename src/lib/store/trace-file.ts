// Responses are stored as Parquet whose gzip pages are also the blocks that a page fetches by range. So text is
// compressed once, as it arrives, and a site is built by copying files.
import {parquetMetadataAsync} from "hyparquet";
import {ByteWriter} from "hyparquet-writer";
import {writePageHeader} from "hyparquet-writer/src/datapage.js";
import {writeMetadata} from "hyparquet-writer/src/metadata.js";
import {Refusal} from "../refusal.js";
import {splitTraces} from "./trace-block.js";
import type {Extent, Source} from "./source.js";
import {randomName, type Platform, type Sink, type Storage} from "./storage.js";
import type {TraceFile} from "./store-index.js";

/** A block ends with the response that takes it past this size. */
const BLOCK_BYTES = 64 * 1024;
/** Hugging Face Spaces takes no larger file in a plain push. Other static hosts take 25 MB. */
export const HOST_LIMIT = 10e6;
/** A file ends with the block that takes it past this size. Other programs read a file's text all at once. */
const FILE_BYTES = 9e6;
const FILE_TEXT_BYTES = 128 * 2 ** 20;
/** Blocks are compressed on another thread while the next are filled. */
const BLOCKS_IN_FLIGHT = 256;
const BLOCKS_KEY = "passk.blocks";

type Footer = Parameters<typeof writeMetadata>[1];
type ColumnChunk = Footer["row_groups"][number]["columns"][number];

const MAGIC = new TextEncoder().encode("PAR1");
const TEXT = {type: "BYTE_ARRAY", repetition_type: "REQUIRED", converted_type: "UTF8"} as const;
const SCHEMA: Footer["schema"] = [
  {name: "root", num_children: 2},
  {name: "response", ...TEXT},
  {name: "trace", ...TEXT}
];

/** Texts in Parquet's PLAIN encoding. */
class Page {
  private static encoder = new TextEncoder();
  private writer = new ByteWriter(BLOCK_BYTES + 2 ** 14);

  /** Returns the text's bytes. */
  add(text: string): Uint8Array {
    const {writer} = this;
    writer.ensure(4 + 3 * text.length);
    const room = new Uint8Array(writer.buffer, writer.index + 4);
    const {written} = Page.encoder.encodeInto(text, room);
    writer.appendUint32(written);
    writer.index += written;
    return room.subarray(0, written);
  }

  clear(): void {
    this.writer.index = 0;
  }

  get size(): number {
    return this.writer.index;
  }

  get bytes(): Uint8Array {
    return this.writer.getBytes();
  }
}

interface OpenFile {
  name: string;
  sink: Sink;
  offset: number;
  /** What the pages so far would take uncompressed. */
  plain: number;
  rows: number;
  hashes: Page;
  blocks: [offset: number, length: number, rows: number][];
}

export class TraceWriter {
  private page?: Page;
  private hashes: string[] = [];
  private queue: {zipped: Promise<Uint8Array>; size: number; hashes: string[]}[] = [];
  private file?: OpenFile;
  private files: TraceFile[] = [];
  private closing?: Promise<TraceFile[]>;

  constructor(
    private storage: Storage,
    private platform: Platform
  ) {}

  /** Returns the response's hash. Call `drain` from time to time. */
  add(response: string): string {
    this.page ??= new Page();
    const hash = this.platform.sha256(this.page.add(response)).slice(0, 16);
    this.hashes.push(hash);
    if (this.page.size >= BLOCK_BYTES) this.cut(this.page);
    return hash;
  }

  async drain(leave = BLOCKS_IN_FLIGHT): Promise<void> {
    for (const {zipped, size, hashes} of this.queue.splice(0, this.queue.length - leave)) {
      const file = (this.file ??= await this.open());
      const bytes = await zipped;
      await writePage(file, bytes, size, hashes.length);
      file.blocks.push([file.offset - bytes.length, bytes.length, hashes.length]);
      for (const hash of hashes) file.hashes.add(hash);
      file.rows += hashes.length;
      if (file.offset + 10 * file.rows >= FILE_BYTES || file.plain >= FILE_TEXT_BYTES) await this.seal(file);
    }
  }

  /** Whether it is time to call `drain`. */
  get isFull(): boolean {
    return this.queue.length > BLOCKS_IN_FLIGHT;
  }

  /** Every call gives the same files. */
  close(): Promise<TraceFile[]> {
    return (this.closing ??= this.finish());
  }

  private async finish(): Promise<TraceFile[]> {
    if (this.page?.size) this.cut(this.page);
    this.page = undefined;
    await this.drain(0);
    if (this.file) await this.seal(this.file);
    return this.files;
  }

  private cut(page: Page): void {
    const {bytes, size} = page;
    this.queue.push({zipped: this.platform.gzip(bytes), size, hashes: this.hashes});
    page.clear();
    this.hashes = [];
  }

  private async open(): Promise<OpenFile> {
    const name = `traces/${randomName()}.parquet`;
    const sink = await this.storage.create(name);
    await sink.write(MAGIC);
    return {name, sink, offset: MAGIC.length, plain: 0, rows: 0, hashes: new Page(), blocks: []};
  }

  private async seal(file: OpenFile): Promise<void> {
    const {rows, hashes: page} = file;
    const responses = columnChunk("response", rows, MAGIC.length, file.offset, file.plain);
    const {offset: start, plain: before} = file;
    await writePage(file, await this.platform.gzip(page.bytes), page.size, rows);
    const hashes = columnChunk("trace", rows, start, file.offset, file.plain - before);

    const footer = new ByteWriter();
    writeMetadata(footer, {
      version: 1,
      schema: SCHEMA,
      num_rows: BigInt(rows),
      row_groups: [{columns: [responses, hashes], num_rows: BigInt(rows), total_byte_size: BigInt(file.plain)}],
      key_value_metadata: [{key: BLOCKS_KEY, value: JSON.stringify(file.blocks)}],
      created_by: "passk-explorer",
      metadata_length: 0
    });
    footer.appendBytes(MAGIC);
    await file.sink.write(footer.getBytes());
    await file.sink.close();
    this.files.push({file: file.name, bytes: file.offset + footer.offset});
    this.file = undefined;
  }
}

async function writePage(file: OpenFile, zipped: Uint8Array, size: number, rows: number): Promise<void> {
  const header = new ByteWriter(64);
  writePageHeader(header, {
    type: "DATA_PAGE",
    uncompressed_page_size: size,
    compressed_page_size: zipped.length,
    data_page_header: {
      num_values: rows,
      encoding: "PLAIN",
      definition_level_encoding: "RLE",
      repetition_level_encoding: "RLE"
    }
  });
  await file.sink.write(header.getBytes());
  await file.sink.write(zipped);
  file.offset += header.offset + zipped.length;
  file.plain += header.offset + size;
}

function columnChunk(name: string, rows: number, start: number, end: number, plain: number): ColumnChunk {
  return {
    file_offset: BigInt(start),
    meta_data: {
      type: "BYTE_ARRAY",
      encodings: ["PLAIN"],
      path_in_schema: [name],
      codec: "GZIP",
      num_values: BigInt(rows),
      total_uncompressed_size: BigInt(plain),
      total_compressed_size: BigInt(end - start),
      data_page_offset: BigInt(start)
    }
  };
}

export interface TraceBlock {
  extent: Extent;
  rows: number;
}

export async function traceBlocks(source: Source, files: TraceFile[]): Promise<TraceBlock[]> {
  const blocks: TraceBlock[] = [];
  for (const {file, bytes} of files) {
    const slice = async (start: number, end = bytes): Promise<ArrayBuffer> =>
      Uint8Array.from(await source.read(file, {offset: start, length: end - start})).buffer;
    const footer = await parquetMetadataAsync({byteLength: bytes, slice}, {initialFetchSize: 2 ** 15}).catch(
      (error) => {
        throw error instanceof Refusal ? error : damaged(file);
      }
    );
    const listed = footer.key_value_metadata?.find(({key}) => key === BLOCKS_KEY)?.value;
    if (!listed) throw damaged(file);
    for (const [offset, length, rows] of JSON.parse(listed) as OpenFile["blocks"]) {
      blocks.push({extent: [file, offset, length], rows});
    }
  }
  return blocks;
}

export async function readBlock(source: Source, platform: Platform, [file, offset, length]: Extent): Promise<string[]> {
  const zipped = await source.read(file, {offset, length});
  try {
    return splitTraces(platform.gunzip(zipped));
  } catch {
    throw damaged(file);
  }
}

function damaged(file: string): Refusal {
  return new Refusal("This file of the study is damaged.", "Run passk repair.", `store/${file}`);
}

/** Every response of these files, in order. */
export async function* readTraces(source: Source, platform: Platform, files: TraceFile[]): AsyncGenerator<string> {
  for (const {extent} of await traceBlocks(source, files)) yield* await readBlock(source, platform, extent);
}
