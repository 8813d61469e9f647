import type {DumpFile} from "./types.js";

const CHUNK_BYTES = 2 ** 20;

/** One of some files held as blobs, by its path among them. */
export function blobFile(blobs: ReadonlyMap<string, Blob>, name: string): DumpFile {
  const blob = blobs.get(name)!;
  const slice = async (start: number, end: number) => new Uint8Array(await blob.slice(start, end).arrayBuffer());
  return {
    name,
    size: blob.size,
    slice,
    async *stream() {
      for (let start = 0; start < blob.size; start += CHUNK_BYTES) yield await slice(start, start + CHUNK_BYTES);
    },
    async beside(path) {
      const other = name.replace(/[^/]*$/, "") + path.replace(/^\.\//, "");
      return blobs.has(other) ? blobFile(blobs, other) : null;
    }
  };
}
