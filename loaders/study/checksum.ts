import {createHash} from "node:crypto";
import {closeSync, openSync, readSync, statSync} from "node:fs";

/** Used again for every piece: fresh memory for a whole file takes longer to get than to hash. */
const room = Buffer.alloc(2 ** 18);

/** A file's size, and the start of its SHA-256. */
export function checksumOf(path: string): string {
  const [file, hash] = [openSync(path, "r"), createHash("sha256")];
  let size = 0;
  try {
    for (let read; (read = room.subarray(0, readSync(file, room))).length > 0;) {
      // Git may change the ends of a text file's lines.
      const bytes = path.endsWith(".jsonl") && read.includes(13) ? read.filter((byte) => byte !== 13) : read;
      hash.update(bytes);
      size += bytes.length;
    }
  } finally {
    closeSync(file);
  }
  return `${size} ${hash.digest("hex").slice(0, 16)}`;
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
