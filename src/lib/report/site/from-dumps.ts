// From dumps straight to a site's files, in memory: for dumps that are dropped into the browser.
import type {DumpFile, ReadOptions} from "../../dumps/types.js";
import {withParents} from "../../model/lineage.js";
import type {Kind, PairBy, Role, RunInfo} from "../../model/study.js";
import {readDump} from "../../store/draft.js";
import {outdatedParts, regradePart} from "../../store/grade-part.js";
import {groupBy} from "../../store/groups.js";
import {ingest, noticesOf, type Declarations} from "../../store/ingest.js";
import {portablePlatform} from "../../store/portable-platform.js";
import {applyProblemSet} from "../../store/problem-set.js";
import {chooseTargets, DEFAULT_BENCHMARK, distinct} from "../../store/routing.js";
import {memoryStorage} from "../../store/storage.js";
import {emptyIndex} from "../../store/store-index.js";
import {Store} from "../../store/store.js";
import {writeSite} from "./write-site.js";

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
  const runs = new Map<string, Partial<RunInfo> & {name: string; regrade: boolean}>();
  const study: Declarations = {
    grading: (benchmark, run) => ({
      kind: store.benchmark(benchmark).kind ?? "math",
      settings: {},
      regrade: runs.get(run)?.regrade ?? false
    }),
    shownParts: (benchmark, run) => store.partsOf(benchmark, run),
    exists: () => true
  };

  const only = problems && (inputs[0]?.benchmark ?? DEFAULT_BENCHMARK);
  if (problems && only) {
    const said = await applyProblemSet(store, only, problems, {file: problems.name, stamp: ""});
    notices.push(...said.map((notice) => `${problems.name}: ${notice}`));
  }
  let samples = 0;
  for (const own of groupBy(inputs, ({run, benchmark}) => JSON.stringify([run, benchmark]))) {
    const found = [];
    for (const input of own) {
      const {file, run, kind, options} = input;
      const onSamples = (count: number): void => onProgress?.((samples += count), file.name);
      const drafts = await readDump(store, file, {run, ...options, kind, onSamples});
      found.push(...drafts.map((draft) => ({input, draft, file: file.name})));
    }
    const [{run, pairBy}] = own;
    const benchmark = distinct(found, "benchmark").length > 1 ? undefined : (only ?? own[0].benchmark);
    const names = store.index.benchmarks.map(({name}) => name);
    const targets = await chooseTargets(store, found, {run, benchmark, pairBy}, names, () => {});
    const regrade = inputs.some((input) => input.run === run && input.regrade);
    for (const {input, draft, run: name, benchmark} of targets) {
      const {role, parent, kind} = input;
      runs.set(name, {name, role, parent, regrade, ...(name !== run && {step: draft.step, algorithm: run})});
      if (kind) store.benchmark(benchmark).kind = kind;
    }
    const reads = targets.map((target) => ({...target, pattern: target.file, stamp: "", pairBy: target.input.pairBy}));
    notices.push(...noticesOf(await ingest(store, reads, study), ({file}) => file));
  }
  for (const part of outdatedParts(store.index.parts, study.grading))
    await regradePart(store, part, study.grading(part.benchmark, part.run));

  const benchmarks = store.index.benchmarks.map(({name, kind}) => {
    const all = [...runs.values()].map(({name: run, regrade}) => ({
      run,
      regrade,
      parts: [...store.partsOf(name, run)]
    }));
    return {name, kind: kind ?? "math", grading: {}, runs: all.filter(({parts}) => parts.length > 0)};
  });
  await store.saveProblems();
  const files = new Map<string, Uint8Array>();
  const site = {...memoryStorage(files), adopt: async (name: string) => void files.set(name, stored.get(name)!)};
  const about = {id, title, description: null, bundled: false, simulated: false};
  await writeSite(store, {...about, runs: withParents([...runs.values()]), benchmarks}, site);
  return {files, notices};
}
