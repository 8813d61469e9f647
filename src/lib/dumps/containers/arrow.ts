// Arrow's stream and file formats, as Hugging Face's save_to_disk writes them, read one batch of rows at a time.
// The framing is that of https://arrow.apache.org/docs/format/Columnar.html#encapsulated-message-format.
import {tableFromIPC} from "@uwdata/flechette";
import {joinBytes} from "../../bytes.js";
import {Refusal} from "../../refusal.js";
import {CutOff} from "../errors.js";
import {checkRecordSize, LIMITS, megabytes} from "../limits.js";
import type {DumpFile} from "../types.js";
import {damaged} from "./compression.js";
import type {Container, Fields} from "./types.js";

const RECORD_BATCH = 3;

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
  if (table.numRows > 8 * bytes.length) throw new Error("a batch has more rows than it can hold");
  return table.toArray().map(plain) as Fields[];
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
    const {type, bodyLength} = headerOf(await read(at + 8, size));
    if (!(bodyLength >= 0)) throw new Error("a message has no length");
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

/** Two fields of the FlatBuffers table `Message`. */
function headerOf(view: DataView): {type: number; bodyLength: number} {
  const table = view.getUint32(0, true);
  const slots = table - view.getInt32(table, true);
  const offset = (field: number) =>
    4 + 2 * field < view.getUint16(slots, true) ? view.getUint16(slots + 4 + 2 * field, true) : 0;
  return {
    type: offset(1) && view.getUint8(table + offset(1)),
    bodyLength: offset(3) && Number(view.getBigInt64(table + offset(3), true))
  };
}
