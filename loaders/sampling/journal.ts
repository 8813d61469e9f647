import {
  closeSync,
  existsSync,
  fdatasync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync
} from "node:fs";
import {dirname} from "node:path";
import {promisify} from "node:util";
import {Refusal} from "../../src/lib/refusal.js";

/** The entries of a JSON Lines file, if there is one. A line that a crash tore is left out, and so is asked for again. */
export function readJournal<T>(path: string): T[] {
  if (!existsSync(path)) return [];
  const bytes = readFileSync(path);
  const entries: T[] = [];
  for (let start = 0, end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1) {
    try {
      entries.push(JSON.parse(bytes.toString("utf8", start, end)));
    } catch {
      continue;
    }
  }
  return entries;
}

/** Replaces a file whole, or not at all. Unlike `replaceFile` it does not yield, so no entry can arrive meanwhile. */
export function writeDurably(path: string, pieces: Iterable<string>): void {
  const draft = `${path}.tmp`;
  try {
    mkdirSync(dirname(path), {recursive: true});
    const file = openSync(draft, "w");
    try {
      for (const piece of pieces) writeFileSync(file, piece);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, {force: true});
    throw cannotWrite(error, path);
  }
}

export function* jsonLines(entries: Iterable<unknown>): Generator<string> {
  for (const entry of entries) yield `${JSON.stringify(entry)}\n`;
}

/**
 * Appends to a JSON Lines file. An entry survives a kill once `append` returns, and a power cut once the sync that
 * follows has ended. Syncs run behind the writes, so that a slow disk does not leave the GPU idle.
 */
export class Journal<T> {
  private file: number | null = null;
  private syncing: Promise<void> = Promise.resolve();
  private syncQueued = false;
  private failure: unknown;

  constructor(readonly path: string) {}

  append(entry: T): void {
    if (this.failure) throw this.failure;
    try {
      writeFileSync((this.file ??= this.open()), `${JSON.stringify(entry)}\n`);
    } catch (error) {
      throw (this.failure = cannotWrite(error, this.path));
    }
    if (this.syncQueued) return;
    this.syncQueued = true;
    this.afterSync(async () => {
      this.syncQueued = false;
      if (this.file !== null) await promisify(fdatasync)(this.file);
    });
  }

  /** Keeps only these entries. With none, the file goes. */
  replace(entries: T[]): void {
    if (entries.length) writeDurably(this.path, jsonLines(entries));
    else rmSync(this.path, {force: true});
    this.release();
  }

  async close(): Promise<void> {
    await this.syncing;
    this.release();
    await this.syncing;
    if (this.failure) throw this.failure;
  }

  private open(): number {
    mkdirSync(dirname(this.path), {recursive: true});
    const torn = existsSync(this.path) && (readFileSync(this.path).at(-1) ?? 10) !== 10;
    const file = openSync(this.path, "a");
    if (torn) writeFileSync(file, "\n");
    return file;
  }

  private release(): void {
    const {file} = this;
    this.file = null;
    if (file !== null) this.afterSync(async () => closeSync(file));
  }

  private afterSync(step: () => Promise<void>): void {
    this.syncing = this.syncing.then(step).catch((error) => void (this.failure ??= cannotWrite(error, this.path)));
  }
}

function cannotWrite(error: unknown, path: string): unknown {
  const {code} = error as NodeJS.ErrnoException;
  if (!code) return error;
  const full = code === "ENOSPC" || code === "EDQUOT";
  const fix = `${full ? "Free some space" : "Put that right"}, then run this again. Only what is missing will be asked for.`;
  return new Refusal(full ? "The disk is full." : `The file cannot be written (${code}).`, fix, path);
}
