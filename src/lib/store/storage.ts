// What a store needs from its surroundings, so that the same code runs in Node and in a browser's worker.
import {joinBytes} from "../bytes.js";
import type {GradeElsewhere} from "./early-grading.js";
import type {Source} from "./source.js";

export interface Sink {
  write(bytes: Uint8Array): Promise<void>;
  close(): Promise<void>;
}

/** Files that are written once and never changed. */
export interface Storage extends Source {
  create(name: string): Promise<Sink>;
}

export interface Platform {
  /** At the quickest level unless another is given. The bytes may be changed as soon as the call returns. */
  gzip(bytes: Uint8Array, level?: 1 | 6): Promise<Uint8Array>;
  gunzip(bytes: Uint8Array): Uint8Array;
  /** In hex. Text is hashed as UTF-8. */
  sha256(data: Uint8Array | string): string;
  /** The same, of a text that comes in pieces. */
  hasher(): Hasher;
  /** Where there is a thread to spare. */
  grade?: GradeElsewhere;
}

export interface Hasher {
  update(text: string): unknown;
  hex(): string;
}

export async function writeFile(storage: Storage, name: string, bytes: Uint8Array): Promise<void> {
  const sink = await storage.create(name);
  await sink.write(bytes);
  await sink.close();
}

export function memoryStorage(files = new Map<string, Uint8Array>()): Storage {
  return {
    async read(name, range) {
      const bytes = files.get(name);
      if (!bytes) throw new Error(`There is no file ${name}.`);
      return range ? bytes.subarray(range.offset, range.offset + range.length) : bytes;
    },
    async create(name) {
      const chunks: Uint8Array[] = [];
      return {
        write: async (bytes) => void chunks.push(bytes),
        close: async () => void files.set(name, joinBytes(chunks))
      };
    }
  };
}

/** Sixteen hex digits, for a file's name. */
export function randomName(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
