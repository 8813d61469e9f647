// Which columns differ between the rows of one problem, and so describe its samples.
import {valuesOf, type Column} from "./columns.js";
import type {Fields} from "./containers/types.js";
import type {Columns} from "./layout.js";
import {toId, toScalar, toText} from "./values.js";

type Batches = AsyncIterable<Fields[]> | Iterable<Fields[]>;

/** Whether a column differs between two rows of one problem; undefined if no problem has two rows. */
export function varies(head: Fields[], column: Column, {problem, question, benchmark}: Columns): boolean | undefined {
  const seen = new Map<string, string | undefined>();
  for (const row of head) {
    const key = `${toText(benchmark?.get(row))}\0${toText((problem ?? question)?.get(row))}`;
    const value = toText(column.get(row));
    if (seen.has(key) && seen.get(key) !== value) return true;
    seen.set(key, value);
  }
  return seen.size < head.length ? false : undefined;
}

/** Stops reading as soon as every one of them has varied. */
export async function varyingColumns(batches: Batches, doubted: Column[], columns: Columns): Promise<Column[]> {
  const firsts = new Map<string, string[]>();
  const varying = new Set<Column>();
  if (!doubted.length) return [];
  for await (const rows of batches) {
    for (const row of rows) {
      const cell = (column?: Column) => valuesOf([row], column)[0];
      const id = toId(cell(columns.problem)) ?? `${toText(cell(columns.question))}\0${toText(cell(columns.gold))}`;
      const key = `${toText(cell(columns.benchmark))}\0${id}`;
      const values = doubted.map((column) => JSON.stringify(toScalar(cell(column)) ?? null));
      const first = firsts.get(key);
      if (!first) firsts.set(key, values);
      else for (const [i, column] of doubted.entries()) if (first[i] !== values[i]) varying.add(column);
    }
    if (varying.size === doubted.length) break;
  }
  return [...varying];
}
