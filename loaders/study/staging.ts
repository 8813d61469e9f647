// New files wait in a scratch folder until the index that names them is saved, so a failure leaves the store as it was.
import {existsSync} from "node:fs";
import {mkdir, rename, rm} from "node:fs/promises";
import {dirname, join} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import type {Sink, Storage} from "../../src/lib/store/storage.js";
import {STORE_FILE} from "../../src/lib/store/store-index.js";
import {hasCode, readText, replaceFile, syncToDisk} from "../files.js";
import {sha256} from "../sha256.js";
import {checksumOf, withChecksum} from "./checksum.js";
import {folderStorage} from "./folder.js";

/**
 * Written before a save and deleted after it, so that what a kill leaves can be told from what an index has lost. For
 * the hash of the index before, and of that after, it has the files that this index does not name.
 */
type Journal = Record<string, string[]>;

export class StagedStorage implements Storage {
  readonly scratch: string;
  private journal: string;
  private staged = new Set<string>();
  private checksums = new Map<string, string>();
  private places: {store: Storage; scratch: Storage};

  /** @param damaged The files that must not be read, each with what is wrong. */
  constructor(
    readonly folder: string,
    cache: string,
    readonly damaged = new Map<string, string>()
  ) {
    this.scratch = join(cache, "staging");
    this.journal = join(cache, "saving.json");
    this.places = {store: folderStorage(folder), scratch: folderStorage(this.scratch)};
  }

  async read(name: string, range?: {offset: number; length: number}): Promise<Uint8Array> {
    if (this.damaged.has(name)) throw this.refusal(name);
    try {
      return await this.places[this.staged.has(name) ? "scratch" : "store"].read(name, range);
    } catch (error) {
      throw hasCode(error, "ENOENT") ? this.refusal(name) : error;
    }
  }

  refusal(name: string): Refusal {
    return new Refusal(
      `This file of the study ${this.damaged.get(name) ?? "is missing"}.`,
      "Restore it from a backup, or put back the dump or the problem set that it was made from, and run passk repair. To go on without its samples, run passk repair --without-damaged.",
      join(this.folder, name)
    );
  }

  async create(name: string): Promise<Sink> {
    this.staged.add(name);
    const sink = await this.places.scratch.create(name);
    return STORE_FILE.test(name) ? withChecksum(sink, (checksum) => this.checksums.set(name, checksum)) : sink;
  }

  checksumOf(name: string): string {
    return (this.isNew(name) && this.checksums.get(name)) || checksumOf(this.pathOf(name));
  }

  isNew(name: string): boolean {
    return this.staged.has(name);
  }

  pathOf(name: string): string {
    return join(this.isNew(name) ? this.scratch : this.folder, name);
  }

  /** Durably: moves the wanted ones of the new files into the store, replaces the index, and deletes `obsolete`. */
  async commit(
    before: string | null,
    after: string,
    wanted: (name: string) => boolean,
    obsolete: string[]
  ): Promise<void> {
    const names = [...this.staged].filter(wanted);
    const added = names.filter((name) => !existsSync(join(this.folder, name)));
    const journal: Journal = {[sha256(before ?? "")]: added, [sha256(after)]: obsolete};
    await replaceFile(this.journal, JSON.stringify(journal), this.scratch);
    const folders = new Set(names.map((name) => dirname(join(this.folder, name))));
    for (const folder of [this.folder, ...folders]) await mkdir(folder, {recursive: true});
    await inBatches(names, async (name) => {
      await syncToDisk(join(this.scratch, name));
      await rename(join(this.scratch, name), join(this.folder, name));
      this.staged.delete(name);
    });
    await Promise.all([...folders].map(syncToDisk));
    await replaceFile(join(this.folder, "index.json"), after, this.scratch);
    await this.finish(obsolete);
  }

  /** The files that a save is moving or deleting, or was when it was killed. `index` is the text of the index. */
  async inTransit(index: string | null): Promise<string[]> {
    const text = await readText(this.journal);
    try {
      return (JSON.parse(text ?? "") as Journal)[sha256(index ?? "")].filter((name) => STORE_FILE.test(name));
    } catch {
      return [];
    }
  }

  private async finish(obsolete: string[]): Promise<void> {
    await inBatches(obsolete, (name) => rm(join(this.folder, name), {force: true}));
    await rm(this.journal, {force: true});
  }

  /** Deletes the new files that were not saved, and what a killed save left. */
  async discard(): Promise<void> {
    await this.finish(await this.inTransit(await readText(join(this.folder, "index.json"))));
    this.staged.clear();
    await rm(this.scratch, {recursive: true, force: true});
  }
}

async function inBatches(names: string[], work: (name: string) => Promise<void>): Promise<void> {
  for (let start = 0; start < names.length; start += 32) await Promise.all(names.slice(start, start + 32).map(work));
}
