// Finds two files of one run that hold some of the same responses, more than a model repeats itself by chance.
import {hashNumber} from "./pooling.js";
import type {SampleRows} from "./sample-file.js";
import type {Platform} from "./storage.js";
import {totalSize} from "./store-index.js";

export interface Responses {
  rows: SampleRows;
  size: number;
}

export interface Shared {
  /** The places of the two files in their list. */
  pair: [number, number];
  responses: number;
}

/** Shorter responses often recur, and count only where one file holds nearly all of another. */
const LONG = 100;
/** A key is 43 bits of hash, one for a long response, and 20 for the file's place. */
const PLACES = 2 ** 20;

interface Counted {
  size: number;
  /** Samples for each problem, on average. */
  n: number;
  /** Responses that no other file has, and long ones that this file has exactly twice. */
  alone: number;
  twice: number;
}

export async function sharedResponses(platform: Platform, files: Responses[]): Promise<Shared[]> {
  const {keys, problems} = await sortedKeys(platform, files);
  return sharedKeys(
    keys,
    files.map(({size}, i) => ({size, n: size / problems[i], alone: 0, twice: 0}))
  );
}

function sharedKeys(keys: BigUint64Array, counted: Counted[]): Shared[] {
  const pairs = new Map<number, {all: number; long: number}>();
  const words = new Uint32Array(keys.buffer);
  const placeAt = (i: number): number => words[2 * i] % PLACES;
  const isSame = (i: number, j: number): boolean =>
    words[2 * i + 1] === words[2 * j + 1] && words[2 * i] >>> 20 === words[2 * j] >>> 20;

  for (let start = 0, end; start < keys.length; start = end) {
    const isLong = (words[2 * start] >>> 20) & 1;
    let isRepeated = false;
    for (end = start; end < keys.length && isSame(start, end);) {
      const first = end;
      while (end < keys.length && keys[end] === keys[first]) end++;
      if (end - first === 2) counted[placeAt(first)].twice += isLong;
      isRepeated ||= end - first > 1;
    }
    if (placeAt(start) === placeAt(end - 1)) counted[placeAt(start)].alone++;
    // A response that one file has twice is one that the model repeats, and shows nothing.
    for (let i = start + 1; i < end && !isRepeated; i++) {
      const pair = placeAt(i - 1) * PLACES + placeAt(i);
      const {all, long} = pairs.get(pair) ?? {all: 0, long: 0};
      pairs.set(pair, {all: all + 1, long: long + isLong});
    }
  }
  return [...pairs].flatMap(([key, {all, long}]): Shared[] => {
    const pair: Shared["pair"] = [Math.floor(key / PLACES), key % PLACES];
    const [smaller, larger] = pair.map((place) => counted[place]).sort((a, b) => a.size - b.size);
    const isHeld = smaller.size < larger.size && isNearlyAllOf(all, smaller);
    return isHeld || long >= beyondChance(smaller, larger) ? [{pair, responses: all}] : [];
  });
}

/** Whether so many shared responses are nearly all that a file has, but for those that the model repeats. */
function isNearlyAllOf(shared: number, {size, alone}: Counted): boolean {
  return shared >= 9 * alone && shared >= Math.max(0.3 * size, Math.min(0.72 * size, 10));
}

/**
 * More long responses than two files would share by chance. A response that was drawn twice is as likely to fall on any
 * pair of its problem's samples, so the pairs within the files tell what to expect of the pairs across them. With one
 * sample a problem there are none within, and the limit is 30%.
 */
function beyondChance(a: Counted, b: Counted): number {
  const within = (a.size * (a.n - 1) + b.size * (b.n - 1)) / 2;
  const across = Math.min(a.size * b.n, b.size * a.n);
  const odds = across / (within + 10);
  const expected = odds * (a.twice + b.twice);
  return 3 + 3 * odds + 1.25 * expected + 4 * Math.sqrt(expected);
}

/** Eight bytes for each response, so that a run of millions fits in memory. Also counts each file's problems. */
async function sortedKeys({sha256}: Platform, files: Responses[]): Promise<{keys: BigUint64Array; problems: number[]}> {
  const keys = new BigUint64Array(totalSize(files));
  const words = new Uint32Array(keys.buffer);
  const problems: number[] = [];
  let at = 0;
  for (const [place, {rows}] of files.entries()) {
    const offsets = new Map<string, number>();
    for await (const samples of rows(["trace", "length"])) {
      samples.forEach(({problem, trace, length}) => {
        const offset = offsets.get(problem) ?? hashNumber(sha256(problem));
        offsets.set(problem, offset);
        const hash = offset + hashNumber(trace ?? "0");
        words[at++] = (((hash / 2 ** 32) & 0x7ff) << 21) | (Number((length ?? 0) >= LONG) << 20) | place;
        words[at++] = hash;
      });
    }
    problems.push(offsets.size);
  }
  return {keys: keys.sort(), problems};
}
