// Dumps on disk.
import {open, realpath, stat} from "node:fs/promises";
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
  async function slice(start: number, end: number): Promise<Uint8Array> {
    const handle = await open(file).catch(failed);
    try {
      const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(end, info.size) - start));
      for (let done = 0; done < bytes.length;) {
        const {bytesRead} = await handle.read(bytes, done, Math.min(bytes.length - done, 2 ** 30), start + done);
        if (!bytesRead) throw unreadable("it became shorter while it was being read");
        done += bytesRead;
      }
      return bytes;
    } finally {
      await handle.close();
    }
  }

  return {
    name: shownName,
    size: info.size,
    slice,
    async *stream() {
      // Each chunk is read while the one before it is parsed. A reader that stops early never hears of its failure.
      const chunkAt = (start: number): Promise<Uint8Array> | null => {
        const chunk = start < info.size ? slice(start, start + CHUNK_BYTES) : null;
        chunk?.catch(() => {});
        return chunk;
      };
      for (let [start, next] = [CHUNK_BYTES, chunkAt(0)]; next; start += CHUNK_BYTES) {
        const chunk = await next;
        next = chunkAt(start);
        yield chunk;
      }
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
