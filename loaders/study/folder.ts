// A folder as a Source and as a Storage.
import {mkdirSync, writeFileSync} from "node:fs";
import {open, readFile} from "node:fs/promises";
import {dirname, join} from "node:path";
import type {Source} from "../../src/lib/store/source.js";
import type {Storage} from "../../src/lib/store/storage.js";

/** Small writes are gathered up to this size. */
const WRITE_BYTES = 2 ** 20;

export function folderSource(folder: string): Source {
  return {
    async read(name, range) {
      if (!range) return readFile(join(folder, name));
      const file = await open(join(folder, name));
      try {
        const {buffer, bytesRead} = await file.read(
          Buffer.allocUnsafeSlow(range.length),
          0,
          range.length,
          range.offset
        );
        return buffer.subarray(0, bytesRead);
      } finally {
        await file.close();
      }
    }
  };
}

/** A file is not held open between writes: a dump of a thousand steps is a thousand files at once. */
export function folderStorage(folder: string): Storage {
  return {
    ...folderSource(folder),
    async create(name) {
      const path = join(folder, name);
      let [chunks, size, flag] = [[] as Uint8Array[], 0, "w"];
      // Handing a write to a thread takes longer than making it.
      const flush = async (): Promise<void> => {
        if (flag === "w") mkdirSync(dirname(path), {recursive: true});
        writeFileSync(path, Buffer.concat(chunks), {flag});
        [chunks, size, flag] = [[], 0, "a"];
      };
      return {
        async write(bytes) {
          chunks.push(bytes);
          if ((size += bytes.length) >= WRITE_BYTES) await flush();
        },
        close: flush
      };
    }
  };
}
