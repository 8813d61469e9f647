// The tags that count something in a text. Each is worked out once for each part, and kept.
import {join} from "node:path";
import {createContext, Script} from "node:vm";
import {findSlips} from "../../src/lib/grading/steps/slips.js";
import type {BuiltIn, Tag} from "../../src/lib/model/tag.js";
import {compileQuery} from "../../src/lib/report/review/search.js";
import type {Part} from "../../src/lib/store/store-index.js";
import type {Store} from "../../src/lib/store/store.js";
import {readBlock, traceBlocks} from "../../src/lib/store/trace-file.js";
import {findLoops} from "../../src/lib/text/loops.js";
import {matchesOf} from "../../src/lib/text/passages.js";
import {replaceFile} from "../files.js";
import {cacheKey} from "./cache.js";

/** For one block of about 64 kB, which a sound pattern reads in a millisecond. */
const PATIENCE_MS = 2000;

const COUNTERS: Record<BuiltIn, (text: string) => number> = {
  length: (text) => text.match(/\S+/g)?.length ?? 0,
  slips: (text) => findSlips(text).length,
  loops: (text) => findLoops(text).length
};

/** The patterns that ran away, so that a server does not try them again for every page. */
const runaways = new Set<string>();

export function ranAway(tag: Tag): boolean {
  return runaways.has(JSON.stringify(tag));
}

/** A JSON list, with a count for each of the part's traces. */
export async function countsFile(folder: string, part: Part, tag: Tag): Promise<string> {
  return join(folder, `${await cacheKey(part.traces, tag)}.json`);
}

/** Writes `countsFile` for each tag, in one pass over the text. It waits for `turn` before each block. */
export async function countTags(
  {storage, platform}: Store,
  folder: string,
  part: Part,
  tags: Tag[],
  turn?: () => Promise<void>
): Promise<void> {
  let jobs = tags.filter((tag) => !ranAway(tag)).map((tag) => ({tag, count: counterOf(tag), counts: [] as number[]}));
  for (const {extent} of await traceBlocks(storage, part.traces)) {
    if (jobs.length === 0) return;
    await turn?.();
    const texts = await readBlock(storage, platform, extent);
    for (const {tag, count, counts} of jobs) {
      const found = tag.builtin ? countEach(texts, count) : unlessEndless(() => countEach(texts, count));
      if (found) for (const value of found) counts.push(value);
      else runaways.add(JSON.stringify(tag));
    }
    jobs = jobs.filter(({tag}) => !ranAway(tag));
  }
  for (const {tag, counts} of jobs) await replaceFile(await countsFile(folder, part, tag), JSON.stringify(counts));
}

/** A trained model often writes one text many times. */
function countEach(texts: string[], count: (text: string) => number): number[] {
  const known = new Map(Array.from(new Set(texts), (text) => [text, count(text)]));
  return texts.map((text) => known.get(text) ?? 0);
}

function counterOf({builtin, match = "", match_case = false}: Tag): (text: string) => number {
  if (builtin) return COUNTERS[builtin];
  const pattern = compileQuery({text: match, regex: true, matchCase: match_case});
  return (text) => matchesOf(text, pattern).length;
}

const [context, call] = [createContext(), new Script("work()")];

/** Only a script's time limit can stop a regular expression. That is by the clock, so a busy machine gets longer. */
function unlessEndless<T>(work: () => T, timeout = PATIENCE_MS): T | null {
  const before = process.cpuUsage();
  try {
    return call.runInContext(Object.assign(context, {work}), {timeout}) as T;
  } catch (error) {
    // A pattern can also run out of room for its backtracking.
    if (error instanceof RangeError) return null;
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return process.cpuUsage(before).user / 1000 < PATIENCE_MS / 2 ? unlessEndless(work, 2 * timeout) : null;
  }
}
