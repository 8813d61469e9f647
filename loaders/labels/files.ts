// The study's `labels` folder. Each writer has a file of its own, so two servers, a judge and a `git pull` never
// meet in one, and a half-written line is always the last of its file.
import {randomBytes} from "node:crypto";
import {access, constants, mkdir, open, readFile, readdir} from "node:fs/promises";
import {join} from "node:path";
import type {LabelEvent} from "../../src/lib/review/label.js";
import {formatEvents, mergeEvents} from "../../src/lib/review/log.js";
import {parseLabels} from "../../src/lib/review/parse.js";

/** Every event in the study, in order of time. `currentLabels` gives the labels that stand. */
export async function readLabels(studyDir: string): Promise<LabelEvent[]> {
  const folder = join(studyDir, "labels");
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return [];
    throw error;
  });
  const logs: LabelEvent[][] = [];
  for (const name of names.filter((name) => name.endsWith(".jsonl") && !name.startsWith("."))) {
    logs.push(parseLabels(await readFile(join(folder, name), "utf8"), `labels/${name}`).events);
  }
  return mergeEvents(...logs);
}

export async function canWriteLabels(studyDir: string): Promise<boolean> {
  try {
    await access(join(studyDir, "labels"), constants.W_OK).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ENOENT") throw error;
      return access(studyDir, constants.W_OK);
    });
    return true;
  } catch {
    return false;
  }
}

/** Gives a function that appends events, and resolves only once they are on disk. */
export function labelWriter(studyDir: string): (events: readonly LabelEvent[]) => Promise<void> {
  const folder = join(studyDir, "labels");
  let file = {name: newFileName(), size: 0};
  let last: Promise<unknown> = Promise.resolve();

  async function append(bytes: Buffer): Promise<void> {
    // Not recursive: a study that has been moved away must fail the save rather than reappear as an empty folder.
    await mkdir(folder).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EEXIST") throw error;
    });
    const handle = await open(join(folder, file.name), "a");
    try {
      const {size} = await handle.stat();
      if (size > 0 && size !== file.size) {
        // A write failed part way, or someone else changed the file: its last line may be unfinished.
        file = {name: newFileName(), size: 0};
        return await append(bytes);
      }
      await handle.writeFile(bytes);
      await handle.sync();
      if (size === 0) await Promise.all([folder, studyDir].map(syncFolder));
      file.size = size + bytes.length;
    } finally {
      await handle.close();
    }
  }

  return (events) => {
    const written = last.then(() => (events.length > 0 ? append(Buffer.from(formatEvents(events))) : undefined));
    last = written.catch(() => undefined);
    return written;
  };
}

function newFileName(): string {
  return `${new Date().toISOString().slice(0, 10)}-${randomBytes(4).toString("hex")}.jsonl`;
}

/** A new file's name is durable only once its folder is. Windows cannot sync a folder, and has no need to. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  await handle.sync().finally(() => handle.close());
}
