// What a format tells the reader that all formats share.
import type {Kind, Settings} from "../model/study.js";
import type {Column} from "./columns.js";
import type {Fields, Input} from "./containers/types.js";
import {quote, quoteAll} from "./errors.js";
import type {Notices} from "./notices.js";
import type {DumpProblem, DumpRecord, DumpSample, Field, ReadOptions} from "./types.js";
import {toNumber} from "./values.js";

export interface Format {
  /** For people. */
  name: string;
  recognise(input: Input): boolean;
  /** Where several rows make one record. */
  reshape?(input: Input): Input | Promise<Input>;
  layout(input: Input, options: ReadOptions, notices: Notices): Layout | Promise<Layout>;
}

/** A sample's field gives one value, or a list with a value for each sample of the row. */
export type Columns = Partial<Record<Field | "seed", Column>>;

export interface Layout {
  columns: Columns;
  /** Whether the columns are a guess, which is then checked against what the file holds. */
  isGuessed?: boolean;
  /** A column that was not needed as the gold, but against which the verdicts can be checked. */
  likelyGold?: Column;
  kind?: Kind;
  benchmark?: string;
  settings?: Settings;
  /** The seed of every sample. */
  seed?: number;
  /** Columns that tell runs apart, if not those with the usual names. */
  runs?: Column[];
  /** Leads to the problem's further fields, such as `doc.`; null where the rows have none. */
  about?: string | null;
  /** Whether a field with an unknown name describes the problem. By default, one that is the same for its samples. */
  isOwn?(column: Column): boolean;
  /** The format's own bookkeeping, which is not kept among the samples' columns, and is not missed. */
  ignored?: string[];
  /** Values to keep among the samples' columns that lie too deep to be found. */
  further?: Column[];
  /** Adds what the columns cannot say to the row's problem. */
  describe?(problem: DumpProblem, row: Fields): void;
  /** The kind and the settings, where each row states them. */
  stated?(row: Fields): DumpRecord["stated"];
  /** False for a row that holds no samples of its own. */
  keep?(row: Fields, where: string): boolean;
  /** Adds what the columns cannot say to the row's sample number `index`. */
  detail?(sample: DumpSample, row: Fields, index: number): void;
  /** Called after the last row. */
  end?(): void;
}

/** Those of the settings that a file does state. */
export function knownSettings(model: unknown, temperature?: unknown, topP?: unknown, maxTokens?: unknown): Settings {
  const numbers = Object.entries({temperature, topP, maxTokens}).map(([key, value]) => [key, toNumber(value)]);
  return {
    ...(typeof model === "string" && model && {model}),
    ...Object.fromEntries(numbers.filter(([, value]) => Number.isFinite(value)))
  };
}

/** Whether the first row has all these fields. */
export function has({head: [first = {}]}: Input, ...keys: string[]): boolean {
  return keys.every((key) => Object.hasOwn(first, key));
}

/** The notice for a scorer that was picked, unasked, among several. */
export function pickedScorer(picked: string | undefined, kind: string, all: string[]): string {
  return `Verdicts are those of ${quote(picked)}, of the ${kind} ${quoteAll(all)}. --scorer picks one.`;
}

export function noKnownMetric(metrics: string[]): string {
  return `No metric is known to mean correct (${quoteAll(metrics)}). --scorer picks one.`;
}
