import {mkdtempSync, realpathSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";

const folders = [];

/** A folder that is deleted after the file's tests. */
export function scratch() {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), "passk-test-"))));
  return folders.at(-1);
}

export function removeScratch() {
  for (const folder of folders.splice(0)) rmSync(folder, {recursive: true, force: true});
}
