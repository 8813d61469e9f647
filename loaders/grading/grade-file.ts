import {createReadStream} from "node:fs";
import {stat} from "node:fs/promises";
import {pipeline} from "node:stream/promises";
import * as z from "zod";
import {parseJson} from "../../src/lib/dumps/containers/json-value.js";
import {decode, lines} from "../../src/lib/dumps/containers/text.js";
import {placed} from "../../src/lib/dumps/errors.js";
import type {DumpFile} from "../../src/lib/dumps/types.js";
import {type AnswerGrader, goldFromSolution, graderFor, gradeResponse} from "../../src/lib/grading/index.js";
import type {GradingSettings} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import {localFile} from "../dumps/files.js";

/** Graders remember their answers, so they are dropped now and then to keep memory flat. */
const LINES_PER_MEMORY = 100_000;
const MAX_GRADERS = 5000;
const MAX_WARNINGS = 5;

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const ROW = z.object({
  gold: z
    .union([
      text,
      z
        .array(text)
        .length(1)
        .transform(([gold]) => gold)
    ])
    .refine((gold) => gold.trim()),
  response: text.nullable(),
  choices: z.array(text).nullish(),
  precision: z.int().min(0).max(20).nullish(),
  finish_reason: z.unknown().optional(),
  id: z.unknown().optional()
});
const EXPECTED: Record<string, string> = {
  gold: "one text or number that is not empty",
  response: "one text (write a line for each sample)",
  choices: "a list of texts",
  precision: "a whole number of decimal places, from 0 to 20"
};

function readRow(json: string): z.infer<typeof ROW> {
  const value = parseJson(json);
  const parsed = ROW.safeParse(value);
  if (parsed.success) {
    // A double loses the likes of 1e-400, so a numeric gold is taken as it is written.
    const {gold} = value as {gold: unknown};
    const written = typeof gold === "number" ? /"gold"\s*:\s*(-?\d[\d.eE+-]*)/.exec(json)?.[1] : undefined;
    return Number(written) === gold ? {...parsed.data, gold: written!} : parsed.data;
  }
  const [field] = parsed.error.issues[0].path as string[];
  const fix = 'Write each line as {"gold": "…", "response": "…"}. For a harness\'s dump, use passk add --regrade.';
  if (!field) throw new Refusal("This line is not a JSON object.", fix);
  const isMissing = !(field in (value as object));
  throw new Refusal(isMissing ? `There is no "${field}".` : `"${field}" should be ${EXPECTED[field]}.`, fix);
}

/** Standard input, or a pipe such as the shell's `<(…)`, can be read only once and from its start. */
async function openInput(path: string): Promise<DumpFile> {
  const info = path === "-" ? null : await stat(path).catch(() => null);
  if (path !== "-" && (!info || info.isFile() || info.isDirectory())) return localFile(path);
  const isStandard = path === "-" || path === "/dev/stdin";
  return {
    name: isStandard ? "standard input" : path,
    size: 0,
    slice: async () => new Uint8Array(),
    stream: () => (isStandard ? process.stdin : createReadStream(path))
  };
}

/** The output, a batch of lines at a time. The lines before a faulty one are given before its refusal. */
export async function* gradeLines(
  file: DumpFile,
  settings: GradingSettings,
  warn: (message: string) => void
): AsyncGenerator<string> {
  const graders = new Map<string, AnswerGrader>();
  let [count, unreadable] = [0, 0];

  function gradeLine(json: string, where: string): string {
    const row = readRow(json);
    if (++count % LINES_PER_MEMORY === 0 || graders.size > MAX_GRADERS) graders.clear();
    const isSolution = /####|\\boxed/.test(row.gold);
    const gold = (isSolution && goldFromSolution(row.gold)) || row.gold;
    const key = JSON.stringify([gold, row.choices, row.precision]);
    const known = graders.get(key);
    const grader =
      known ?? graderFor({gold, choices: row.choices ?? undefined, precision: row.precision ?? undefined}, settings);
    graders.set(key, grader);
    if (grader.unreadable && !known && ++unreadable <= MAX_WARNINGS)
      warn(`${where}: the gold cannot be read: ${grader.unreadable}.`);
    const options = {lastNumber: settings.lastNumber, truncated: row.finish_reason === "length"};
    const {correct, answer, outcome, reason} = gradeResponse(grader, row.response ?? "", options);
    return `${JSON.stringify({id: row.id, correct, answer, outcome, reason})}\n`;
  }

  for await (const batch of lines(file)) {
    let output = "";
    for (const {number, bytes} of batch) {
      const where = `${file.name}, line ${number}`;
      try {
        const json = decode(bytes);
        if (/\S/.test(json)) output += gradeLine(json, where);
      } catch (error) {
        yield output;
        throw placed(error, where);
      }
    }
    yield output;
  }
  if (unreadable > MAX_WARNINGS) warn(`${unreadable - MAX_WARNINGS} more golds cannot be read.`);
  if (count === 0) warn(`${file.name} has no lines to grade.`);
}

export async function gradeFile(path: string, settings: GradingSettings): Promise<void> {
  const output = gradeLines(await openInput(path), settings, console.error);
  await pipeline(output, process.stdout, {end: false}).catch((error) => {
    // The reader, such as `head`, has seen enough.
    if (error.code !== "EPIPE") throw error;
  });
}
