/** The texts of an unzipped trace block, which is a Parquet PLAIN page: each text follows its length in four bytes. */
export function splitTraces(page: Uint8Array): string[] {
  const view = new DataView(page.buffer, page.byteOffset, page.byteLength);
  const decoder = new TextDecoder("utf-8", {ignoreBOM: true});
  const texts: string[] = [];
  for (let at = 0; at < page.length;) {
    const end = at + 4 + view.getUint32(at, true);
    texts.push(decoder.decode(page.subarray(at + 4, end)));
    at = end;
  }
  return texts;
}
