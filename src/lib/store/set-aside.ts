// Parts whose files were overwritten are set aside: they count for nothing, and only `passk remove` destroys them.
import {bisectLeft} from "d3-array";
import {hashNumber} from "./pooling.js";
import {readCounts, storedRows} from "./sample-file.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";

/** Forgets those of a run's set-aside parts whose every sample is also in `successors`. */
export async function dropSuperseded(store: Store, successors: Part[]): Promise<void> {
  const {index} = store;
  const [{run, benchmark}] = successors;
  const old = index.setAside.filter((part) => part.run === run && part.benchmark === benchmark);
  if (old.length === 0) return;
  const contents = new Set(successors.map(({content}) => content));
  const [keys, counts] = [await sampleKeys(store, successors), await countsOf(store, successors)];
  const dropped = new Set<Part>();
  for (const part of old) {
    // Its files were not checked when the study was opened, and one that cannot be read is kept.
    const isHeld = async (): Promise<boolean> =>
      holdsAll(keys, await sampleKeys(store, [part])) &&
      [...(await countsOf(store, [part]))].every(([key, count]) => count <= (counts.get(key) ?? 0));
    if (contents.has(part.content) || (await isHeld().catch(() => false))) dropped.add(part);
  }
  index.setAside = index.setAside.filter((part) => !dropped.has(part));
}

/** A number for each sample, in order of size. A response is known by its text, under whichever problem. */
async function sampleKeys({storage, platform}: Store, parts: Part[]): Promise<Float64Array> {
  const keys: number[] = [];
  for (const part of parts) {
    for await (const samples of storedRows(storage, part)(["trace", "dumpAnswer", "dumpCorrect"])) {
      for (const {problem, trace, dumpAnswer, dumpCorrect} of samples)
        keys.push(hashNumber(trace ?? platform.sha256(JSON.stringify([problem, dumpAnswer, dumpCorrect]))));
    }
  }
  return Float64Array.from(keys).sort();
}

/** How many right and wrong samples of each problem are only counted. */
async function countsOf({storage}: Store, parts: Part[]): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  const add = (key: string, count: number): unknown => counts.set(key, count + (counts.get(key) ?? 0));
  for (const part of parts) {
    for (const {problem, n, c} of await readCounts(storage, part.counts)) {
      add(`right ${problem}`, c);
      add(`wrong ${problem}`, n - c);
    }
  }
  return counts;
}

/** Whether one sorted list has each key of another, as often. */
function holdsAll(all: Float64Array, some: Float64Array): boolean {
  let from = 0;
  return some.every((key) => {
    from = bisectLeft(all, key, from);
    return all[from++] === key;
  });
}
