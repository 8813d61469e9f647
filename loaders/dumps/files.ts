// Dumps on disk.
import {closeSync, openSync, readSync} from "node:fs";
import {realpath, stat} from "node:fs/promises";
import {setImmediate} from "node:timers/promises";
import path from "node:path";
import {glob, isDynamicPattern} from "tinyglobby";
import {NoSamples} from "../../src/lib/dumps/errors.js";
import {inNaturalOrder} from "../../src/lib/dumps/names.js";
import {sortOutSideFiles} from "../../src/lib/dumps/side-files.js";
import type {DumpFile} from "../../src/lib/dumps/types.js";
import {Refusal} from "../../src/lib/refusal.js";

const CHUNK_BYTES = 2 ** 20;

/** The file as long as it is now: what a running job appends later is not read. */
export async function localFile(file: string, shownName = file): Promise<DumpFile> {
  const unreadable = (cause: string) =>
    new Refusal(`The file cannot be read: ${cause}.`, "Check its path and permissions.", shownName);
  const failed = (error: NodeJS.ErrnoException) =>
    Promise.reject(unreadable(error.code === "ENOENT" ? "it does not exist" : error.message));
  const info = await stat(file).catch(failed);
  if (!info.isFile()) throw unreadable(info.isDirectory() ? "it is a folder" : "it is a pipe or a device");

  // Opening for each read leaves nothing to close when a reader stops early.
  function read(start: number, end: number): Uint8Array {
    const handle = openSync(file, "r");
    try {
      const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(end, info.size) - start));
      for (let done = 0; done < bytes.length;) {
        const size = readSync(handle, bytes, done, Math.min(bytes.length - done, 2 ** 30), start + done);
        if (!size) throw new Error("it became shorter while it was being read");
        done += size;
      }
      return bytes;
    } finally {
      closeSync(handle);
    }
  }
  // Waking another thread for each step of a read costs more than the read.
  const slice = (start: number, end: number): Promise<Uint8Array> =>
    setImmediate()
      .then(() => read(start, end))
      .catch(failed);

  return {
    name: shownName,
    size: info.size,
    slice,
    async *stream() {
      for (let start = 0; start < info.size; start += CHUNK_BYTES) yield slice(start, start + CHUNK_BYTES);
    },
    async beside(name) {
      const folder = await realpath(path.dirname(file));
      // Links are followed first, so that one cannot lead out of the folder.
      const target = await realpath(path.resolve(folder, name)).catch(() => null);
      if (!target?.startsWith(path.join(folder, path.sep)) || !(await stat(target)).isFile()) return null;
      return localFile(target, path.join(path.dirname(shownName), path.relative(folder, target)));
    }
  };
}

/** The dumps that a file, a folder or a glob names, in natural order. A file named outright is never skipped. */
export async function findDumps(pattern: string, cwd: string): Promise<{paths: string[]; skipped: string[]}> {
  const target = path.resolve(cwd, pattern);
  const info = await stat(target).catch(() => null);
  if (info && !info.isDirectory()) return {paths: [target], skipped: []};
  if (!info && !isDynamicPattern(pattern)) return {paths: [], skipped: []};
  const found = await glob(info ? "**" : [pattern, `${pattern.replace(/\/+$/, "")}/**`], {
    cwd: info ? target : cwd,
    absolute: true
  });
  const names = inNaturalOrder(found.map((name) => path.resolve(name)));
  const {dumps} = sortOutSideFiles(names);
  const paths = new Set(info ? await withSamples(dumps) : dumps);
  return {paths: [...paths], skipped: names.filter((name) => !paths.has(name))};
}

/** A folder may also hold its problems or a report. Files in a numbered series are taken for dumps unopened. */
async function withSamples(files: string[]): Promise<string[]> {
  const series = files.map((file) => file.replace(/\d+/g, "0"));
  if (new Set(series).size < 2) return files;
  const {openDump} = await import("../../src/lib/dumps/index.js");
  const kept: string[] = [];
  for (const [i, file] of files.entries()) {
    const alone = series.indexOf(series[i]) === series.lastIndexOf(series[i]);
    const opened =
      alone &&
      (await localFile(file)
        .then(openDump)
        .catch((error: unknown) => error));
    if (!(opened instanceof NoSamples)) kept.push(file);
  }
  // With none recognised, they may all be waiting for --map.
  return kept.length ? kept : files;
}
