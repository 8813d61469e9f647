// What every dump format is read into.
import type {OwnValues} from "../model/sample.js";
import type {Kind, Outcome, Problem, Settings} from "../model/study.js";

/** The fields that `--map FIELD=COLUMN` can name. */
export const FIELDS = [
  "problem",
  "question",
  "gold",
  "response",
  "answer",
  "correct",
  "n",
  "c",
  "tokens",
  "finish",
  "step",
  "run",
  "benchmark"
] as const;
export type Field = (typeof FIELDS)[number];

/** A file on disk, or one dropped into the browser. */
export interface DumpFile {
  /** The path as the user would recognise it. Some formats state settings or the benchmark in it. */
  name: string;
  size: number;
  /** Starts again from the first byte on each call. */
  stream(): AsyncIterable<Uint8Array>;
  slice(start: number, end: number): Promise<Uint8Array>;
  /** A file named relative to this one, or null if there is none. Nothing outside this file's folder is found. */
  beside?(path: string): Promise<DumpFile | null>;
}

/** An image's bytes, or its path relative to the file that names it. */
export type DumpImage = Uint8Array | string;

/** A problem as one file knows it. The id is the file's own, and absent if the file has none. */
export interface DumpProblem extends Omit<Problem, "id" | "images"> {
  id?: string;
  images?: DumpImage[];
}

/** An absent key means that the dump does not have that field. */
export interface DumpSample {
  /** Reasoning that came in a field of its own is put first, between `<think>` and `</think>`. */
  response?: string;
  /** Null where the harness found no answer. */
  answer?: string | null;
  correct?: boolean;
  /** The harness's account of a program's failure. */
  outcome?: Outcome;
  reason?: string;
  tokens?: number;
  finish?: string;
  seed?: number;
  /** Its short values that no field above took, such as `rm_score`, under the names that the dump gives them. */
  columns?: OwnValues;
}

/** Some samples of one problem. Several records may be of the same problem; their samples are pooled. */
export interface DumpRecord {
  /** Its place in the file, such as `line 12`. */
  where: string;
  problem: DumpProblem;
  samples: DumpSample[];
  /** In place of samples. A reader gives each count once, however often the file repeats it. */
  counts?: {n: number; c: number; seed?: string};
  /** Where the file holds several benchmarks or steps, or names them row by row. */
  benchmark?: string;
  step?: number;
  /** Where the file states these for each benchmark. The dump's own are then set only if they are all the same. */
  stated?: Pick<Dump, "kind" | "settings">;
}

export interface Dump {
  /** For people, such as `lm-evaluation-harness`. */
  format: string;
  /** The column that each field was taken from. */
  columns: Partial<Record<Field, string>>;
  /** Every column that the first rows have. */
  available: string[];
  /** Only where the format itself states or shows them. Like `notices`, final once `records` has been read. */
  kind?: Kind;
  benchmark?: string;
  settings: Settings;
  /** What was assumed, as sentences. */
  notices: string[];
  /** Can be read once. Throws a Refusal at the first record that cannot be used. */
  records: AsyncIterable<DumpRecord>;
}

export interface ReadOptions {
  /** A column's name or dotted path; `none` for no column; and the other forms of docs/dumps.md. */
  map?: Partial<Record<Field, string>>;
  /** The run's name. Where a column tells runs apart, only the rows that have this value in it are read. */
  run?: string;
  /** Which scorer, filter or test set gives the verdicts, where a dump has several. */
  scorer?: string;
  /** Keep the whole records of a file that was cut off. */
  keepWhole?: boolean;
  /** The study's folder, for the command that a refusal offers. */
  study?: string;
}

/** A file of problems with no samples. */
export interface ProblemSet {
  kind?: Kind;
  notices: string[];
  problems: AsyncIterable<{where: string; problem: DumpProblem}>;
}
