// The study's `tags` folder: the answers to its tags' questions. Each writer appends to a file of its own.
import {appendFile, mkdir, readdir, readFile} from "node:fs/promises";
import {join} from "node:path";
import * as z from "zod";
import type {TagAnswer} from "../../src/lib/model/tag.js";
import {oneAtATime} from "../../src/lib/one-at-a-time.js";
import {randomName} from "../../src/lib/store/storage.js";
import {counted} from "../../src/lib/text/words.js";
import {ifThere, parsedOrNull} from "../files.js";
import {toStderr, type Notify} from "../notify.js";

const ANSWERS_FOLDER = "tags";

export const answerSchema: z.ZodType<TagAnswer> = z.object({
  question: z.string(),
  benchmark: z.string(),
  run: z.string(),
  problem: z.string(),
  sample: z.number(),
  trace: z.string(),
  answer: z.boolean(),
  model: z.string().nullable(),
  note: z.string().optional(),
  time: z.iso.datetime()
});

/** Those of judges, or the reviewers' checks. They are kept apart, so that a check changes no column. */
type Giver = "judge" | "check";

export async function readAnswers(studyDir: string, giver: Giver, notify: Notify = toStderr): Promise<TagAnswer[]> {
  const answers: TagAnswer[] = [];
  for (const path of await answerFiles(studyDir, giver)) {
    const lines = (await readFile(path, "utf8")).split("\n");
    const read = lines.map((line) => answerSchema.safeParse(parsedOrNull(line)).data);
    for (const answer of read) if (answer && (answer.model === null) === (giver === "check")) answers.push(answer);
    // The last line may be one that is being written.
    const bad = lines.slice(0, -1).flatMap((line, i) => (line.trim() && !read[i] ? [i + 1] : []));
    if (bad.length > 0)
      notify(`${path}: ${counted(bad.length, "line")} cannot be read, from line ${bad[0]}. The tags leave that out.`);
  }
  return answers;
}

export async function answerFiles(studyDir: string, giver: Giver): Promise<string[]> {
  const folder = join(studyDir, ANSWERS_FOLDER);
  const names = ((await ifThere(readdir(folder))) ?? []).filter((name) => /^[^.].*\.jsonl$/.test(name)).sort();
  return names.filter((name) => name.startsWith("check-") === (giver === "check")).map((name) => join(folder, name));
}

export function answerWriter(studyDir: string, giver: Giver): (answer: TagAnswer) => Promise<void> {
  const folder = join(studyDir, ANSWERS_FOLDER);
  const newFile = (): string => join(folder, `${giver}-${randomName()}.jsonl`);
  let path = newFile();
  return oneAtATime(async (answer) => {
    await mkdir(folder, {recursive: true});
    await appendFile(path, `${JSON.stringify(answer)}\n`).catch((error) => {
      // Its last line may be unfinished.
      path = newFile();
      throw error;
    });
  });
}
