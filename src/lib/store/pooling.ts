// Whether new samples may join those that a run has: under the same settings, and never counted twice.
import type {Settings} from "../model/study.js";
import type {Sample} from "../model/sample.js";
import {Refusal} from "../refusal.js";
import type {SampleBatch} from "./batch.js";
import {excerpt} from "./pairing.js";
import {sampleColumns, type Columns, type Count} from "./sample-file.js";
import type {Platform} from "./storage.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";

const SETTING_NAMES: Record<keyof Settings | "step", string> = {
  model: "model",
  temperature: "temperature",
  topP: "top-p",
  maxTokens: "token limit",
  template: "prompt template",
  step: "training step"
};

export function checkSettings(part: Part, other: Part, file: string): void {
  const [ours, theirs] = [part, other].map(({settings, step}) => ({...settings, step}));
  for (const [key, name] of Object.entries(SETTING_NAMES) as [keyof typeof ours, string][]) {
    if (ours[key] == null || theirs[key] == null || ours[key] === theirs[key]) continue;
    const show = (value: string | number): string => (typeof value === "string" ? excerpt(value) : `${value}`);
    throw new Refusal(
      `Its ${name} is ${show(ours[key])}, but run ${part.run} holds samples whose ${name} is ${show(theirs[key])}. A run is one model under one setting.`,
      "Add it under another --run name.",
      file
    );
  }
}

/** A draft's samples, and the id of the problem in each place of its list. */
export interface Arrival {
  file: string;
  batch: SampleBatch;
  ids: string[];
}

/** A larger dump is gone through several times, for some of its problems each time. */
const HASHED_AT_ONCE = 500_000;

/**
 * The same for the same responses in any order. Where the text is too short to tell two seeds apart, so do the order
 * within a problem, the seeds in the rows, and a seed in the file's name. Studies store it, so it must never change.
 */
export async function contentHash(
  {sha256}: Platform,
  {file, batch, ids}: Arrival,
  counts: (Count & {seed?: string})[],
  {temperature}: Settings,
  atOnce = HASHED_AT_ONCE
): Promise<string> {
  const telling = batch.isTelling;
  const [distinctIds, passes] = [[...new Set(ids)], Math.ceil(batch.size / atOnce) || 1];
  const hashes: string[] = [];
  for (let pass = 0; pass < passes; pass++) {
    const lines = new Map(distinctIds.filter((_, i) => i % passes === pass).map((id) => [id, [] as string[]]));
    if (telling) {
      for await (const {problem, trace} of batch.columns(ids, ["trace"]))
        problem.forEach((id, i) => lines.get(id)?.push(trace[i]!));
    } else {
      for await (const samples of batch.parked(ids)) {
        for (const {problem, trace, dumpCorrect, dumpAnswer, tokens, seed} of samples)
          lines.get(problem)?.push(JSON.stringify([trace ?? [dumpCorrect, dumpAnswer, tokens], seed]));
      }
    }
    for (const {problem, n, c, seed} of counts) lines.get(problem)?.push(JSON.stringify([c, n, seed]));
    for (const [problem, own] of lines) hashes.push(sha256(`${problem}\n${(telling ? own.sort() : own).join("\n")}`));
  }
  const named = telling ? undefined : /.*(?<![a-z])(?:seed|rs)[-_=]?(\d+)/i.exec(file)?.[1];
  return sha256(`${temperature} ${named}\n${hashes.sort().join("")}`).slice(0, 32);
}

/** A hash's first 52 bits, so that the sum of two is exact. */
function toNumber(hash: string): number {
  return parseInt(hash.slice(0, 13), 16);
}

type Some<Key extends keyof Sample> = AsyncIterable<Columns<Pick<Sample, Key>>>;

