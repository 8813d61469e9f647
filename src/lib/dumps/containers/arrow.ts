// Arrow's stream and file formats, as Hugging Face's save_to_disk writes them, read one batch of rows at a time.
// The framing is that of https://arrow.apache.org/docs/format/Columnar.html#encapsulated-message-format.
import {tableFromIPC, type Batch} from "@uwdata/flechette";
import {joinBytes} from "../../bytes.js";
import {Refusal} from "../../refusal.js";
import {CutOff} from "../errors.js";
import {checkRecordSize, LIMITS, megabytes} from "../limits.js";
import type {DumpFile} from "../types.js";
import {readHeader, RECORD_BATCH} from "./arrow-message.js";
import {damaged} from "./compression.js";
import type {Container, Fields} from "./types.js";

/** @param start Where the first message is: a file has 8 bytes before its stream. */
export function openArrow(file: DumpFile, start: number): Container {
  return {
    storage: "Arrow",
    header: {},
    async *rows() {
      const definitions: Uint8Array[] = [];
      let count = 0;
      try {
        for await (const {type, bytes} of messages(file, start)) {
          if (type !== RECORD_BATCH) definitions.push(bytes);
          else yield rowsOf(joinBytes([...definitions, bytes])).map((fields) => ({where: `row ${++count}`, fields}));
        }
      } catch (error) {
        if (error instanceof CutOff) throw new CutOff(`${file.name}, row ${count + 1}`);
        if (error instanceof Refusal) throw error;
        if (!/compress/i.test((error as Error).message)) throw damaged(file.name, (error as Error).message);
        throw new Refusal("This Arrow file is compressed.", "Save it uncompressed, or as Parquet.", file.name);
      }
    }
  };
}

function rowsOf(bytes: Uint8Array): Fields[] {
  const table = tableFromIPC(bytes, {useBigInt: true, useDate: true});
  for (const column of table.children) for (const batch of column.data) checkLengths(batch, 8 * bytes.length);
  return table.toArray().map(plain) as Fields[];
}

/** The library trusts every length and offset, and a damaged one would have it fill the memory. */
function checkLengths({length, offsets, children = []}: Batch<unknown>, most: number): void {
  const ends = Array.from<number | bigint, number>(offsets ?? [], Number).slice(0, length + 1);
  const isInOrder = ends.every((end, i) => end >= (ends[i - 1] ?? 0) && end <= (children[0]?.length ?? most));
  if (!(length >= 0 && length <= most) || !isInOrder) throw new Error("a column is longer than its batch can hold");
  for (const child of children) checkLengths(child, most);
}

/** Lists of numbers come as typed arrays, and only bytes should. */
function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null || value instanceof Uint8Array || value instanceof Date) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], plain);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
}

async function* messages(file: DumpFile, start: number): AsyncGenerator<{type: number; bytes: Uint8Array}> {
  const read = async (from: number, length: number): Promise<DataView> => {
    if (from + length > file.size) throw new CutOff(file.name);
    const bytes = await file.slice(from, from + length);
    return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  };
  // A writer that has finished ends on a message of no length.
  for (let at = start, size; (size = (await read(at, 8)).getUint32(4, true));) {
    checkRecordSize(size, file.name);
    const {type, bodyLength} = readHeader(await read(at + 8, size));
    if (bodyLength > LIMITS.pageBytes)
      throw new Refusal(
        `A batch of its rows is over ${megabytes(LIMITS.pageBytes)}.`,
        "Save it as Parquet.",
        file.name
      );
    const {buffer, byteOffset, byteLength} = await read(at, 8 + size + bodyLength);
    yield {type, bytes: new Uint8Array(buffer, byteOffset, byteLength)};
    at += byteLength;
  }
}
