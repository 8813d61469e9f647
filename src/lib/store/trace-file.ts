// Responses are stored as Parquet whose gzip pages are also the blocks that a page fetches by range. So text is
// compressed once, as it arrives, and a site is built by copying files.
import {parquetMetadataAsync} from "hyparquet";
import {writePageHeader} from "hyparquet-writer/src/datapage.js";
import {Refusal} from "../refusal.js";
import {appendText, appendTexts, ByteWriter, chunkOf, dataPage, footerOf, MAGIC, rowGroupOf} from "./parquet.js";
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

const RESPONSE = {name: "response", type: "VARCHAR", required: true} as const;
const TRACE = {...RESPONSE, name: "trace"};

interface OpenFile {
  name: string;
  sink: Sink;
  offset: number;
  /** What the pages so far would take uncompressed. */
  plain: number;
  rows: number;
  hashes: ByteWriter;
  blocks: [offset: number, length: number, rows: number][];
}

export class TraceWriter {
  private page?: ByteWriter;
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
    this.page ??= new ByteWriter(BLOCK_BYTES + 2 ** 14);
    const hash = this.platform.sha256(appendText(this.page, response)).slice(0, 16);
    this.hashes.push(hash);
    if (this.page.index >= BLOCK_BYTES) this.cut(this.page);
    return hash;
  }

  async drain(leave = BLOCKS_IN_FLIGHT): Promise<void> {
    for (const {zipped, size, hashes} of this.queue.splice(0, this.queue.length - leave)) {
      const file = (this.file ??= await this.open());
      const bytes = await zipped;
      await writePage(file, bytes, size, hashes.length);
      file.blocks.push([file.offset - bytes.length, bytes.length, hashes.length]);
      appendTexts(file.hashes, hashes);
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
    if (this.page?.index) this.cut(this.page);
    this.page = undefined;
    await this.drain(0);
    if (this.file) await this.seal(this.file);
    return this.files;
  }

  private cut(page: ByteWriter): void {
    this.queue.push({zipped: this.platform.gzip(page.getBytes()), size: page.index, hashes: this.hashes});
    page.index = 0;
    this.hashes = [];
  }

  private async open(): Promise<OpenFile> {
    const name = `traces/${randomName()}.parquet`;
    const sink = await this.storage.create(name);
    await sink.write(MAGIC);
    return {name, sink, offset: MAGIC.length, plain: 0, rows: 0, hashes: new ByteWriter(), blocks: []};
  }

  private async seal(file: OpenFile): Promise<void> {
    const {rows, hashes: page, offset: start, plain} = file;
    await writePage(file, await this.platform.gzip(page.getBytes()), page.index, rows);
    const group = rowGroupOf([
      chunkOf(RESPONSE, rows, MAGIC.length, start - MAGIC.length, plain),
      chunkOf(TRACE, rows, start, file.offset - start, file.plain - plain)
    ]);
    const footer = footerOf([RESPONSE, TRACE], [group], BLOCKS_KEY, file.blocks);
    await file.sink.write(footer);
    await file.sink.close();
    this.files.push({file: file.name, bytes: file.offset + footer.length});
    this.file = undefined;
  }
}

async function writePage(file: OpenFile, zipped: Uint8Array, size: number, rows: number): Promise<void> {
  const header = new ByteWriter(64);
  writePageHeader(header, {...dataPage(rows), uncompressed_page_size: size, compressed_page_size: zipped.length});
  await file.sink.write(header.getBytes());
  await file.sink.write(zipped);
  file.offset += header.offset + zipped.length;
  file.plain += header.offset + size;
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
