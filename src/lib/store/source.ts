/** Bytes in a file: its name, an offset and a length. */
export type Extent = [file: string, offset: number, length: number];

/** Where a report's files come from: a site, a folder, or the browser's storage. */
export interface Source {
  /** A whole file, or `length` bytes from `offset`. Throws if there is no such file. */
  read(name: string, range?: {offset: number; length: number}): Promise<Uint8Array>;
}

/** The files under a URL. A host that ignores Range sends a whole file, which is then kept for later ranges. */
export function httpSource(base: string | URL): Source {
  const whole = new Map<string, Uint8Array>();
  return {
    async read(name, range) {
      let bytes = whole.get(name);
      if (!bytes) {
        const headers = range && {Range: `bytes=${range.offset}-${range.offset + range.length - 1}`};
        const response = await fetch(new URL(name, base), {headers});
        if (!response.ok) throw new Error(`Could not load ${name}: the server answered ${response.status}.`);
        bytes = new Uint8Array(await response.arrayBuffer());
        if (!range || response.status === 206) return bytes;
        if (whole.size >= WHOLE_FILES_KEPT) whole.delete([...whole.keys()][0]);
        whole.set(name, bytes);
      }
      return range ? bytes.subarray(range.offset, range.offset + range.length) : bytes;
    }
  };
}

const WHOLE_FILES_KEPT = 8;
