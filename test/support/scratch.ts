import {mkdtempSync, realpathSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";

const folders = [];
const caches = [];

/** A folder that is deleted after the file's tests. */
export function scratch() {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), "passk-test-"))));
  return folders.at(-1);
}

/** A map of things in scratch folders. A module outlives them, so the map is emptied when they are deleted. */
export function scratchCache() {
  caches.push(new Map());
  return caches.at(-1);
}

export function removeScratch() {
  for (const cache of caches) cache.clear();
  for (const folder of folders.splice(0)) rmSync(folder, {recursive: true, force: true});
}
