// From dumps straight to a site's files, in memory: for dumps that are dropped into the browser.
import {openDump} from "../../dumps/index.js";
import type {DumpFile, ReadOptions} from "../../dumps/types.js";
import type {Kind, PairBy, Role} from "../../model/study.js";
import {writeSite} from "./write-site.js";
import {admitDraft} from "../../store/admit.js";
import {readDrafts, type Draft} from "../../store/draft.js";
import {runAtStep, withParents} from "../../model/lineage.js";
import {portablePlatform} from "../../store/portable-platform.js";
import {applyProblemSet} from "../../store/problem-set.js";
import {benchmarkFor, checkOverlap, DEFAULT_BENCHMARK} from "../../store/routing.js";
import {memoryStorage} from "../../store/storage.js";
import {emptyIndex} from "../../store/store-index.js";
import {Store} from "../../store/store.js";
import {regradePart, type Judging} from "../../store/verdicts.js";
import {gradingKey} from "../../store/grade.js";

export interface DumpInput {
  file: DumpFile;
  run: string;
  role?: Role;
  parent?: string;
  benchmark?: string;
  kind?: Kind;
  regrade?: boolean;
  pairBy?: PairBy;
  options?: ReadOptions;
}

export interface DumpSiteOptions {
  id: string;
  title: string;
  /** A problem set, for dumps of one benchmark. */
  problems?: DumpFile;
  /** Called with the samples read so far. */
  onProgress?: (samples: number, file: string) => void;
}

export async function siteFromDumps(
  inputs: DumpInput[],
  {id, title, problems, onProgress}: DumpSiteOptions
): Promise<{files: Map<string, Uint8Array>; notices: string[]}> {
  const stored = new Map<string, Uint8Array>();
  const store = new Store(memoryStorage(stored), portablePlatform, emptyIndex(id));
  const notices: string[] = [];
  const note = (file: string, texts: string[]): void => void notices.push(...texts.map((text) => `${file}: ${text}`));

  const read: {input: DumpInput; draft: Draft}[] = [];
  let samples = 0;
  for (const input of inputs) {
    const {file, run, kind, options} = input;
    const dump = await openDump(file, {run, ...options});
    const drafts = await readDrafts(dump, file, store, {
      kind,
      onSamples: (count) => onProgress?.((samples += count), file.name)
    });
    read.push(...drafts.map((draft) => ({input, draft})));
    note(file.name, dump.notices);
  }

  const only = problems && (inputs[0]?.benchmark ?? DEFAULT_BENCHMARK);
  if (problems) note(problems.name, await applyProblemSet(store, only!, problems, {file: problems.name, stamp: ""}));
  const runs = new Map<string, Parameters<typeof withParents>[0][number] & {regrade: boolean}>();
  const judging = (benchmark: string, run: string): Judging => ({
    kind: store.benchmark(benchmark).kind ?? "math",
    settings: {},
    regrade: runs.get(run)!.regrade
  });
  for (const {input, draft} of read) {
    const own = read.filter((other) => other.input.run === input.run);
    const stepped = draft.step !== undefined && new Set(own.map((other) => other.draft.step)).size > 1;
    const run = stepped ? runAtStep(input.run, draft.step!) : input.run;
    const {role, parent, pairBy} = input;
    const regrade = own.some((other) => other.input.regrade);
    runs.set(run, {name: run, role, parent, regrade, ...(stepped && {step: draft.step, algorithm: input.run})});

    const names = store.index.benchmarks.map(({name}) => name);
    const several = new Set(own.map((other) => other.draft.benchmark)).size > 1;
    const benchmark =
      (several ? draft.benchmark : null) ??
      only ??
      input.benchmark ??
      (await benchmarkFor(store, draft, names, pairBy));
    const known = store.benchmark(benchmark);
    known.kind = input.kind ?? known.kind ?? draft.dump.kind ?? null;
    const admission = {benchmark, run, pairBy, judging: judging(benchmark, run), pool: store.partsOf(benchmark, run)};
    const admitted = await admitDraft(store, draft, admission);
    note(draft.file, admitted.known ? ["The run has these samples already, and they count once."] : admitted.notices);
  }

  for (const part of store.index.parts) {
    const now = judging(part.benchmark, part.run);
    if (part.grading !== gradingKey(now)) await regradePart(store, part, now);
  }
  const benchmarks = [];
  for (const {name, kind} of store.index.benchmarks) {
    const shown = [...runs.values()].map(({name: run, regrade}) => ({run, regrade, parts: store.partsOf(name, run)}));
    for (const {run, parts} of shown) {
      await checkOverlap(
        store,
        parts,
        store.partsOf(name).filter((part) => part.run !== run),
        `Run ${run}`
      );
    }
    benchmarks.push({name, kind: kind ?? "math", grading: {}, runs: shown.filter(({parts}) => parts.length > 0)});
  }

  await store.saveProblems();
  const files = new Map<string, Uint8Array>();
  const site = {...memoryStorage(files), adopt: async (name: string) => void files.set(name, stored.get(name)!)};
  const about = {id, title, description: null, bundled: false, simulated: false};
  await writeSite(store, {...about, runs: withParents([...runs.values()]), benchmarks}, site);
  return {files, notices};
}
