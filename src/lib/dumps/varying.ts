// Which columns differ between the rows of one problem, and so describe its samples.
import {valuesOf, type Column} from "./columns.js";
import type {Fields} from "./containers/types.js";
import type {Columns} from "./layout.js";
import {toId, toScalar, toText} from "./values.js";

type Batches = AsyncIterable<Fields[]> | Iterable<Fields[]>;

/** Stops reading as soon as every one of them has varied. */
export async function varyingColumns(batches: Batches, doubted: Column[], columns: Columns): Promise<Column[]> {
  const firsts = new Map<string, string[]>();
  const varying = new Set<Column>();
  if (!doubted.length) return [];
  for await (const rows of batches) {
    for (const row of rows) {
      const cell = (column?: Column) => column && valuesOf([row], column)[0];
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