/** The same responses with other verdicts are a rescoring, and neither a copy nor more samples. */
export async function checkVerdicts(store: Store, {file, batch, ids}: Arrival, twin: Part): Promise<void> {
  const verdicts = async (groups: Some<"problem" | "trace" | "dumpCorrect">): Promise<string> => {
    // A sum of hashes is the same in any order.
    const sums = new Map<string, number>();
    for await (const {problem, trace, dumpCorrect} of groups) {
      problem.forEach((id, i) => {
        const key = `${dumpCorrect[i]} ${id}`;
        sums.set(key, ((sums.get(key) ?? 0) + toNumber(trace[i] ?? "1")) % 2 ** 52);
      });
    }
    return [...sums].sort().join("\n");
  };
  if (batch.judged === 0) return;
  const ours = await verdicts(batch.columns(ids, ["trace", "dumpCorrect"]));
  if (ours === (await verdicts(sampleColumns(store.storage, twin.samples, ["problem", "trace", "dumpCorrect"]))))
    return;
  throw new Refusal(
    `Run ${twin.run} has these responses already, from another file, but with other verdicts.`,
    "To use this file's verdicts, delete the run with passk remove and add this file alone. To compare, use another --run name.",
    file
  );
}

/** The same text, written for the same problem, has the same key in every run. */
export function responseKey({problem, trace}: Pick<Sample, "problem" | "trace">): string {
  return `${trace} ${problem}`;
}

/** A number for each response, in order of size. It takes eight bytes, where `responseKey` would take a hundred. */
async function sortedKeys({sha256}: Platform, groups: Some<"problem" | "trace">, size: number): Promise<Float64Array> {
  const [keys, offsets] = [new Float64Array(size), new Map<string, number>()];
  let at = 0;
  for await (const {problem, trace} of groups) {
    problem.forEach((id, i) => {
      if (!offsets.has(id)) offsets.set(id, toNumber(sha256(id)));
      keys[at++] = offsets.get(id)! + toNumber(trace[i]!);
    });
  }
  return keys.sort();
}

const KEYS = new WeakMap<Part, Float64Array>();

async function keysOf({storage, platform}: Store, part: Part): Promise<Float64Array> {
  if (!KEYS.has(part))
    KEYS.set(part, await sortedKeys(platform, sampleColumns(storage, part.samples, ["problem", "trace"]), part.size));
  return KEYS.get(part)!;
}

function distinct(sorted: Float64Array): number {
  return sorted.reduce((count, key, i) => count + Number(key !== sorted[i - 1]), 0);
}

/** Those of `keys` that are also among `others`. */
function among(keys: Float64Array, others: Float64Array): Float64Array {
  let at = 0;
  return keys.filter((key) => {
    while (others[at] < key) at++;
    return others[at] === key;
  });
}

/** A model that seldom repeats itself within a file does not repeat most of another file by chance. */
const VARIED = 0.8;
const MOST = 0.9;

/**
 * The parts of `gone`, whose files no longer exist, that these samples take over: a file that was renamed and then
 * extended. Any other part that holds these samples, or that they hold, is refused.
 */
export async function takenOver(
  store: Store,
  {file, batch, ids}: Arrival,
  pool: Part[],
  gone: Part[]
): Promise<Part[]> {
  // Of two parts of one size, one holds the other only if they are the same.
  const others = pool.filter(({size, holds}) => size !== batch.size && holds === "traces");
  if (others.length === 0 || !batch.isTelling) return [];
  const ours = await sortedKeys(store.platform, batch.columns(ids, ["trace"]), batch.size);
  const ourKinds = distinct(ours);
  const taken: Part[] = [];
  for (const part of others) {
    const theirs = await keysOf(store, part);
    const shared = among(theirs, ours);
    const larger = part.size > batch.size;
    if (distinct(shared) < MOST * (larger ? ourKinds : VARIED * part.size)) continue;
    if ((larger ? distinct(theirs) / part.size : ourKinds / batch.size) < VARIED) continue;
    if (!larger && shared.length === part.size && gone.includes(part)) taken.push(part);
    else {
      const other = store.index.sources.find((source) => source.part === part.id)?.file ?? "another file";
      throw new Refusal(
        `${shared.length} of the responses of ${other} are also here, so run ${part.run} would count them twice.`,
        `Keep only the larger file. If the run has the smaller, delete that file, or the run with passk remove, and add the larger.`,
        file
      );
    }
  }
  return taken;
}
