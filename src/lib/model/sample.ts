// The one table of samples. The store's Parquet files, the site's data, SQL and the exports are all derived from it.
import type {Outcome, Scalar} from "./study.js";
import type {Tag} from "./tag.js";

interface ValueOf {
  VARCHAR: string;
  INTEGER: number;
  BIGINT: number;
  DOUBLE: number;
  BOOLEAN: boolean;
}
export type ColumnType = keyof ValueOf;

export interface FieldInfo {
  type: ColumnType;
  about: string;
  /** Every sample has it. In the other fields, null is unknown or does not apply. */
  required?: true;
  /** Its name in SQL and in filters, where that is not its stored name. */
  sql?: string;
  /** Nearly every sample has a value of its own, so a dictionary would not shorten the column. */
  varied?: true;
}

export const SAMPLE_SCHEMA = {
  problem: {type: "VARCHAR", required: true, about: "The problem’s id"},
  sample: {
    type: "INTEGER",
    required: true,
    sql: "sample_index",
    about: "Its number within its run and problem, from 0"
  },
  correct: {type: "BOOLEAN", required: true, about: "The verdict that stands"},
  trace: {type: "VARCHAR", varied: true, about: "The first 16 hex digits of the response’s SHA-256"},
  length: {type: "INTEGER", varied: true, sql: "characters", about: "The response’s length in UTF-16 units"},
  tokens: {type: "INTEGER", varied: true, about: "The response’s length in tokens"},
  finish: {type: "VARCHAR", about: "Why generation ended, such as stop or length"},
  seed: {type: "BIGINT", about: "The sampling seed"},
  dumpCorrect: {type: "BOOLEAN", about: "The dump’s verdict"},
  dumpAnswer: {type: "VARCHAR", about: "The dump’s answer"},
  dumpGroup: {type: "VARCHAR", about: "The canonical form of the answer that the dump’s verdict rests on"},
  passkCorrect: {type: "BOOLEAN", about: "passk’s verdict"},
  answer: {type: "VARCHAR", sql: "passk_answer", about: "The answer that passk graded"},
  answerStart: {type: "INTEGER", varied: true, about: "Where that answer, or the program, starts in the response"},
  answerEnd: {type: "INTEGER", varied: true, about: "Where it ends"},
  group: {type: "VARCHAR", sql: "passk_group", about: "The canonical form of passk’s answer"},
  outcome: {type: "VARCHAR", about: "correct, wrong, no answer, undecided, error or timeout"},
  reason: {type: "VARCHAR", about: "Why; for code, the first failing test"},
  fallbackCorrect: {type: "BOOLEAN", about: "For a response with no final answer, whether its last number is right"},
  fallbackGroup: {type: "VARCHAR", about: "The canonical form of that last number"}
} as const satisfies Record<string, FieldInfo>;

type Schema = typeof SAMPLE_SCHEMA;
export type SampleField = keyof Schema;
type Value<Field extends SampleField> = Field extends "outcome" ? Outcome : ValueOf[Schema[Field]["type"]];

/** Everything about one sample that the schema fixes: not its text, and not its own columns. */
export type Sample = {
  -readonly [Field in SampleField]: Schema[Field] extends {required: true} ? Value<Field> : Value<Field> | null;
};

export const SAMPLE_FIELDS = Object.keys(SAMPLE_SCHEMA) as SampleField[];

export function fieldInfo(field: SampleField): FieldInfo {
  return SAMPLE_SCHEMA[field];
}

/** A field's name in the store's Parquet files. */
export function storedName(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

export function sqlName(field: SampleField): string {
  return fieldInfo(field).sql ?? storedName(field);
}

/** A sample about which nothing is known. */
export const UNKNOWN = Object.fromEntries(
  SAMPLE_FIELDS.filter((field) => !fieldInfo(field).required).map((field) => [field, null])
) as Omit<Sample, "problem" | "sample" | "correct">;

/** A column that the schema does not fix, such as a dump's `rm_score`, or a tag. */
export interface OwnColumn {
  name: string;
  type: "VARCHAR" | "DOUBLE" | "BOOLEAN";
  /** For those that no dump gave. */
  about?: string;
  tag?: Tag;
}

/** A sample's values of its own columns. A missing key is unknown. */
export type OwnValues = Record<string, Scalar>;

/** The narrowest type that holds a value, and whatever `known` already holds. */
export function ownType(value: Scalar, known?: OwnColumn["type"]): OwnColumn["type"] {
  const type = typeof value === "number" ? "DOUBLE" : typeof value === "boolean" ? "BOOLEAN" : "VARCHAR";
  return known && known !== type ? "VARCHAR" : type;
}

/** Every name that the store, SQL or an export gives to a column of samples. */
export const RESERVED_NAMES: readonly string[] = [
  ...SAMPLE_FIELDS.flatMap((field) => [storedName(field), sqlName(field)]),
  ...["benchmark", "run", "answer_group", "verdicts", "reviewed_correct", "response", "question", "gold"]
];

/** A name that SQL, which ignores case, can tell from those taken: the same, with underscores added if need be. */
export function freeName(name: string, taken: Iterable<string>): string {
  const lower = new Set(Array.from(taken, (other) => other.toLowerCase())).add("");
  let free = name.replaceAll("\0", "");
  while (lower.has(free.toLowerCase())) free += "_";
  return free;
}

export function problemColumns(problems: readonly {columns: Record<string, Scalar>}[]): OwnColumn[] {
  const types = new Map<string, OwnColumn["type"]>();
  for (const {columns} of problems) {
    for (const [name, value] of Object.entries(columns)) types.set(name, ownType(value, types.get(name)));
  }
  return Array.from(types, ([name, type]) => ({name, type}));
}
