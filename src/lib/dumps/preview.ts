// What a file holds under some options, for a person to confirm before it is added.
import {openDump} from "./dump.js";
import {CutOff, NoSamples, SeveralRuns} from "./errors.js";
import {Refusal} from "../refusal.js";
import {openInput} from "./containers/index.js";
import {keysOf} from "./columns.js";
import {Notices} from "./notices.js";
import {openProblems} from "./problem-set.js";
import type {Dump, DumpFile, ReadOptions} from "./types.js";

export interface Preview extends Pick<Dump, "columns" | "available" | "notices"> {
  format?: string;
  problems: number;
  /** Those problems, as far as pairing needs them. */
  list?: ReadProblem[];
  samples: number;
  /** The first few rows, as they were understood. */
  rows: PreviewRow[];
  /** Why the file cannot be added as it is. */
  refusal?: string;
  cutOff?: boolean;
  /** Where the file holds several runs: the column that tells them apart, and its values. */
  runs?: {column: string; values: string[]};
  isProblemSet?: boolean;
}

export type ReadProblem = Partial<Record<"id" | "question" | "gold", string>>;

export type PreviewRow = Partial<Record<"problem" | "question" | "gold" | "response" | "answer" | "correct", string>>;

const ROWS = 3;

/** Reads the whole file, since a fault may be anywhere in it. */
export async function previewDump(file: DumpFile, options: ReadOptions): Promise<Preview> {
  const preview: Preview = {columns: {}, available: [], notices: [], problems: 0, samples: 0, rows: []};
  try {
    const dump = await openDump(file, options);
    const {format, columns, available, notices} = dump;
    Object.assign(preview, {format, columns, available, notices});
    const seen = new Set<string>();
    for await (const {problem, samples, counts, benchmark} of dump.records) {
      const {size} = seen;
      preview.problems = seen.add(`${benchmark}\0${problem.id ?? `${problem.question}\0${problem.gold}`}`).size;
      preview.samples += counts?.n ?? samples.length;
      if (size === seen.size) continue;
      (preview.list ??= []).push({id: problem.id, question: problem.question, gold: problem.gold});
      if (size >= ROWS) continue;
      const {response, answer, correct} = samples[0] ?? {};
      preview.rows.push({
        problem: problem.id,
        question: problem.question?.slice(0, 200),
        gold: problem.gold?.slice(0, 200),
        response: response && (response.length > 45 ? `…${response.slice(-45)}` : response),
        answer: answer?.slice(0, 200),
        correct: counts ? `${counts.c} of ${counts.n}` : correct === undefined ? undefined : correct ? "yes" : "no"
      });
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    preview.refusal = error.message;
    preview.cutOff = error instanceof CutOff;
    if (error instanceof SeveralRuns) preview.runs = {column: error.column, values: error.values};
    if (error instanceof NoSamples) preview.isProblemSet = await openProblems(file).then(Boolean, () => false);
    if (!preview.available.length)
      preview.available = await openInput(file, new Notices()).then(
        ({head}) => keysOf(head),
        () => []
      );
  }
  return preview;
}
