// Derived files, kept under a key of all that they were made from.
import {statSync} from "node:fs";
import {lstat, mkdir, readdir, rm, stat, writeFile} from "node:fs/promises";
import {tmpdir, userInfo} from "node:os";
import {join} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import type {RunDigest} from "../../src/lib/report/site/digest.js";
import type {Digester} from "../../src/lib/report/site/summarise.js";
import type {Part} from "../../src/lib/store/store-index.js";
import {hasCode, ifThere, isWritable, listFiles, readText, replaceFile} from "../files.js";
import {CODE_FOLDERS} from "../package.js";
import {sha256} from "../sha256.js";
import {CACHE, type Study} from "../study/study.js";

/** Changes when a file is added, removed or written. */
export async function folderStamp(folder: string): Promise<string> {
  const files = (await listFiles(folder)).map((name) => {
    const status = statSync(join(folder, name), {throwIfNoEntry: false});
    return `${name} ${status?.size} ${status?.mtimeMs}`;
  });
  return sha256(files.join("\n"));
}

let codeStamp: Promise<string[]> | undefined;

/** It covers the program itself, so that a corrected statistic is never hidden by an old result. */
export async function cacheKey(...inputs: unknown[]): Promise<string> {
  codeStamp ??= Promise.all(CODE_FOLDERS.map(folderStamp));
  return sha256(JSON.stringify([await codeStamp, inputs])).slice(0, 24);
}

/** In the study, or among the user's temporary files if the study is read-only. */
export async function cacheFolder({dir}: Study, name: string): Promise<string> {
  const root = (await isWritable(dir)) ? join(dir, CACHE) : join(await privateFolder(), sha256(dir).slice(0, 16));
  await mkdir(join(root, name), {recursive: true});
  await writeFile(join(root, ".gitignore"), "*\n", {flag: "wx"}).catch((error) => {
    if (!hasCode(error, "EEXIST")) throw error;
  });
  return join(root, name);
}

async function privateFolder(): Promise<string> {
  const uid = process.getuid?.();
  const folder = join(tmpdir(), `passk-${uid ?? userInfo().username}`);
  await mkdir(folder, {recursive: true, mode: 0o700});
  if (uid !== undefined && (await lstat(folder)).uid !== uid) {
    throw new Refusal("This folder belongs to another user.", "Set TMPDIR to a folder of your own.", folder);
  }
  return folder;
}

/** Deletes all but the newest few entries. Those of the last minutes stay, as another process may be using them. */
export async function prune(folder: string, keep: number): Promise<void> {
  const entries = [];
  for (const name of await readdir(folder))
    entries.push({name, time: (await ifThere(stat(join(folder, name))))?.mtimeMs ?? 0});
  for (const {name, time} of entries.sort((a, b) => b.time - a.time).slice(keep)) {
    if (Date.now() - time > 600_000) await rm(join(folder, name), {recursive: true, force: true});
  }
}

/** A part whose samples may be read from a copy that has further columns. */
export interface CopiedPart extends Part {
  stored?: Part;
}

export interface CacheFile {
  /** Null unless it was made from the same inputs. */
  json: string | null;
  keep(json: string): Promise<void>;
}

/** One file for each name, which is replaced when its inputs change. */
export async function cacheFile(folder: string, name: string, ...inputs: unknown[]): Promise<CacheFile> {
  const path = join(folder, `${sha256(name).slice(0, 24)}.json`);
  const [key, text] = [await cacheKey(...inputs), await readText(path)];
  return {json: text?.startsWith(key) ? text.slice(key.length) : null, keep: (json) => replaceFile(path, key + json)};
}

export async function cachedDigester(study: Study): Promise<Digester> {
  const folder = await cacheFolder(study, "digests");
  return async (input, make) => {
    const parts = input.parts.map((part: CopiedPart) => part.stored ?? part);
    const {json, keep} = await cacheFile(folder, JSON.stringify([parts[0].benchmark, input.run]), {...input, parts});
    if (json !== null) return JSON.parse(json) as RunDigest;
    const digest = await make();
    await keep(JSON.stringify(digest));
    return digest;
  };
}
