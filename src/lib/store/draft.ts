// A dump on its way into a store: it has been read, and waits to be paired and graded.
import {benchmarkName} from "../dumps/benchmarks.js";
import {openDump} from "../dumps/index.js";
import type {Dump, DumpFile, ReadOptions} from "../dumps/types.js";
import {canVote, type Kind} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {SampleBatch} from "./batch.js";
import type {Incoming} from "./catalogue.js";
import {FileProblems} from "./file-problems.js";
import {GROUP_ROWS} from "./sample-file.js";
import type {Store} from "./store.js";

/** One file's rows for one benchmark and one step. */
export interface Draft {
  dump: Omit<Dump, "records">;
  file: string;
  /** As the file states them. */
  benchmark?: string;
  step?: number;
  /** Its distinct problems. */
  problems(): Promise<Incoming[]>;
  batch: SampleBatch;
  /** `problem` is a place in the list of its problems. */
  counts: {problem: number; n: number; c: number; seed?: string}[];
  /** A hash of all that was read, but for the samples' own columns. */
  hash: string;
  /** Waits for the verdicts that another thread is giving its answers. */
  graded(): Promise<void>;
}

export interface DraftOptions {
  kind?: Kind;
  /** Rows that name another benchmark or step are left out. */
  only?: {benchmark?: string; step?: number};
  /** Called with the number of samples in each record. */
  onSamples?: (count: number) => void;
}

interface OpenDraft extends Pick<Draft, "benchmark" | "step" | "batch" | "counts"> {
  dump: Dump;
  problems: FileProblems;
}

/** When a file moves on to another step or benchmark, this many samples are worth a group. */
const FEW = 1000;

export async function readDump(store: Store, file: DumpFile, options: ReadOptions & DraftOptions): Promise<Draft[]> {
  const {kind, only, onSamples, ...how} = options;
  return readDrafts(await openDump(file, how), file, store, {kind, only, onSamples});
}

/** Reads a whole dump. Refuses one with no samples at all. */
export async function readDrafts(
  dump: Dump,
  file: DumpFile,
  store: Store,
  {kind, only = {}, onSamples}: DraftOptions = {}
): Promise<Draft[]> {
  const open = new Map<string, OpenDraft>();
  let previous: OpenDraft | undefined;
  let empty = true;
  // A study of format 1 may name a benchmark by the path that its dump gives.
  const chosen = only.benchmark && benchmarkName(only.benchmark);
  const wanted = <T>(value: T | undefined, choice: T | undefined): boolean =>
    value === undefined || choice === undefined || value === choice;
  const endGroup = ({dump, problems, batch}: OpenDraft): Promise<void> => {
    if (canVote(kind ?? dump.kind ?? "math")) store.early.ask(problems.list, batch.open);
    return batch.endGroup();
  };

  for await (const {where, problem, samples, counts, benchmark, step, stated} of dump.records) {
    const key = `${step}/${benchmark}`;
    if (samples.length === 0 && !counts?.n) continue;
    empty = false;
    if (!wanted(benchmark ?? dump.benchmark, chosen) || !wanted(step, only.step)) continue;
    let draft = open.get(key);
    if (!draft) {
      const [problems, batch] = [new FileProblems(file, store.images), new SampleBatch(store)];
      draft = {dump: stated ? {...dump, ...stated} : dump, benchmark, step, problems, batch, counts: []};
      open.set(key, draft);
    }
    const {batch} = draft;
    if (previous && previous !== draft && previous.batch.open.length >= FEW) await endGroup(previous);
    previous = draft;
    const place = await draft.problems.add(problem, where);
    if (counts) {
      draft.counts.push({problem: place, ...counts});
      batch.lower("counts");
    }
    batch.addAll(samples, place, kind ?? draft.dump.kind);
    if (batch.traces.isFull) await batch.traces.drain();
    if (batch.open.length >= GROUP_ROWS) await endGroup(draft);
    onSamples?.(counts?.n ?? samples.length);
  }
  if (empty) throw new Refusal("It holds no samples.", "Check that the job that wrote it has finished.", file.name);
  const drafts: Draft[] = [];
  for (const draft of open.values()) {
    await endGroup(draft);
    drafts.push(await close(draft, file, store));
  }
  return drafts.filter(({benchmark}) => wanted(benchmark, chosen));
}

/** Lets go of the reader, which holds the file's first rows. */
async function close(draft: OpenDraft, file: DumpFile, store: Store): Promise<Draft> {
  const {records, ...dump} = draft.dump;
  const {step, batch, counts} = draft;
  const {platform, scratch, early} = store;

  // Studies store this hash, so the same rows must give the same in every release.
  const hasher = platform.hasher();
  hasher.update(await outlineHash(draft, store));
  let bytes = 0;
  for (const {where, ...problem} of draft.problems.list) {
    const text = JSON.stringify(problem);
    hasher.update(platform.sha256(text));
    bytes += 2 * text.length + 300;
  }
  hasher.update(batch.hashes().join(""));

  const {list} = draft.problems;
  const problems = scratch.reserve(bytes) ? held(list) : parked(await scratch.park(list));
  await store.closeSoon(batch.traces);
  const benchmark = draft.benchmark ?? dump.benchmark;
  const hash = hasher.hex().slice(0, 32);
  return {dump, file: file.name, benchmark, step, problems, batch, counts, hash, graded: early.catchUp};
}

function held(problems: Incoming[]): Draft["problems"] {
  return async () => problems;
}

function parked(read: () => Promise<Iterable<string>>): Draft["problems"] {
  return async () => Array.from(await read(), (line) => JSON.parse(line));
}

/** Of the JSON of [settings, step, counts, each sample's place], without holding the last. */
async function outlineHash({dump, step, counts, batch}: OpenDraft, {platform}: Store): Promise<string> {
  const outline = platform.hasher();
  outline.update(`${JSON.stringify([dump.settings, step, counts]).slice(0, -1)},[`);
  let comma = "";
  for await (const samples of batch.groups([], ["place"])) {
    outline.update(comma + samples.map(({place}) => place).join());
    comma = ",";
  }
  outline.update("]]");
  return outline.hex();
}
