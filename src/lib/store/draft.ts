// A dump on its way into a store: it has been read, and waits in scratch files to be paired and graded.
import type {Dump, DumpFile} from "../dumps/types.js";
import type {Kind} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {park, SampleBatch, unpark} from "./batch.js";
import {FileProblems} from "./file-problems.js";
import type {ImageWriter} from "./images.js";
import type {Incoming} from "./pairing.js";
import {GROUP_ROWS} from "./sample-file.js";
import type {Platform, Storage} from "./storage.js";

export interface Tools {
  storage: Storage;
  platform: Platform;
  images: ImageWriter;
}

/** One file's rows for one benchmark and one step. */
export interface Draft {
  dump: Omit<Dump, "records">;
  file: string;
  /** As the file states them. */
  benchmark?: string;
  step?: number;
  /** The scratch file of its distinct problems: see `problemsOf`. */
  problems: string;
  batch: SampleBatch;
  /** `problem` is a place in the list of its problems. */
  counts: {problem: number; n: number; c: number; seed?: string}[];
  /** A hash of all that was read. */
  hash: string;
}

export async function problemsOf(storage: Storage, draft: Draft): Promise<Incoming[]> {
  const [wheres, ...problems] = (await unpark(storage, draft.problems)).map((line) => JSON.parse(line));
  return (problems as Incoming[]).map((problem, i) => ({...problem, where: wheres[i]}));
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

/** When a file moves on to another step or benchmark, this many samples are worth parking. */
const FEW = 1000;

/** Reads a whole dump. Refuses one with no samples at all. */
export async function readDrafts(
  dump: Dump,
  file: DumpFile,
  tools: Tools,
  {kind, only = {}, onSamples}: DraftOptions = {}
): Promise<Draft[]> {
  const open = new Map<string, OpenDraft>();
  let previous: SampleBatch | undefined;
  let empty = true;
  const wanted = <T>(value: T | undefined, choice: T | undefined): boolean =>
    value === undefined || choice === undefined || value === choice;

  for await (const {where, problem, samples, counts, benchmark, step, stated} of dump.records) {
    const key = `${step}/${benchmark}`;
    if (samples.length === 0 && !counts?.n) continue;
    empty = false;
    if (!wanted(benchmark ?? dump.benchmark, only.benchmark) || !wanted(step, only.step)) continue;
    let draft = open.get(key);
    if (!draft) {
      const [problems, batch] = [new FileProblems(file, tools.images), new SampleBatch(tools)];
      open.set(
        key,
        (draft = {dump: stated ? {...dump, ...stated} : dump, benchmark, step, problems, batch, counts: []})
      );
    }
    const {batch} = draft;
    if (previous && previous !== batch && previous.held.length >= FEW) await previous.park();
    previous = batch;
    const place = await draft.problems.add(problem, where);
    if (counts) {
      draft.counts.push({problem: place, ...counts});
      batch.lower("counts");
    }
    for (const sample of samples) batch.add(sample, kind ?? draft.dump.kind).place = place;
    await batch.traces.drain();
    if (batch.held.length >= GROUP_ROWS) await batch.park();
    onSamples?.(counts?.n ?? samples.length);
  }
  if (empty) throw new Refusal("It holds no samples.", "Check that the job that wrote it has finished.", file.name);
  const drafts: Draft[] = [];
  for (const draft of open.values()) drafts.push(await close(draft, file, tools));
  return drafts.filter(({benchmark}) => wanted(benchmark, only.benchmark));
}

/** Lets go of the reader, which holds the file's first rows. */
async function close(draft: OpenDraft, file: DumpFile, {storage, platform}: Tools): Promise<Draft> {
  const {records, ...dump} = draft.dump;
  const {step, batch, counts} = draft;
  const {list} = draft.problems;
  await batch.park();
  const problems = list.map(({where, ...problem}) => JSON.stringify(problem));
  const parked = await park(storage, [JSON.stringify(list.map(({where}) => where)), ...problems]);
  const hash = await draftHash(draft, problems, platform);
  await batch.traces.close();
  const benchmark = draft.benchmark ?? dump.benchmark;
  return {dump, file: file.name, benchmark, step, problems: parked, batch, counts, hash};
}

/** Studies store this, so the same rows must give the same hash in every release. */
async function draftHash(
  {dump, step, counts, batch}: OpenDraft,
  problems: string[],
  platform: Platform
): Promise<string> {
  // The JSON of [settings, step, counts, each sample's place], without holding the last.
  const outline = platform.hasher();
  outline.update(`${JSON.stringify([dump.settings, step, counts]).slice(0, -1)},[`);
  let comma = "";
  for await (const {place} of batch.columns([], ["place"])) {
    outline.update(comma + place.join());
    comma = ",";
  }
  outline.update("]]");
  const hashes = [outline.hex(), ...problems.map((problem) => platform.sha256(problem)), ...batch.hashes()];
  return platform.sha256(hashes.join("")).slice(0, 32);
}
