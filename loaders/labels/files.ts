// The study's `labels` folder. Each writer has a file of its own, so two servers, a judge and a `git pull` never
// meet in one, and a half-written line is always the last of its file.
import {randomBytes} from "node:crypto";
import {existsSync} from "node:fs";
import {mkdir, open, readFile, readdir, stat} from "node:fs/promises";
import {join} from "node:path";
import type {LabelEvent} from "../../src/lib/labels/label.js";
import {formatEvents, mergeEvents} from "../../src/lib/labels/log.js";
import {parseLabels} from "../../src/lib/labels/parse.js";
import {oneAtATime} from "../../src/lib/one-at-a-time.js";
import type {Refusal} from "../../src/lib/refusal.js";
import {counted} from "../../src/lib/text/words.js";
import {hasCode, ifThere, isWritable, syncToDisk} from "../files.js";
import {toStderr, type Notify} from "../notify.js";
import {sha256} from "../sha256.js";

export interface LabelFiles {
  /** In order of time. `currentLabels` gives the labels that stand. */
  events: LabelEvent[];
  /** Says which lines could not be read, if any. They stay in their files. */
  warning: string | null;
}

export async function readLabelFiles(studyDir: string): Promise<LabelFiles> {
  const logs: LabelEvent[][] = [];
  const faults: Refusal[] = [];
  for (const name of await fileNames(studyDir)) {
    const text = await readFile(join(studyDir, "labels", name), "utf8");
    logs.push(parseLabels(text, `labels/${name}`, (fault) => faults.push(fault)).events);
  }
  const count = `${counted(faults.length, "line")} of the study's labels cannot be read, and the figures leave ${faults.length > 1 ? "them" : "it"} out.`;
  return {events: mergeEvents(...logs), warning: faults.length > 0 ? `${count} ${faults[0].message}` : null};
}

/** Changes whenever a file of labels does. */
export async function labelsVersion(studyDir: string): Promise<string> {
  const stamps = (await fileNames(studyDir)).map(async (name) => {
    const status = await ifThere(stat(join(studyDir, "labels", name)));
    return [name, status?.size, status?.ctimeMs];
  });
  return sha256(JSON.stringify(await Promise.all(stamps))).slice(0, 16);
}

async function fileNames(studyDir: string): Promise<string[]> {
  const names = (await ifThere(readdir(join(studyDir, "labels")))) ?? [];
  return names.filter((name) => name.endsWith(".jsonl") && !name.startsWith("."));
}

/** A server reads the labels for every page, and says each thing once. */
const warned = new Map<string, string | null>();

/** The events of `readLabelFiles`. Its warning goes to `notify`. */
export async function readLabels(studyDir: string, notify: Notify = toStderr): Promise<LabelEvent[]> {
  const {events, warning} = await readLabelFiles(studyDir);
  if (warning && warning !== warned.get(studyDir)) notify(warning);
  warned.set(studyDir, warning);
  return events;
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
