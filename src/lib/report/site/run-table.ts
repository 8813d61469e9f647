import type {Sample} from "../../model/sample.js";
import {readCounts, readSampleColumns, type Columns} from "../../store/sample-file.js";
import type {Part} from "../../store/store-index.js";
import type {Source} from "../../store/source.js";

/** All the samples of one run on one benchmark, by column. */
export interface RunTable<Key extends keyof Sample = keyof Sample> {
  columns: Columns<Pick<Sample, Key | "problem" | "sample">>;
  /** Each problem's rows, in order of `sample`. */
  rows: Map<string, number[]>;
  /** What the parts that hold only counts add to each problem. */
  counts: Map<string, {n: number; c: number}>;
}

export async function readRunTable<Key extends keyof Sample>(
  source: Source,
  parts: Part[],
  wanted: Key[]
): Promise<RunTable<Key>> {
  const fields = [...new Set(["problem" as const, "sample" as const, ...wanted])];
  const pieces: RunTable<Key>["columns"][] = [];
  const counts: RunTable["counts"] = new Map();
  for (const part of parts) {
    if (part.samples) pieces.push(await readSampleColumns(source, part.samples, fields));
    for (const {problem, n, c} of await readCounts(source, part.counts)) {
      const sum = counts.get(problem) ?? {n: 0, c: 0};
      counts.set(problem, {n: sum.n + n, c: sum.c + c});
    }
  }
  const columns = Object.fromEntries(
    fields.map((field) => [field, ([] as unknown[]).concat(...pieces.map((piece) => piece[field]))])
  ) as RunTable<Key>["columns"];

  const rows: RunTable["rows"] = new Map();
  columns.problem.forEach((problem, row) => rows.get(problem)?.push(row) ?? rows.set(problem, [row]));
  for (const own of rows.values()) own.sort((a, b) => columns.sample[a] - columns.sample[b]);
  return {columns, rows, counts};
}
