// Small file operations that the study, the site and the server share.
import {constants, createWriteStream} from "node:fs";
import {access, copyFile, link, mkdir, open, readdir, readFile, rename, rm, rmdir} from "node:fs/promises";
import {dirname, join, relative, sep} from "node:path";
import {pipeline} from "node:stream/promises";
import {randomName} from "../src/lib/store/storage.js";

export type Chunks = AsyncIterable<string | Uint8Array> | (string | Uint8Array)[];

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && codes.includes((error as NodeJS.ErrnoException).code ?? "");
}

/** Null if there is no such file or folder. */
export async function ifThere<T>(attempt: Promise<T>): Promise<T | null> {
  try {
    return await attempt;
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return null;
    throw error;
  }
}

export function readText(path: string): Promise<string | null> {
  return ifThere(readFile(path, "utf8"));
}

/** Null for a text that is missing, or is not JSON. */
export function parsedOrNull(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

export function isWritable(path: string): Promise<boolean> {
  return access(path, constants.W_OK).then(
    () => true,
    () => false
  );
}

/** After a crash the file is the old one or the new one, never a part of either. */
export async function replaceFile(path: string, content: string | Uint8Array, scratch = dirname(path)): Promise<void> {
  await mkdir(scratch, {recursive: true});
  const draft = join(scratch, `.${randomName()}.tmp`);
  try {
    const file = await open(draft, "wx");
    await file
      .writeFile(content)
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(draft, path);
  } finally {
    await rm(draft, {force: true});
  }
  await syncToDisk(dirname(path));
}

/** For content of any size. The file appears whole or not at all, but is not synced to the disk. */
export async function streamToFile(path: string, chunks: Chunks, scratch = dirname(path)): Promise<void> {
  await mkdir(scratch, {recursive: true});
  const partial = join(scratch, `.${randomName()}.partial`);
  try {
    await pipeline(chunks, createWriteStream(partial));
    await mkdir(dirname(path), {recursive: true});
    await rename(partial, path);
  } finally {
    await rm(partial, {force: true});
  }
}

/** For a file or a folder. Some systems cannot do this for a folder, and do not need it. */
export async function syncToDisk(path: string): Promise<void> {
  try {
    const handle = await open(path, "r");
    await handle.sync().finally(() => handle.close());
  } catch (error) {
    if (!hasCode(error, "EISDIR", "EPERM", "EINVAL", "ENOTSUP")) throw error;
  }
}

export async function copyInto(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), {recursive: true});
  await copyFile(from, to, constants.COPYFILE_FICLONE);
}

/** For a file that is never changed in place: a second name costs nothing. */
export async function linkOrCopy(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), {recursive: true});
  await link(from, to).catch((error) => (hasCode(error, "EEXIST") ? undefined : copyInto(from, to)));
}

/** Whether the folder was removed. */
export function removeIfEmpty(folder: string): Promise<boolean> {
  return rmdir(folder).then(
    () => true,
    () => false
  );
}

/** Every plain file below a folder, by its path from there with forward slashes. None if there is no such folder. */
export async function listFiles(folder: string): Promise<string[]> {
  const walk = async (path: string): Promise<string[]> => {
    const entries = (await ifThere(readdir(path, {withFileTypes: true}))) ?? [];
    const below = entries.map((entry) =>
      entry.isDirectory() ? walk(join(path, entry.name)) : entry.isFile() ? [join(path, entry.name)] : []
    );
    return (await Promise.all(below)).flat();
  };
  return (await walk(folder)).map((path) => portablePath(folder, path)).sort();
}

export function portablePath(from: string, to: string): string {
  return relative(from, to).split(sep).join("/") || ".";
}
