// An Inspect log: a zip archive with a header and one entry for each sample. The zip libraries cannot read its
// Zstandard entries, so the directory is read here. The layout is that of PKWARE's APPNOTE.TXT, section 4.3.
import {Inflate} from "fflate";
import {Refusal} from "../../refusal.js";
import {CutOff, placed} from "../errors.js";
import {checkExpansion, checkRecordSize} from "../limits.js";
import {inNaturalOrder} from "../names.js";
import type {DumpFile} from "../types.js";
import {concat, crc32, damaged, expand, unzstd} from "./compression.js";
import {parseJson} from "./json-value.js";
import {decode} from "./text.js";
import {isFields, type Container, type Fields} from "./types.js";
import {sum} from "../../stats/count.js";

interface Entry {
  method: number;
  crc: number;
  size: number;
  compressed: number;
  offset: number;
}

export async function openZip(file: DumpFile): Promise<Container> {
  const entries = await directory(file).catch((error) => {
    throw error instanceof RangeError ? damaged(file.name, "its directory cannot be read") : error;
  });
  if (entries.has("[Content_Types].xml") || entries.has("mimetype")) throw workbook(file.name);
  const headerName = ["header.json", "_journal/start.json"].find((name) => entries.has(name));
  if (!headerName) throw new Refusal("This zip archive is not an Inspect log.", "Unpack it first.", file.name);
  checkExpansion(sum([...entries.values()].map(({size}) => size)), file);
  // Entries stand in the order in which samples finished; by name, every log of one task has the same order.
  const samples = inNaturalOrder([...entries.keys()].filter((name) => /^samples\/.*\.json$/.test(name)));
  return {
    storage: "zip",
    header: await readEntry(file, headerName, entries.get(headerName)!),
    async *rows() {
      const source = inBlocks(file);
      for (const name of samples) yield [{where: name, fields: await readEntry(source, name, entries.get(name)!)}];
    }
  };
}

const [BLOCK_BYTES, BLOCKS] = [2 ** 18, 256];

/** Small entries are read a block at a time, since going to the file for each costs more than parsing it. */
function inBlocks(file: DumpFile): DumpFile {
  const blocks = new Map<number, Uint8Array>();
  async function blockAt(from: number): Promise<Uint8Array> {
    const block = blocks.get(from) ?? (await file.slice(from, Math.min(from + BLOCK_BYTES, file.size)));
    blocks.set(from, block);
    if (blocks.size > BLOCKS) blocks.delete(blocks.keys().next().value!);
    return block;
  }
  async function slice(start: number, end: number): Promise<Uint8Array> {
    if (end - start > BLOCK_BYTES) return file.slice(start, end);
    const from = start - (start % BLOCK_BYTES);
    const head = (await blockAt(from)).subarray(start - from, end - from);
    return end > from + BLOCK_BYTES ? concat([head, await slice(from + BLOCK_BYTES, end)]) : head;
  }
  return {...file, slice};
}

export function workbook(name: string): Refusal {
  return new Refusal("This is a workbook.", "Save the sheet as CSV (in Excel: “CSV UTF-8”), and add that.", name);
}

async function view(file: DumpFile, start: number, length: number): Promise<DataView> {
  if (start < 0 || start + length > file.size) throw damaged(file.name, "it points outside itself");
  const bytes = await file.slice(start, start + length);
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A sample that is logged again has a second entry of the same name, and the later one stands. */
async function directory(file: DumpFile): Promise<Map<string, Entry>> {
  const tailSize = Math.min(file.size, 65535 + 22 + 20);
  const tail = await view(file, file.size - tailSize, tailSize);
  let end = tailSize - 22;
  while (end >= 0 && tail.getUint32(end, true) !== 0x06054b50) end--;
  if (end < 0) {
    const problem = "This zip archive is cut off: its directory, which is written last, is missing.";
    throw new Refusal(problem, "Use a complete copy.", file.name);
  }
  let [size, offset] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  if (end >= 20 && tail.getUint32(end - 20, true) === 0x07064b50) {
    const zip64 = await view(file, Number(tail.getBigUint64(end - 12, true)), 56);
    [size, offset] = [40, 48].map((at) => Number(zip64.getBigUint64(at, true)));
  }
  checkRecordSize(size, file.name);
  const list = await view(file, offset, size);
  const entries = new Map<string, Entry>();
  for (let at = 0; at < size;) {
    if (list.getUint32(at, true) !== 0x02014b50) throw new RangeError();
    const [nameSize, extraSize, commentSize] = [28, 30, 32].map((field) => list.getUint16(at + field, true));
    const numbers = [24, 20, 42].map((field) => list.getUint32(at + field, true));
    const extras = at + 46 + nameSize;
    for (let extra = extras; extra < extras + extraSize; extra += 4 + list.getUint16(extra + 2, true)) {
      if (list.getUint16(extra, true) !== 1) continue;
      let wide = extra - 4;
      numbers.forEach((n, i) => n === 0xffffffff && (numbers[i] = Number(list.getBigUint64((wide += 8), true))));
    }
    entries.set(new TextDecoder().decode(new Uint8Array(list.buffer, list.byteOffset + at + 46, nameSize)), {
      method: list.getUint16(at + 10, true),
      crc: list.getUint32(at + 16, true),
      size: numbers[0],
      compressed: numbers[1],
      offset: numbers[2]
    });
    at = extras + extraSize + commentSize;
  }
  return entries;
}

async function readEntry(file: DumpFile, name: string, entry: Entry): Promise<Fields> {
  const where = `${file.name}, ${name.replace(/\p{Cc}/gu, " ")}`;
  checkRecordSize(Math.max(entry.size, entry.compressed), where);
  const local = await view(file, entry.offset, 30);
  const start = entry.offset + 30 + local.getUint16(26, true) + local.getUint16(28, true);
  const data = await view(file, start, entry.compressed);
  const stored = [new Uint8Array(data.buffer, data.byteOffset, data.byteLength)];
  const chunks = {
    0: stored,
    8: expand(stored, file, 16384, (emit) => new Inflate(emit)),
    93: unzstd(stored, file, entry.size)
  }[entry.method];
  if (!chunks) throw damaged(where, `compression method ${entry.method} is unknown`);
  try {
    const parts: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of chunks) {
      if ((size += chunk.length) > entry.size) throw damaged(where, "an entry is larger than it states");
      parts.push(chunk);
    }
    const bytes = concat(parts);
    if (crc32(bytes) !== entry.crc) throw damaged(where, "its checksum is wrong");
    const value = parseJson(decode(bytes));
    if (!isFields(value)) throw damaged(where, "an entry is not a record");
    return value;
  } catch (error) {
    throw error instanceof CutOff ? damaged(where, "an entry ends early") : placed(error, where);
  }
}
