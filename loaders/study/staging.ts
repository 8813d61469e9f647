// New files wait in a scratch folder until the index that names them is saved, so a failure leaves the store as it was.
import {mkdir, rename, rm} from "node:fs/promises";
import {dirname, join} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import type {Sink, Storage} from "../../src/lib/store/storage.js";
import {hasCode, listFiles, syncToDisk} from "../files.js";
import {folderSource, folderStorage} from "./folder.js";

export class StagedStorage implements Storage {
  private staged = new Set<string>();

  constructor(
    private folder: string,
    readonly scratch: string
  ) {}

  async read(name: string, range?: {offset: number; length: number}): Promise<Uint8Array> {
    try {
      return await folderSource(this.staged.has(name) ? this.scratch : this.folder).read(name, range);
    } catch (error) {
      if (!hasCode(error, "ENOENT")) throw error;
      throw new Refusal(
        "This file of the study is missing.",
        "If another command has just changed the study, try again. Otherwise restore the file from a backup.",
        join(this.folder, name)
      );
    }
  }

  create(name: string): Promise<Sink> {
    this.staged.add(name);
    return folderStorage(this.scratch).create(name);
  }

  /** Moves the wanted ones of the new files into the store, durably. */
  async promote(wanted: (name: string) => boolean): Promise<void> {
    const names = [...this.staged].filter(wanted);
    const folders = new Set(names.map((name) => dirname(join(this.folder, name))));
    for (const folder of [this.folder, ...folders]) await mkdir(folder, {recursive: true});
    for (let start = 0; start < names.length; start += 16) {
      await Promise.all(names.slice(start, start + 16).map((name) => syncToDisk(join(this.scratch, name))));
    }
    for (const name of names) {
      await rename(join(this.scratch, name), join(this.folder, name));
      this.staged.delete(name);
    }
    await Promise.all([...folders].map(syncToDisk));
  }

  /** Deletes the store's own files that are no longer wanted, and nothing that it did not name. */
  async sweep(wanted: (name: string) => boolean): Promise<void> {
    const own = /^(samples|counts|traces|problems|images)\/[0-9a-f]{16,32}\.\w+$/;
    for (const name of await listFiles(this.folder))
      if (own.test(name) && !wanted(name)) await rm(join(this.folder, name));
  }

  discard(): Promise<void> {
    this.staged.clear();
    return rm(this.scratch, {recursive: true, force: true});
  }
}
