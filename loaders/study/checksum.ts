import {createHash} from "node:crypto";
import {readFileSync, statSync} from "node:fs";
import type {Sink} from "../../src/lib/store/storage.js";
import {sha256} from "../sha256.js";

/** A file's size, and the start of its SHA-256. */
function asChecksum(size: number, hash: string): string {
  return `${size} ${hash.slice(0, 16)}`;
}

export function checksumOf(path: string): string {
  const read = readFileSync(path);
  // Git may change the ends of a text file's lines.
  const bytes = path.endsWith(".jsonl") && read.includes(13) ? read.filter((byte) => byte !== 13) : read;
  return asChecksum(bytes.length, sha256(bytes));
}

/** Gives `onClose` the file's checksum, which spares reading it back. The store writes no carriage returns in text. */
export function withChecksum(sink: Sink, onClose: (checksum: string) => void): Sink {
  const hash = createHash("sha256");
  let size = 0;
  return {
    write(bytes) {
      hash.update(bytes);
      size += bytes.length;
      return sink.write(bytes);
    },
    async close() {
      await sink.close();
      onClose(asChecksum(size, hash.digest("hex")));
    }
  };
}

/** What is wrong with a file, as the end of a sentence. One of more than `hashed` bytes is only measured. */
export function faultOf(path: string, checksum: string, hashed: number): string | null {
  const [size, expected] = [statSync(path, {throwIfNoEntry: false})?.size, parseInt(checksum)];
  if (size === undefined) return "is missing";
  if (size < expected) return `is cut off: it has ${size} of its ${expected} bytes`;
  return (size === expected && size > hashed) || checksumOf(path) === checksum
    ? null
    : "has changed since it was written";
}
