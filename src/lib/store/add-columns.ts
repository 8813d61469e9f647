// Gives samples that the store has already the own columns of a file that holds them too.
import {responseKey, type Arrival} from "./pooling.js";
import {asStored, MOST_COLUMNS, type OwnRow} from "./own-columns.js";
import {sampleGroups, writeSamples, type StoredSample} from "./sample-file.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";

/** A column replaces that of the same name. Returns the names of those that are new, or have other values. */
export async function addColumns({storage}: Store, part: Part, {batch, ids}: Arrival): Promise<string[]> {
  const arriving = batch.own.list;
  if (arriving.length === 0 || !part.samples) return [];
  const rows = new Map<string, OwnRow[]>();
  for await (const samples of batch.parked(ids)) {
    for (const sample of samples) {
      const key = responseKey(sample);
      if (!rows.get(key)?.push(sample.own ?? [])) rows.set(key, [sample.own ?? []]);
    }
  }
  for (const list of rows.values()) list.reverse();

  const byName = new Map([...(part.columns ?? []), ...arriving].map((column) => [column.name.toLowerCase(), column]));
  const columns = [...byName.values()].slice(0, MOST_COLUMNS);
  const places = columns.map((column) => arriving.indexOf(column));
  const changed = new Set<string>();
  async function* filled(): AsyncGenerator<StoredSample[]> {
    for await (const samples of sampleGroups(storage, part)) {
      for (const sample of samples) {
        const [before, row] = [sample.own ?? [], rows.get(responseKey(sample))?.pop() ?? []];
        sample.own = columns.map((column, i) => {
          const value = places[i] < 0 ? before[i] : asStored(row[places[i]], column);
          if ((value ?? null) !== (before[i] ?? null)) changed.add(column.name);
          return value;
        });
      }
      yield samples;
    }
  }
  const samples = await writeSamples(storage, {...part, columns}, filled());
  if (changed.size > 0) Object.assign(part, {samples, columns});
  return [...changed];
}
