// The site that was made of dropped dumps, kept in this browser.
import {createStore, del, get, set} from "idb-keyval";
import type {Source} from "../../lib/store/source.js";

/** One entry holds every file, so that a new site replaces the old one whole or not at all. Blobs are read on demand. */
const KEY = "site";
const store = () => createStore("passk-dropped", "files");

export function saveDropped(files: Map<string, Uint8Array>): Promise<void> {
  return set(KEY, new Map([...files].map(([name, bytes]) => [name, new Blob([bytes as BlobPart])])), store());
}

export function forgetDropped(): Promise<void> {
  return del(KEY, store());
}

export function droppedSource(): Source {
  let files: Promise<Map<string, Blob> | undefined> | undefined;
  return {
    async read(name, range) {
      const site = await (files ??= get(KEY, store()));
      if (!site) throw new Error("This browser holds no dumps. Drop some on the page “Your own dumps”.");
      const blob = site.get(name);
      if (!blob) throw new Error(`Your dumps have no file ${name}.`);
      return new Uint8Array(await (range ? blob.slice(range.offset, range.offset + range.length) : blob).arrayBuffer());
    }
  };
}
