// Gives samples that the store has already the own columns of a file that holds them too.
import type {PairBy} from "../model/study.js";
import type {SampleBatch} from "./batch.js";
import {Catalogue} from "./catalogue.js";
import type {Draft} from "./draft.js";
import {append} from "./groups.js";
import {asStored, MOST_COLUMNS, type OwnRow} from "./own-columns.js";
import {pairProblems} from "./pairing.js";
import {responseKey} from "./pooling.js";
import {sampleGroups, writeSamples, type StoredSample} from "./sample-file.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";

/** For a file that was stored as `part`, and whose own columns may be all that is new. */
export async function refreshColumns(store: Store, part: Part, draft: Draft, pairBy?: PairBy): Promise<string[]> {
  if (draft.batch.own.list.length === 0) return [];
  const catalogue = await store.catalogue(part.benchmark);
  // Its problems as it gave them: a problem set may have corrected their golds since.
  const told = await Catalogue.read(store.storage, part.problems);
  const incoming = await draft.problems();
  const isAsTold = told.problems.length === incoming.length && incoming.every(({id}, i) => id === told.problems[i].id);
  const known = isAsTold ? told : new Catalogue(catalogue.problems.map((problem) => told.get(problem.id) ?? problem));
  const listed = store.benchmark(part.benchmark).set?.size;
  const {match} = pairProblems(incoming, known, isAsTold ? {pairBy: "id"} : {pairBy, listed});
  return addColumns(
    store,
    part,
    draft.batch,
    match.map((j) => known.problems[j]?.id)
  );
}

/** A column replaces that of the same name. Returns the names of those that are new, or have other values. */
export async function addColumns(store: Store, part: Part, batch: SampleBatch, ids: string[]): Promise<string[]> {
  const arriving = batch.own.list;
  if (arriving.length === 0 || !part.samples) return [];
  const rows = new Map<string, OwnRow[]>();
  for await (const samples of batch.groups(ids, ["trace", "own"]))
    for (const sample of samples) append(rows, responseKey(sample), sample.own ?? []);
  for (const list of rows.values()) list.reverse();

  const byName = new Map([...(part.columns ?? []), ...arriving].map((column) => [column.name.toLowerCase(), column]));
  const columns = [...byName.values()].slice(0, MOST_COLUMNS);
  const places = columns.map((column) => arriving.indexOf(column));
  const changed = new Set<string>();
  async function* filled(): AsyncGenerator<StoredSample[]> {
    for await (const samples of sampleGroups(store.storage, part)) {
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
  const samples = await writeSamples(store, {...part, columns}, filled());
  if (changed.size > 0) Object.assign(part, {samples, columns});
  return [...changed];
}
