// Where and in what format `passk export` and `passk sql` write.
import {realpath} from "node:fs/promises";
import {extname, resolve} from "node:path";
import {pipeline} from "node:stream/promises";
import {Refusal} from "../../src/lib/refusal.js";
import {listed} from "../../src/lib/text/words.js";
import {ifThere, streamToFile, type Chunks} from "../files.js";
import {Study} from "../study/study.js";

export interface Output {
  /** Standard output if absent. */
  out?: string;
  format?: string;
}

const BY_EXTENSION: Record<string, string> = {md: "markdown", tex: "latex", ndjson: "jsonl"};

/** One of some writers, by its name or by the file's. The first is the default. */
export function chooseWriter<Writer>(what: string, writers: Record<string, Writer>, {out, format}: Output): Writer {
  const formats = Object.keys(writers);
  const extension = extname(out ?? "")
    .slice(1)
    .toLowerCase();
  const chosen = format ?? (extension ? (BY_EXTENSION[extension] ?? extension) : formats[0]);
  if (!formats.includes(chosen))
    throw new Refusal(`The ${what} cannot be written as ${chosen}.`, `Pass --format with one of ${listed(formats)}.`);
  if (chosen === "parquet" && !out && process.stdout.isTTY)
    throw new Refusal("Parquet is not text.", "Name a file with --out.");
  return writers[chosen];
}

export async function save(dir: string, chunks: Chunks, {out}: Output): Promise<void> {
  if (!out) return pipeline(chunks, process.stdout, {end: false});
  await checkNotSource(dir, out);
  await streamToFile(out, chunks);
}

/** A dump that was overwritten would replace the study's samples at the next update. */
async function checkNotSource(dir: string, out: string): Promise<void> {
  const {dir: root, store} = await Study.open(dir);
  const files = [...store.index.sources, ...store.index.benchmarks.flatMap(({set}) => set ?? [])];
  const real = (path: string): Promise<string | null> => ifThere(realpath(path));
  const target = await real(out);
  if (target && (await Promise.all(files.map(({file}) => real(resolve(root, file))))).includes(target)) {
    throw new Refusal("The study reads this file, so it is not overwritten.", "Give another file to --out.", out);
  }
}
