// What `passk add` writes into study.yaml.
import {resolve} from "node:path";
import {isDeepStrictEqual} from "node:util";
import type {Field} from "../../src/lib/dumps/types.js";
import {TEST_SETS, type Kind, type Role} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Draft} from "../../src/lib/store/draft.js";
import {groupBy} from "../../src/lib/store/groups.js";
import type {Found, Wanted} from "../../src/lib/store/routing.js";
import {ownerKey, type Owner} from "../../src/lib/store/sample-file.js";
import {portablePath} from "../files.js";
import {lookUp, type DumpConfig} from "./config.js";
import {readingOf, type Read, type Reading} from "./sources.js";
import type {Study} from "./study.js";

/** The options of `add` that study.yaml records. */
export interface Declared extends Wanted {
  role?: Role;
  parent?: string;
  algorithm?: string;
  trainingSeed?: number;
  kind?: Kind;
  problems?: string;
  answerPattern?: string;
  map?: Partial<Record<Field, string>>;
  scorer?: string;
  keepWhole?: boolean;
  independent?: boolean;
  regrade?: boolean;
}

export type ReadAs = Omit<DumpConfig, "path" | "only">;

/** One draft of a file that the command was given. */
export interface Given extends Found {
  /** The PATH that found it, as study.yaml would name it. */
  pattern: string;
  how: ReadAs;
  path: string;
  stamp: string;
}

/** A path that is added again is read as before, but for the flags that are given. */
export function readOptions({config, store}: Study, options: Declared): (path: string) => ReadAs {
  const {run, map, scorer, pairBy, keepWhole, independent} = options;
  const entries = Object.values(lookUp(config.runs, run)?.dumps ?? {}).flat();
  const places = new Map(entries.map(({path}, place) => [path, place]));
  return (path) => {
    const paths = [path, ...store.sourcesAt(path, run).flatMap(({patterns}) => patterns)];
    const before: DumpConfig | undefined = entries[Math.max(...paths.map((each) => places.get(each) ?? -1))];
    return {
      map: map && Object.keys(map).length > 0 ? map : before?.map,
      scorer: scorer ?? before?.scorer,
      pair_by: pairBy ?? before?.pair_by,
      keep_whole_records: keepWhole || before?.keep_whole_records,
      independent: independent || before?.independent
    };
  };
}

/** Samples of two seeds in one run would be those of a mixture of models, whose pass@k is too high. */
export function checkTrainingSeed({config}: Study, targets: Owner[], {trainingSeed}: Declared): void {
  for (const {run} of targets) {
    const known = lookUp(config.runs, run)?.training_seed;
    if (known === undefined || known === (trainingSeed ?? known)) continue;
    throw new Refusal(
      `Run ${run} is of training seed ${known}, and these samples are of seed ${trainingSeed}.`,
      "Add each seed under a --run name of its own. If the stored seed is wrong, correct it in study.yaml."
    );
  }
}

/** Writes all but the dumps into study.yaml. What was not given stays as it is. */
export function declare({dir, file}: Study, targets: (Found & Owner)[], options: Declared, executes: boolean): void {
  const {role, parent, algorithm, step, kind, problems, answerPattern, pairBy, regrade, scorer} = options;
  const set = (path: string[], values: Record<string, unknown>): void => {
    if (path[1] === "__proto__")
      throw new Refusal("The name __proto__ cannot be used.", "Choose another with --run or --benchmark.");
    if (file.get(path) === undefined) file.set(path, {});
    for (const [key, value] of Object.entries(values)) if (value !== undefined) file.set([...path, key], value);
  };
  for (const own of groupBy(targets, ownerKey)) {
    const [{run, benchmark}] = own;
    set(["benchmarks", benchmark], {
      kind,
      problems: problems && portablePath(dir, resolve(problems)),
      answer_pattern: answerPattern,
      pair_by: problems && pairBy,
      // One choice for the benchmark, so that its runs face the same tests.
      tests: executes ? TEST_SETS.find((set) => set === scorer) : undefined
    });
    const regraded = file.get(["runs", run, "regrade"]) as boolean | string[] | undefined;
    const split = run !== options.run;
    // Harnesses file a finished model under step 0.
    const stated = own.find(({draft}) => split || draft.step)?.draft.step;
    set(["runs", run], {
      role,
      parent,
      step: step ?? file.get(["runs", run, "step"]) ?? stated,
      algorithm: algorithm ?? (split ? options.run : undefined),
      training_seed: options.trainingSeed,
      regrade: regrade && regraded !== true ? [...new Set([...(regraded || []).map(String), benchmark])] : undefined
    });
  }
  file.refresh();
}

/** A folder or a glob is declared as such, so that later seeds are picked up, unless its files go different ways. */
export function readsOf(
  study: Study,
  given: Given[],
  targets: (Given & Owner)[],
  run: string
): (Read & {draft: Draft})[] {
  const targetOf = new Map(targets.map((target) => [target.draft, target]));
  return groupBy(given, ({pattern}) => pattern).flatMap((found) => {
    const ways = groupBy(found, ({draft}) => JSON.stringify([targetOf.has(draft), draft.benchmark, draft.step]));
    const together = ways.length === 1;
    return groupBy(found, ({file}) => file).flatMap((drafts) =>
      drafts.flatMap(({draft, file, pattern, how, path, stamp}) => {
        const target = targetOf.get(draft);
        if (!target) return [];
        const mixed = drafts.length > 1 || (together && pattern !== file);
        const only = {
          run: target.run !== run && draft.dump.columns.run ? run : undefined,
          benchmark: mixed ? draft.benchmark : undefined,
          step: mixed ? draft.step : undefined
        };
        const narrowed = Object.values(only).some((value) => value !== undefined);
        const entry = {path: together ? pattern : file, ...how, only: narrowed ? only : undefined};
        return [{...readingOf(study, target, entry, path, stamp), draft}];
      })
    );
  });
}

/** Returns the keys of the runs and benchmarks whose entries have changed. */
export function declareDumps({config, file}: Study, readings: Reading[]): Set<string> {
  const changed = new Set<string>();
  const written = (entries: DumpConfig[]): unknown[] =>
    (JSON.parse(JSON.stringify(entries)) as DumpConfig[]).map((entry) =>
      Object.keys(entry).length === 1 ? entry.path : entry
    );
  for (const own of groupBy(readings, ownerKey)) {
    const [{run, benchmark}] = own;
    const before = lookUp(config.runs[run].dumps, benchmark) ?? [];
    const entries = new Map([...before, ...own.map(({entry}) => entry)].map((entry) => [entry.path, entry]));
    const after = written([...entries.values()]);
    if (isDeepStrictEqual(after, written(before))) continue;
    file.set(["runs", run, "dumps", benchmark], after);
    changed.add(ownerKey(own[0]));
  }
  file.refresh();
  return changed;
}
