// Makes a part of samples, once their problems are known.
import type {DumpSample} from "../dumps/types.js";
import type {PairBy, Settings} from "../model/study.js";
import type {Sample} from "../model/sample.js";
import {Refusal} from "../refusal.js";
import {asKind, SampleBatch} from "./batch.js";
import type {Incoming} from "./catalogue.js";
import {gradePart, type GradingJob} from "./grade-part.js";
import {describe, pairProblems} from "./pairing.js";
import type {Owner} from "./sample-file.js";
import {emptyPart, type Part} from "./store-index.js";
import type {Store} from "./store.js";

/** A sample from a server, with the number that its seed was made from. */
export type DrawnSample = DumpSample & Pick<Sample, "problem" | "sample">;

export interface Drawing extends Owner {
  origin: string;
  settings: Settings;
  provenance: Record<string, unknown>;
}

/** Grades drawn samples and adds them as one part. Those that the store has are skipped, so a journal can be replayed. */
export async function addDrawn(
  store: Store,
  drawing: Drawing,
  records: Iterable<DrawnSample> | AsyncIterable<DrawnSample>,
  job: GradingJob
): Promise<Sample[]> {
  const {benchmark, run, origin, settings, provenance} = drawing;
  const catalogue = await store.catalogue(benchmark);
  const numbers = await store.numbersOf(store.siblings(drawing));
  const batch = new SampleBatch(store);
  for await (const {problem, sample, ...record} of records) {
    if (!catalogue.get(problem)) throw new Error(`${benchmark} has no problem ${problem}.`);
    if (!numbers.take(problem, sample)) continue;
    Object.assign(batch.add(record, job.kind), {problem, sample});
    await batch.traces.drain();
  }
  const samples = asKind(batch.open, job.kind);
  if (samples.length === 0) return [];
  const part = {...(await newPart(drawing, batch, settings, job)), origin, provenance};
  await gradePart(store, part, [samples], job, () => `Run ${run} on ${benchmark}`);
  store.addPart(part, numbers);
  return samples;
}

export async function newPart(owner: Owner, batch: SampleBatch, settings: Settings, {kind}: GradingJob): Promise<Part> {
  const {holds, dumpAnswers, size, own} = batch;
  const columns = own.list.length > 0 ? own.list : undefined;
  return {...emptyPart(owner, kind), settings, holds, dumpAnswers, size, columns, traces: await batch.traces.close()};
}

/** The benchmark's id for each of the draft's problems. */
export async function identify(
  store: Store,
  list: Incoming[],
  {benchmark, run}: Owner,
  pairBy?: PairBy
): Promise<{ids: string[]; notices: string[]}> {
  const catalogue = await store.catalogue(benchmark);
  const {set} = store.benchmark(benchmark);
  const ownRun = !set && store.partsOf(benchmark).length === store.partsOf(benchmark, run).length;
  const {match, notices} = pairProblems(list, catalogue, {pairBy, listed: set?.size, ownRun});
  if (ownRun && catalogue.problems.length > 0 && match.every((j) => j < 0)) {
    notices.push(`Its problems are all new to ${benchmark}, and join it. If it is another benchmark, use --benchmark.`);
  }
  const unlisted = set ? list.filter((_, i) => match[i] < 0 || match[i] >= set.size) : [];
  if (set && unlisted.length === list.length) {
    throw new Refusal(
      `None of its problems is in the problem set ${set.file}. Its first is ${describe(list[0])}, and the set's is ${describe(catalogue.problems[0])}.`,
      "Check that the two belong together. If another column holds the ids, name it with --map problem=COLUMN.",
      list[0].where
    );
  }
  if (unlisted.length > 0) notices.push(`The problem set lacks ${unlisted.length} of its problems. They are kept.`);
  const ids = list.map((incoming, i) => {
    if (match[i] < 0) return catalogue.add(incoming, store.platform).id;
    if (catalogue.enrich(catalogue.problems[match[i]], incoming, match[i] < (set?.size ?? 0)))
      store.goldsChanged(benchmark);
    return catalogue.problems[match[i]].id;
  });
  return {ids, notices};
}
