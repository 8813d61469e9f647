import {Decompress} from "fzstd";
import {Inflate, Z_SYNC_FLUSH} from "pako";
import {joinBytes} from "../../bytes.js";
import {Refusal} from "../../refusal.js";
import {CutOff} from "../errors.js";
import {checkExpansion, LIMITS, megabytes} from "../limits.js";
import type {DumpFile} from "../types.js";

export function startsWith(bytes: Uint8Array, magic: string): boolean {
  return [...magic].every((char, i) => bytes[i] === char.charCodeAt(0));
}

/** A lone chunk, as most lines are, is not copied. */
export function concat(chunks: Uint8Array[]): Uint8Array {
  return chunks.length === 1 ? chunks[0] : joinBytes(chunks);
}

/** A file's content, with gzip or Zstandard undone. Its first bytes tell which, whatever its name. */
export async function* content(file: DumpFile): AsyncGenerator<Uint8Array> {
  const magic = await file.slice(0, Math.min(file.size, 16));
  if (startsWith(magic, "\x1f\x8b")) yield* gunzip(file);
  else if (startsWith(magic, "\x28\xb5\x2f\xfd") || startsWith(magic, "\x50\x2a\x4d\x18"))
    yield* unzstd(file.stream(), file);
  else yield* file.stream();
}

function gunzip(file: DumpFile): AsyncGenerator<Uint8Array> {
  return expand(file.stream(), file, 16384, (onData) => {
    let member: Inflate | undefined;
    return {
      push(bytes, final) {
        // Files joined end to end can meet just where a chunk ends.
        if (!member || (member.ended && bytes[0])) member = Object.assign(new Inflate(), {onData});
        if (!member.push(bytes, final || Z_SYNC_FLUSH)) throw new Error(member.msg);
      }
    };
  });
}

/** @param size The size of the content, where something besides the frame states it. */
export async function* unzstd(chunks: Chunks, file: DumpFile, size?: number): AsyncGenerator<Uint8Array> {
  let first = true;
  yield* expand(chunks, file, 1024, (emit) => {
    const stream = new Decompress(emit);
    return {
      push(bytes, final) {
        if (first && size !== undefined) bytes = withWindowFor(bytes, size);
        if (first && zstdWindow(bytes) > LIMITS.zstdWindowBytes) {
          const problem = `It needs a Zstandard window of over ${megabytes(LIMITS.zstdWindowBytes)}.`;
          throw new Refusal(problem, "Decompress it yourself and add the result.", file.name);
        }
        first = false;
        stream.push(bytes, final);
      }
    };
  });
}

/** The memory that a frame asks for: RFC 8878, section 3.1.1.1. */
function zstdWindow(frame: Uint8Array): number {
  if (frame[0] !== 0x28) return 0;
  if (!(frame[4] & 0x20)) return 2 ** (10 + (frame[5] >> 3)) * (1 + (frame[5] & 7) / 8);
  const start = 5 + [0, 1, 2, 4][frame[4] & 3];
  return frame.subarray(start, start + 2 ** (frame[4] >> 6)).reduceRight((size, byte) => size * 256 + byte, 0);
}

/** A stream's writer asks for megabytes, however little follows. No frame can refer back past its own start. */
function withWindowFor(frame: Uint8Array, size: number): Uint8Array {
  const descriptor = Math.max(0, Math.ceil(Math.log2(size)) - 10) << 3;
  if (frame[0] !== 0x28 || frame[4] & 0x20 || !(frame[5] > descriptor)) return frame;
  const copy = Uint8Array.from(frame);
  copy[5] = descriptor;
  return copy;
}

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Feeds a decompressor `step` bytes at a time, which bounds what one step can expand to. */
export async function* expand(
  chunks: Chunks,
  file: DumpFile,
  step: number,
  create: (emit: (bytes: Uint8Array) => void) => {push(bytes: Uint8Array, final: boolean): void}
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let total = 0;
  const stream = create((bytes) => {
    checkExpansion((total += bytes.length), file);
    if (bytes.length) ready.push(bytes);
  });
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += step) {
      try {
        stream.push(chunk.subarray(start, start + step), false);
      } catch (error) {
        throw error instanceof Refusal ? error : damaged(file.name, (error as Error).message);
      }
      if (ready.length) yield* ready.splice(0);
    }
  }
  try {
    stream.push(new Uint8Array(), true);
  } catch {
    yield* ready.splice(0);
    throw new CutOff(file.name);
  }
  yield* ready;
}

export function damaged(where: string, cause: string): Refusal {
  return new Refusal(`The file is damaged: ${cause}.`, "Copy or download it again.", where);
}

const CRC_TABLE = Int32Array.from({length: 256}, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

export function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
