// A folder as a Source and as a Storage.
import {appendFile, mkdir, open, readFile, writeFile} from "node:fs/promises";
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
      await mkdir(dirname(path), {recursive: true});
      await writeFile(path, "");
      let [chunks, size] = [[] as Uint8Array[], 0];
      const flush = (): Promise<void> => {
        const bytes = Buffer.concat(chunks);
        [chunks, size] = [[], 0];
        return appendFile(path, bytes);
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
