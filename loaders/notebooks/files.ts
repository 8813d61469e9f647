// The study's `notebooks` folder. A link is never followed, so nothing outside it is read or written.
import {lstat, readdir, realpath, rm} from "node:fs/promises";
import {join} from "node:path";
import {NAME_RULE, NOTEBOOK_NAME, type Embedded, type Swap} from "../../src/lib/notebook/protocol.js";
import {Refusal} from "../../src/lib/refusal.js";
import {ifThere, isWritable, readText, replaceFile} from "../files.js";
import type {Notify} from "../notify.js";
import {BUNDLED_STUDY} from "../package.js";

export type NotebookFile = Embedded["notebooks"][number];

const FOLDER = "notebooks";

/** By name. `notify` hears of each Markdown file that is left out. */
export async function readNotebooks(studyDir: string, notify: Notify = () => {}): Promise<NotebookFile[]> {
  const files = ((await ifThere(readdir(join(studyDir, FOLDER)))) ?? []).filter((file) => /^[^.].*\.md$/.test(file));
  const notebooks: NotebookFile[] = [];
  for (const name of files.map((file) => file.slice(0, -".md".length)).sort()) {
    try {
      const text = await readNotebook(studyDir, name);
      if (text !== null) notebooks.push({name, text});
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify(`${FOLDER}/${name}.md is left out. ${error.problem} ${error.fix}`);
    }
  }
  return notebooks;
}

export async function readNotebook(studyDir: string, name: string): Promise<string | null> {
  return readText(await pathOf(studyDir, name));
}

/** Gives the file's text afterwards, once that is on the disk. */
export async function swapNotebook(studyDir: string, name: string, {base, text}: Swap): Promise<string | null> {
  const path = await pathOf(studyDir, name);
  const now = await readText(path);
  if (now !== base) return now;
  await (text === null ? rm(path, {force: true}) : replaceFile(path, text));
  return text;
}

/** The bundled study is part of the package, so work saved there would be lost at the next upgrade. */
export async function canWriteNotebooks(studyDir: string): Promise<boolean> {
  if ((await realpath(studyDir)) === BUNDLED_STUDY) return false;
  const folder = join(studyDir, FOLDER);
  return isWritable((await ifThere(lstat(folder))) ? folder : studyDir);
}

async function pathOf(studyDir: string, name: string): Promise<string> {
  if (!NOTEBOOK_NAME.test(name)) throw new Refusal(NAME_RULE, "Rename it.");
  const path = join(studyDir, FOLDER, `${name}.md`);
  const [folder, file] = await Promise.all([join(studyDir, FOLDER), path].map((each) => ifThere(lstat(each))));
  if (folder?.isDirectory() === false || file?.isFile() === false)
    throw new Refusal("A notebook must be a plain file in a plain folder, and not a link.", "Copy it into the study.");
  return path;
}
