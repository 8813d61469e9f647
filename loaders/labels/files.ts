// The study's `labels` folder. Each writer has a file of its own, so two servers, a judge and a `git pull` never
// meet in one, and a half-written line is always the last of its file.
import {randomBytes} from "node:crypto";
import {existsSync} from "node:fs";
import {mkdir, open, readFile, readdir} from "node:fs/promises";
import {join} from "node:path";
import type {LabelEvent} from "../../src/lib/labels/label.js";
import {formatEvents, mergeEvents} from "../../src/lib/labels/log.js";
import {parseLabels} from "../../src/lib/labels/parse.js";
import {hasCode, ifThere, isWritable, syncToDisk} from "../files.js";
import {oneAtATime} from "../one-at-a-time.js";

/** Every event in the study, in order of time. `currentLabels` gives the labels that stand. */
export async function readLabels(studyDir: string): Promise<LabelEvent[]> {
  const folder = join(studyDir, "labels");
  const names = (await ifThere(readdir(folder))) ?? [];
  const logs: LabelEvent[][] = [];
  for (const name of names.filter((name) => name.endsWith(".jsonl") && !name.startsWith("."))) {
    logs.push(parseLabels(await readFile(join(folder, name), "utf8"), `labels/${name}`).events);
  }
  return mergeEvents(...logs);
}

export function canWriteLabels(studyDir: string): Promise<boolean> {
  const folder = join(studyDir, "labels");
  return isWritable(existsSync(folder) ? folder : studyDir);
}

/** Gives a function that appends events, and resolves only once they are on disk. */
export function labelWriter(studyDir: string): (events: readonly LabelEvent[]) => Promise<void> {
  const folder = join(studyDir, "labels");
  let file = {name: newFileName(), size: 0};

  async function append(bytes: Buffer): Promise<void> {
    // Not recursive: a study that has been moved away must fail the save rather than reappear as an empty folder.
    await mkdir(folder).catch((error) => {
      if (!hasCode(error, "EEXIST")) throw error;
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
      // A new file's name is durable only once its folder is.
      if (size === 0) await Promise.all([folder, studyDir].map(syncToDisk));
      file.size = size + bytes.length;
    } finally {
      await handle.close();
    }
  }

  return oneAtATime(async (events) => {
    if (events.length > 0) await append(Buffer.from(formatEvents(events)));
  });
}

function newFileName(): string {
  return `${new Date().toISOString().slice(0, 10)}-${randomBytes(4).toString("hex")}.jsonl`;
}
