// Turns drafts and drawn samples into parts.
import type {DumpSample} from "../dumps/types.js";
import type {PairBy, Sample, Settings} from "../model.js";
import {Refusal} from "../refusal.js";
import {SampleBatch, type Draft} from "./draft.js";
import {excerpt, pairProblems} from "./pairing.js";
import {writeCounts, type Count, type Owner} from "./sample-file.js";
import {randomName} from "./storage.js";
import type {Part} from "./store-index.js";
import {noteNumber, type Numbers, type Store} from "./store.js";
import {gradePart, type Judging} from "./verdicts.js";

export interface Admission extends Owner {
  judging: Judging;
  pairBy?: PairBy;
  /** The run's parts that this one will be pooled with. */
  pool: Part[];
}

export interface Admitted {
  part: Part;
  /** Whether the store had these samples already, in which case `part` is the one that it had. */
  known: boolean;
  problems: number;
  notices: string[];
}

/** Pairs a draft's problems with the benchmark's, grades its samples, and adds them to the store. */
export async function admitDraft(store: Store, draft: Draft, admission: Admission): Promise<Admitted> {
  const {benchmark, run, judging, pairBy, pool} = admission;
  const {ids, notices} = await identify(store, draft, benchmark, pairBy);
  const samples = draft.batch.as(judging.kind);
  samples.forEach((sample, i) => (sample.problem = ids[draft.problemOf[i]]));
  const counts = draft.counts.map((count) => ({...count, problem: ids[count.problem]}));
  const part = await newPart(admission, draft.batch, draft.dump.settings, judging);
  part.step = draft.step ?? null;
  part.size += counts.reduce((sum, {n}) => sum + n, 0);
  part.content = contentHash(store, samples, counts, draft.dump.settings);

  const siblings = store.partsOf(benchmark, run).filter(({origin}) => origin === null);
  const twin = siblings.find(({content}) => content === part.content);
  for (const other of pool) checkPoolable(twin ?? part, other, draft.file);
  if (twin) return {part: twin, known: true, problems: ids.length, notices: []};

  const numbers = await number(store, samples, siblings);
  for (const {problem} of counts) if (!numbers.has(problem)) numbers.set(problem, []);
  part.counts = await writeCounts(store.storage, part, counts);
  await gradePart(store, part, samples, judging, (problem) => draft.problems.list[ids.indexOf(problem)].where);
  store.addPart(part, numbers);
  return {part, known: false, problems: ids.length, notices};
}

/** A sample from a server, with the number that its seed was made from. */
export type DrawnSample = DumpSample & Pick<Sample, "problem" | "sample">;

export interface Drawing extends Owner {
  origin: string;
  settings: Settings;
  provenance: Record<string, unknown>;
}

/** Grades drawn samples and adds them as one part. Those that the store has are skipped, so a journal can be replayed. */
export async function admitDrawn(
  store: Store,
  drawing: Drawing,
  records: Iterable<DrawnSample> | AsyncIterable<DrawnSample>,
  judging: Judging
): Promise<Sample[]> {
  const {benchmark, run, origin, settings, provenance} = drawing;
  const catalogue = await store.catalogue(benchmark);
  const siblings = store.partsOf(benchmark, run).filter((part) => part.origin === origin);
  const taken = await takenNumbers(store, siblings);
  const batch = new SampleBatch(store);
  const numbers: Numbers = new Map();
  for await (const {problem, sample, ...record} of records) {
    if (!catalogue.get(problem)) throw new Error(`${benchmark} has no problem ${problem}.`);
    if (taken(problem).has(sample)) continue;
    taken(problem).add(sample);
    noteNumber(numbers, problem, sample);
    Object.assign(batch.add(record, judging.kind), {problem, sample});
    await batch.traces.drain();
  }
  const samples = batch.as(judging.kind);
  if (samples.length === 0) return [];
  const part = {...(await newPart(drawing, batch, settings, judging)), origin, provenance};
  part.content = contentHash(store, samples, [], settings);
  await gradePart(store, part, samples, judging, () => `Run ${run} on ${benchmark}`);
  store.addPart(part, numbers);
  return samples;
}

