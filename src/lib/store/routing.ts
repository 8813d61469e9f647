// Decides which run and benchmark a draft belongs to, and checks that a run can be compared with the others.
import {runAtStep} from "../model/lineage.js";
import type {PairBy} from "../model/study.js";
import {Refusal} from "../refusal.js";
import type {Draft} from "./draft.js";
import {groupBy} from "./groups.js";
import {describe, pairProblems} from "./pairing.js";
import type {Owner} from "./sample-file.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";

export const DEFAULT_BENCHMARK = "default";

export interface Wanted {
  run: string;
  benchmark?: string;
  step?: number;
  pairBy?: PairBy;
}

/** A draft, and its file's name in the study. */
export interface Found {
  draft: Draft;
  file: string;
}

/**
 * A draft goes to the benchmark that is wanted; else to the one that its format states; else to the only one of
 * `names`, if the problems match it; else to `default`. Drafts of several steps go to a run each.
 */
export async function chooseTargets<Each extends Found>(
  store: Store,
  all: Each[],
  wanted: Wanted,
  names: string[],
  notify: (notice: string) => void
): Promise<(Each & Owner)[]> {
  const found = pick(pick(all, "benchmark", wanted.benchmark, notify), "step", wanted.step, notify);
  const stepped = distinct(found, "step").length > 1;
  const mixed = groupBy(found, ({file}) => file).filter((own) => distinct(own, "benchmark").length > 1);
  const mixedFiles = new Set(mixed.map(([{file}]) => file));
  const targets: (Each & Owner)[] = [];
  let unstated: string | undefined;
  for (const each of stepped ? found.toSorted((a, b) => (a.draft.step ?? 0) - (b.draft.step ?? 0)) : found) {
    const {draft, file} = each;
    const run = stepped && draft.step !== undefined ? runAtStep(wanted.run, draft.step) : wanted.run;
    // A file that was added before stays where it was put.
    const before = store.sourcesAt(file, run).filter(({part}) => part);
    const stays = before.length === 1 && (before[0].stated ?? undefined) === draft.benchmark && !mixedFiles.has(file);
    let benchmark = wanted.benchmark ?? (stays ? before[0].benchmark : draft.benchmark) ?? unstated;
    if (benchmark === undefined) {
      const joins = names.length === 1 && (await matches(store, draft, names[0], wanted.pairBy));
      benchmark = unstated = joins ? names[0] : DEFAULT_BENCHMARK;
    }
    targets.push({...each, run, benchmark});
  }
  if (unstated !== undefined && names.length > 0 && !names.includes(unstated)) {
    notify(
      `These problems were not seen to be those of ${names.join(" or ")}, so they go into the benchmark ${unstated}. To choose, use --benchmark.`
    );
  }
  return targets;
}

export function distinct<Key extends "benchmark" | "step">(found: Found[], key: Key): Draft[Key][] {
  return [...new Set(found.map(({draft}) => draft[key]))].filter((value) => value !== undefined);
}

/** Where the dumps hold several benchmarks or steps, the flag picks one. Where they hold one, it renames it. */
function pick<Each extends Found>(
  found: Each[],
  key: "benchmark" | "step",
  choice: string | number | undefined,
  notify: (notice: string) => void
): Each[] {
  const values = distinct(found, key);
  if (choice === undefined || values.length <= 1) return found;
  const listed = `${values.slice(0, 8).join(", ")}${values.length > 8 ? "…" : ""}`;
  if (!values.includes(choice)) {
    throw new Refusal(
      `There are several ${key}s here (${listed}), and ${choice} is not one of them.`,
      `Name one of them, or leave out --${key} to add them all. To pool them, use --map ${key}=none.`,
      found[0].draft.file
    );
  }
  notify(`Of the ${key}s ${listed}, only ${choice} is added.`);
  return found.filter(({draft}) => draft[key] === undefined || draft[key] === choice);
}

async function matches(store: Store, draft: Draft, benchmark: string, pairBy?: PairBy): Promise<boolean> {
  const [list, catalogue] = [await draft.problems(), await store.catalogue(benchmark)];
  const {problems} = catalogue;
  try {
    const {match, confirmed} = pairProblems(list, catalogue, {pairBy, listed: store.find(benchmark)?.set?.size});
    const paired = match.filter((j) => j >= 0).length;
    // Most benchmarks count from 0, so bare ids show a match only if they are all the same.
    const needed =
      confirmed || pairBy ? Math.min(list.length, problems.length) / 2 : Math.max(list.length, problems.length);
    return paired > 0 && paired >= needed;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Refuses a file whose run shares no problem with any other run of its benchmark. */
export async function checkCommonProblems(
  store: Store,
  files: (Owner & {file: string})[],
  shownParts: (benchmark: string, run: string) => readonly Part[]
): Promise<void> {
  for (const own of groupBy(files, ({benchmark}) => benchmark)) {
    const [{benchmark}] = own;
    const runs = new Set(store.partsOf(benchmark).map(({run}) => run));
    if (runs.size < 2) continue;
    const problems = new Map<string, Set<string>>();
    const runsWith = new Map<string, number>();
    for (const run of runs) {
      const ids = await store.problemsIn(shownParts(benchmark, run));
      if (ids.size > 0) problems.set(run, ids);
      for (const id of ids) runsWith.set(id, 1 + (runsWith.get(id) ?? 0));
    }
    for (const [run, file] of new Map(own.map(({run, file}) => [run, file]))) {
      const ours = [...(problems.get(run) ?? [])];
      if (ours.length === 0 || problems.size < 2 || ours.some((id) => runsWith.get(id) !== 1)) continue;
      const [[other, [theirs]]] = [...problems].filter(([name]) => name !== run);
      const catalogue = await store.catalogue(benchmark);
      const [first, their] = [ours[0], theirs].map((id) => describe(catalogue.get(id) ?? {id}));
      throw new Refusal(
        `Run ${run} has no problem in common with the other runs on ${benchmark}. Its first is ${first}, and that of ${other} is ${their}.`,
        "If it is another benchmark, name it with --benchmark. If the ids are in another column, name it with --map problem=COLUMN.",
        file
      );
    }
  }
}
