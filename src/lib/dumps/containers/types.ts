import type {DumpFile} from "../types.js";

export type Fields = Record<string, unknown>;

export interface Row {
  /** Such as `line 12`. */
  where: string;
  fields: Fields;
  /** The row as written, in a JSON file. */
  json?: string;
}

/** A file as rows, whichever way it is stored. */
export interface Container {
  /** Such as `JSON Lines`. */
  storage: string;
  /** What a document or an archive states besides its rows. */
  header: Fields;
  /** Whether the rows stand under keys. Each row then has its own in the field `key`. */
  keyed?: boolean;
  /**
   * Starts again on each call. Rows come in batches, since waiting for each one costs more than parsing it.
   * With `mentioning`, rows that do not have that exact text as a value may be left out.
   * The `parsed` rows are given as they are, so no reader may change a row.
   */
  rows(mentioning?: string, parsed?: Parsed): AsyncIterable<Row[]>;
}

/** Rows of JSON, by their `where`. */
export type Parsed = Map<string, Row>;

export interface Input extends Container {
  file: DumpFile;
  /** The first rows, from which the format and the columns are told. */
  head: Fields[];
  /** Whether the rows were taken from lists deep in the file. Each may then say which in the field `GROUP`. */
  isGrouped?: boolean;
  /** Whether those are all the rows. */
  isWhole: boolean;
}

export function isFields(value: unknown): value is Fields {
  return (
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    !ArrayBuffer.isView(value) &&
    !(value instanceof Date)
  );
}
