// The store's own JSON Lines files. They go line by line, because a code benchmark's tests can outgrow a string.
import type {Source} from "./source.js";
import type {Storage} from "./storage.js";

export async function writeLines(storage: Storage, name: string, values: Iterable<unknown>): Promise<void> {
  const sink = await storage.create(name);
  const encoder = new TextEncoder();
  let text = "";
  for (const value of values) {
    text += `${JSON.stringify(value)}\n`;
    if (text.length < 2 ** 16) continue;
    await sink.write(encoder.encode(text));
    text = "";
  }
  await sink.write(encoder.encode(text));
  await sink.close();
}

export async function readLines(source: Source, name: string): Promise<Iterable<string>> {
  const bytes = await source.read(name);
  const decoder = new TextDecoder();
  function* lines(): Generator<string> {
    for (let start = 0, end; start < bytes.length; start = end + 1) {
      end = bytes.indexOf(10, start);
      if (end < 0) throw new Error(`${name} is cut off.`);
      yield decoder.decode(bytes.subarray(start, end));
    }
  }
  return lines();
}
