/** Bytes in a file: its name, an offset and a length. */
export type Extent = [file: string, offset: number, length: number];

/** Where a report's files come from: a site, a folder, or the browser's storage. */
export interface Source {
  /** A whole file, or `length` bytes from `offset`. Throws if there is no such file. */
  read(name: string, range?: {offset: number; length: number}): Promise<Uint8Array>;
}

/** The files under a URL. Where a host does not send the range that is asked for, the whole file is kept for later ones. */
export function httpSource(base: string | URL): Source {
  const whole = new Map<string, Uint8Array>();
  async function get(name: string, headers?: HeadersInit): Promise<{bytes: Uint8Array; isPart: boolean}> {
    const response = await fetch(new URL(name, base), {headers});
    if (!response.ok) throw new Error(`Could not load ${name}: the server answered ${response.status}.`);
    return {bytes: new Uint8Array(await response.arrayBuffer()), isPart: response.status === 206};
  }
  return {
    async read(name, range) {
      if (!range) return (await get(name)).bytes;
      const {offset, length} = range;
      let bytes = whole.get(name);
      if (!bytes) {
        // Older Firefox accepts gzip with a range. GitHub Pages then sends that range of the file gzipped, which cannot be read.
        const sent = await get(name, {Range: `bytes=${offset}-${offset + length - 1}`}).catch(() => null);
        if (sent?.isPart && sent.bytes.length === length) return sent.bytes;
        bytes = sent && !sent.isPart ? sent.bytes : (await get(name)).bytes;
        if (whole.size >= WHOLE_FILES_KEPT) whole.delete([...whole.keys()][0]);
        whole.set(name, bytes);
      }
      return bytes.subarray(offset, offset + length);
    }
  };
}

const WHOLE_FILES_KEPT = 8;
