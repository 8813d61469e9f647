// Turns drafts and drawn samples into parts.
import type {DumpSample} from "../dumps/types.js";
import type {PairBy, Settings} from "../model/study.js";
import type {Sample} from "../model/sample.js";
import {Refusal} from "../refusal.js";
import {addColumns} from "./add-columns.js";
import {asKind, SampleBatch} from "./batch.js";
import {Catalogue} from "./catalogue.js";
import {problemsOf, type Draft} from "./draft.js";
import type {Ungraded} from "./grade.js";
import {excerpt, pairProblems, type Incoming} from "./pairing.js";
import {checkSettings, checkVerdicts, contentHash, responseKey, takenOver} from "./pooling.js";
import {sampleColumns, writeCounts, type Owner} from "./sample-file.js";
import {randomName} from "./storage.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";
import {gradePart, type Judging} from "./verdicts.js";

export interface Admission extends Owner {
  judging: Judging;
  pairBy?: PairBy;
  /** The run's parts that this one will be pooled with. */
  pool: Part[];
  /** Those of them whose files no longer exist. */
  gone?: Part[];
}

export interface Admitted {
  part: Part;
  /** Whether the store had these samples already, in which case `part` is the one that it had. */
  known: boolean;
  /** The gone parts whose samples these are, under another file's name. The caller drops them. */
  succeeds: Part[];
  /** The own columns that it gave to samples that the store had already. */
  columns: string[];
  notices: string[];
}

/** Pairs a draft's problems with the benchmark's, grades its samples, and adds them to the store. */
export async function admitDraft(store: Store, draft: Draft, admission: Admission): Promise<Admitted> {
  const {judging, pool, gone = []} = admission;
  const {file, dump, batch} = draft;
  const problems = await problemsOf(store.storage, draft);
  const {ids, notices} = await identify(store, problems, admission);
  const arrival = {file, batch, ids};
  const counts = draft.counts.map((count) => ({...count, problem: ids[count.problem]}));
  const part = await newPart(admission, batch, dump.settings, judging);
  part.step = draft.step ?? null;
  part.size += counts.reduce((sum, {n}) => sum + n, 0);
  part.content = await contentHash(store.platform, arrival, counts, dump.settings);

  const siblings = store.siblings(part);
  const twin = siblings.find(({content}) => content === part.content);
  for (const other of pool) checkSettings(twin ?? part, other, file);
  if (twin) {
    await checkVerdicts(store, arrival, twin);
    const columns = await addColumns(store, twin, arrival);
    return {part: twin, known: true, succeeds: gone.filter((other) => other === twin), columns, notices: []};
  }

  const succeeds = await takenOver(store, arrival, pool, gone);
  const [numbers, inherited] = [await store.numbersOf(siblings), await numbersByResponse(store, succeeds)];
  // The lowest free number: later files go on counting, and a rewritten one gets its own back.
  async function* numbered(): AsyncGenerator<Ungraded[]> {
    for await (const samples of batch.parked(ids)) {
      for (const sample of samples) {
        const kept = inherited.size > 0 ? inherited.get(responseKey(sample))?.shift() : undefined;
        sample.sample = kept ?? numbers.takeLowest(sample.problem);
      }
      yield asKind(samples, judging.kind);
    }
  }
  part.counts = await writeCounts(store.storage, part, counts);
  part.problems = await store.keepProblems(problems.map(({where, ...problem}, i) => ({...problem, id: ids[i]})));
  await gradePart(store, part, numbered(), judging, (problem) => problems[ids.indexOf(problem)].where);
  store.addPart(part, numbers);
  return {part, known: false, succeeds, columns: [], notices: [...notices, ...batch.own.notices]};
}

/** For a file that was stored as `part`, and whose own columns may be all that is new. */
export async function refreshColumns(store: Store, draft: Draft, part: Part, pairBy?: PairBy): Promise<string[]> {
  const {file, batch} = draft;
  if (batch.own.list.length === 0) return [];
  const {problems} = await store.catalogue(part.benchmark);
  const listed = store.benchmark(part.benchmark).set?.size;
  // Its golds may have been corrected since, by a problem set.
  const told = await Catalogue.read(store.storage, part.problems);
  const known = problems.map((problem) => told.get(problem.id) ?? problem);
  const {match} = pairProblems(await problemsOf(store.storage, draft), known, {pairBy, listed});
  return addColumns(store, part, {file, batch, ids: match.map((j) => problems[j]?.id)});
}

/** A sample that is taken over keeps the number that it had. */
async function numbersByResponse(store: Store, parts: Part[]): Promise<Map<string, number[]>> {
  const numbers = new Map<string, number[]>();
  for (const {samples} of parts) {
    for await (const {problem, trace, sample} of sampleColumns(store.storage, samples, [
      "problem",
      "trace",
      "sample"
    ])) {
      sample.forEach((number, i) => {
        const key = responseKey({problem: problem[i], trace: trace[i]});
        if (!numbers.get(key)?.push(number)) numbers.set(key, [number]);
      });
    }
  }
  return numbers;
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
  const numbers = await store.numbersOf(store.siblings(drawing));
  const batch = new SampleBatch(store);
  for await (const {problem, sample, ...record} of records) {
    if (!catalogue.get(problem)) throw new Error(`${benchmark} has no problem ${problem}.`);
    if (!numbers.take(problem, sample)) continue;
    Object.assign(batch.add(record, judging.kind), {problem, sample});
    await batch.traces.drain();
  }
  const samples = asKind(batch.held, judging.kind);
  if (samples.length === 0) return [];
  const part = {...(await newPart(drawing, batch, settings, judging)), origin, provenance};
  await gradePart(store, part, [samples], judging, () => `Run ${run} on ${benchmark}`);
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
    size: batch.size,
    problems: null,
    samples: null,
    ...(batch.own.list.length > 0 && {columns: batch.own.list}),
    counts: null,
    traces: await batch.traces.close()
  };
}

/** The benchmark's id for each of the draft's problems. */
async function identify(
  store: Store,
  list: Incoming[],
  {benchmark, run, pairBy}: Admission
): Promise<{ids: string[]; notices: string[]}> {
  const catalogue = await store.catalogue(benchmark);
  const {set} = store.benchmark(benchmark);
  const ownRun = !set && store.partsOf(benchmark).every((part) => part.run === run);
  const {match, notices} = pairProblems(list, catalogue.problems, {pairBy, listed: set?.size, ownRun});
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

export function describe({id, question}: {id?: string; question?: string}): string {
  return [id !== undefined && `id ${excerpt(id)}`, question && excerpt(question)].filter(Boolean).join(", ");
}
