import type {OwnColumn, Sample} from "../../model/sample.js";
import type {Scalar} from "../../model/study.js";
import {addCount} from "../../stats/count.js";
import {append} from "../../store/groups.js";
import {readCounts, readOwnColumns, readSampleColumns, type Columns} from "../../store/sample-file.js";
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
    for (const {problem, n, c} of await readCounts(source, part.counts)) addCount(counts, problem, n, c);
  }
  const columns = Object.fromEntries(
    fields.map((field) => [field, ([] as unknown[]).concat(...pieces.map((piece) => piece[field]))])
  ) as RunTable<Key>["columns"];

  const rows: RunTable["rows"] = new Map();
  columns.problem.forEach((problem, row) => append(rows, problem, row));
  for (const own of rows.values()) own.sort((a, b) => columns.sample[a] - columns.sample[b]);
  return {columns, rows, counts};
}

export function samplesOf<Key extends keyof Sample>(
  {columns, rows}: RunTable<Key>,
  problem: string
): Pick<Sample, Key>[] {
  const fields = Object.entries<unknown[]>(columns);
  // Every sample is a copy of one template, and so keeps a compact shape.
  const template = Object.fromEntries(fields.map(([field]) => [field, null as unknown]));
  return (rows.get(problem) ?? []).map((row) => {
    const sample = {...template};
    for (const [field, values] of fields) sample[field] = values[row];
    return sample as Pick<Sample, Key>;
  });
}

/** The own columns of several parts as one list. SQL ignores case, so names that differ only in it are one column. */
export function mergeColumns(parts: readonly Part[]): OwnColumn[] {
  const merged = new Map<string, OwnColumn>();
  for (const column of parts.flatMap(({columns = []}) => columns)) {
    const {name, type} = column;
    const known = merged.get(name.toLowerCase()) ?? column;
    merged.set(name.toLowerCase(), {...known, type: known.type === type ? type : "VARCHAR"});
  }
  return [...merged.values()];
}

/** A part's name for one of the merged columns. */
export function nameIn({columns = []}: Part, merged: OwnColumn): OwnColumn | undefined {
  return columns.find(({name}) => name.toLowerCase() === merged.name.toLowerCase());
}

/** Those of a study's own columns that a run has, lined up with the rows of its table. */
export async function readOwnTable(
  source: Source,
  parts: Part[],
  merged: OwnColumn[]
): Promise<[name: string, values: (Scalar | null)[]][]> {
  const present = merged.filter((column) => parts.some((part) => nameIn(part, column)));
  const table = present.map(({name}): [string, (Scalar | null)[]] => [name, []]);
  for (const part of present.length > 0 ? parts : []) {
    if (!part.samples) continue;
    const own = await readOwnColumns(source, part);
    const [some] = own.size > 0 ? own.values() : [(await readSampleColumns(source, part.samples, ["sample"])).sample];
    present.forEach((column, i) => {
      const values = own.get(nameIn(part, column)?.name ?? "") ?? some.map(() => null);
      for (const value of values) table[i][1].push(value !== null && column.type === "VARCHAR" ? String(value) : value);
    });
  }
  return table;
}
