import {Refusal} from "../refusal.js";

const MB = 2 ** 20;

export const LIMITS = {
  /** One line, array element, CSV row or archive entry. 1,024 responses of 32,768 tokens take about half of it. */
  recordBytes: 256 * MB,
  nesting: 200,
  /** The columns of its own that a dump may give its samples. */
  ownColumns: 40,
  /** The `n` of one count. The statistics take time in proportion to it. */
  countedSamples: 1_000_000,
  /** Of one response. The store keeps the number in 32 bits. */
  tokens: 2_000_000_000,
  /** Empty lines or spaces between records: more than a spreadsheet has rows, and 100 more for each record. */
  blanks: 2 ** 21,
  /** A compressed file may always grow to this size, and past it to `expansion` times its own. */
  expandedBytes: 1024 * MB,
  expansion: 500,
  /** A Parquet page is decoded whole, and pandas puts at least 1,024 values in one. */
  pageBytes: 1024 * MB,
  zstdWindowBytes: 128 * MB
};

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB).toLocaleString("en")} MB`;
}

export function checkRecordSize(bytes: number, where: string): void {
  if (bytes <= LIMITS.recordBytes) return;
  throw new Refusal(
    `This record is larger than the limit of ${megabytes(LIMITS.recordBytes)}.`,
    "Check for a quote or bracket that is never closed, or save the file with one sample a line.",
    where
  );
}

export function checkBlanks(blanks: number, records: number, where: string): void {
  if (blanks <= LIMITS.blanks + 100 * records) return;
  throw new Refusal(
    `It has over ${LIMITS.blanks.toLocaleString("en")} empty lines or spaces, and next to nothing between them.`,
    "Check the program that wrote it, or delete them.",
    where
  );
}

export function checkExpansion(bytes: number, file: {name: string; size: number}): void {
  if (bytes <= Math.max(LIMITS.expandedBytes, LIMITS.expansion * file.size)) return;
  throw new Refusal(
    `It expands to over ${megabytes(LIMITS.expandedBytes)} and over ${LIMITS.expansion} times its size.`,
    "If that is right, decompress it yourself and add the result.",
    file.name
  );
}

export function tooDeep(where?: string): Refusal {
  return new Refusal(
    `Values are nested more than ${LIMITS.nesting} levels deep.`,
    "Check that this file is a dump of samples.",
    where
  );
}