async function newPart(
  {benchmark, run}: Owner,
  batch: SampleBatch,
  settings: Settings,
  {kind}: Judging
): Promise<Part> {
  return {
    id: randomName(),
    benchmark,
    run,
    origin: null,
    provenance: null,
    settings,
    step: null,
    holds: batch.holds,
    dumpAnswers: batch.dumpAnswers,
    content: "",
    kind,
    grading: null,
    size: batch.samples.length,
    samples: null,
    counts: null,
    traces: await batch.traces.close()
  };
}

/** The benchmark's id for each of the draft's problems. */
async function identify(
  store: Store,
  {problems: {list}}: Draft,
  benchmark: string,
  pairBy?: PairBy
): Promise<{ids: string[]; notices: string[]}> {
  const catalogue = await store.catalogue(benchmark);
  const {set} = store.benchmark(benchmark);
  const {match, notices} = pairProblems(list, catalogue.problems, {pairBy, listed: set?.size});
  const unlisted = set ? list.filter((_, i) => match[i] < 0 || match[i] >= set.size) : [];
  if (set && unlisted.length === list.length) {
    throw new Refusal(
      `None of its problems is in the problem set ${set.file}. Its first is ${describe(list[0])}, and the set's is ${describe(catalogue.problems[0])}.`,
      "Check that the two belong together. If another column holds the ids, name it with --map problem=COLUMN.",
      list[0].where
    );
  }
  if (unlisted.length > 0)
    notices.push(`${unlisted.length} of its problems are not in the problem set. They are kept.`);
  const ids = list.map((incoming, i) => {
    if (match[i] < 0) return catalogue.add(incoming, store.platform).id;
    if (catalogue.enrich(catalogue.problems[match[i]], incoming)) store.goldsChanged(benchmark);
    return catalogue.problems[match[i]].id;
  });
  return {ids, notices};
}

export function describe({id, question}: {id?: string; question?: string}): string {
  return [id !== undefined && `id ${excerpt(id)}`, question && excerpt(question)].filter(Boolean).join(", ");
}

/** The same for the same responses in any order. Without text, the order within a problem tells seeds apart. */
function contentHash({platform}: Store, samples: Sample[], counts: Count[], {temperature}: Settings): string {
  const lines = new Map<string, string[]>();
  const note = (problem: string, line: string): void =>
    void (lines.get(problem)?.push(line) ?? lines.set(problem, [line]));
  for (const {problem, trace, dumpCorrect, dumpAnswer, seed, tokens} of samples) {
    note(problem, trace ?? JSON.stringify([dumpCorrect, dumpAnswer, seed, tokens]));
  }
  for (const {problem, n, c} of counts) note(problem, `${c}/${n}`);
  const ordered = samples.some(({trace}) => trace === null);
  const hashes = [...lines].map(([problem, own]) =>
    platform.sha256(`${problem}\n${(ordered ? own : own.sort()).join("\n")}`)
  );
  return platform.sha256(`${temperature}\n${hashes.sort().join("")}`).slice(0, 32);
}

const SETTING_NAMES: Record<keyof Settings | "step", string> = {
  model: "model",
  temperature: "temperature",
  topP: "top-p",
  maxTokens: "token limit",
  template: "prompt template",
  step: "training step"
};

function checkPoolable(part: Part, other: Part, file: string): void {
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

async function takenNumbers(store: Store, parts: Part[]): Promise<(problem: string) => Set<number>> {
  const all = await Promise.all(parts.map((part) => store.numbersOf(part)));
  const taken = new Map<string, Set<number>>();
  return (problem) => {
    if (!taken.has(problem)) taken.set(problem, new Set(all.flatMap((numbers) => numbers.get(problem) ?? [])));
    return taken.get(problem)!;
  };
}

/** Gives each sample the lowest free number: later files go on counting, and a rewritten one gets its own back. */
async function number(store: Store, samples: Sample[], siblings: Part[]): Promise<Numbers> {
  const taken = await takenNumbers(store, siblings);
  const numbers: Numbers = new Map();
  for (const sample of samples) {
    const used = taken(sample.problem);
    sample.sample = (numbers.get(sample.problem)?.at(-1) ?? -1) + 1;
    while (used.has(sample.sample)) sample.sample++;
    noteNumber(numbers, sample.problem, sample.sample);
  }
  return numbers;
}
