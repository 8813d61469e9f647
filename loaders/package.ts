// Where this program's own files are, whether it runs from its source or from its bundle.
import {existsSync, readFileSync} from "node:fs";
import {dirname, join} from "node:path";
import {fileURLToPath} from "node:url";

const HERE = dirname(fileURLToPath(import.meta.url));

function findRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) ? folder : findRoot(dirname(folder));
}

export const PACKAGE_ROOT = findRoot(HERE);
export const VERSION = (JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as {version: string})
  .version;
export const BUNDLED_STUDY = join(PACKAGE_ROOT, "data", "study");
export const PAGES = join(PACKAGE_ROOT, "dist", "pages");
/** What `passk figure` embeds in a PDF. The build of the command puts it there. */
export const FONT = join(PACKAGE_ROOT, "dist", "cli", "Arimo.ttf");

const IS_SOURCE = HERE === join(PACKAGE_ROOT, "loaders");
/** The folders of the code that is running. */
export const CODE_FOLDERS = IS_SOURCE ? [HERE, join(PACKAGE_ROOT, "src", "lib")] : [HERE];
/** The grader as another thread loads it. A thread cannot load TypeScript, so the source grades on its own. */
export const THREAD_GRADER = IS_SOURCE ? null : new URL("grader.js", import.meta.url).href;
/** `passk add` in one file. Loading it as modules would take a third of a small dump's time. */
export const COMPILED_ADD = IS_SOURCE ? null : join(HERE, "add.cjs");
