// What `passk add` writes into study.yaml.
import {resolve} from "node:path";
import {TEST_SETS} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Draft} from "../../src/lib/store/draft.js";
import {portablePath} from "../files.js";
import type {AddOptions} from "./add.js";
import {lookUp, type DumpConfig} from "./config.js";
import type {Reading} from "./sources.js";
import type {Study} from "./study.js";
import type {Target} from "./targets.js";

/** One PATH of the command, as study.yaml would name it, and its files. */
export interface Given {
  pattern: string;
  how: Omit<DumpConfig, "path" | "only">;
  files: {path: string; stamp: string; drafts: Draft[]}[];
}

/** A path that is added again is read as before, but for the flags that are given. */
export function readOptions(
  {config, store}: Study,
  path: string,
  {run, map, scorer, pairBy, keepWhole}: AddOptions
): Given["how"] {
  const known = store.index.sources.filter((source) => source.run === run && source.file === path);
  const paths = [path, ...known.flatMap(({patterns}) => patterns)];
  const before = Object.values(lookUp(config.runs, run)?.dumps ?? {})
    .flat()
    .findLast((entry) => paths.includes(entry.path));
  return {
    map: map && Object.keys(map).length > 0 ? map : before?.map,
    scorer: scorer ?? before?.scorer,
    pair_by: pairBy ?? before?.pair_by,
    keep_whole_records: keepWhole || before?.keep_whole_records
  };
}

/** Writes all but the dumps into study.yaml. What was not given stays as it is. */
export function declare(study: Study, {draft, run, benchmark}: Target, options: AddOptions): void {
  const {role, parent, algorithm, step, kind, problems, pairBy, regrade, execute, scorer} = options;
  const set = (path: string[], values: Record<string, unknown>): void => {
    if (path[1] === "__proto__")
      throw new Refusal("The name __proto__ cannot be used.", "Choose another with --run or --benchmark.");
    if (!lookUp<unknown>(study.config[path[0] as "runs" | "benchmarks"], path[1])) study.file.set(path, {});
    for (const [key, value] of Object.entries(values)) if (value !== undefined) study.file.set([...path, key], value);
    study.file.refresh();
  };
  set(["benchmarks", benchmark], {
    kind,
    problems: problems && portablePath(study.dir, resolve(problems)),
    pair_by: problems && pairBy,
    // One choice for the benchmark, so that its runs face the same tests.
    tests: execute && TEST_SETS.find((set) => set === scorer)
  });
  const {regrade: regraded = [], step: known} = lookUp(study.config.runs, run) ?? {};
  const split = run !== options.run;
  set(["runs", run], {
    role,
    parent,
    // Harnesses file a finished model under step 0.
    step: step ?? known ?? (split ? draft.step : draft.step || undefined),
    algorithm: algorithm ?? (split ? options.run : undefined),
    regrade: regrade && regraded !== true ? [...new Set([...(regraded || []), benchmark])] : undefined
  });
}

/** A folder or a glob is declared as such, so that later seeds are picked up, unless its files go different ways. */
export function readingsOf(
  study: Study,
  given: Given[],
  targets: Target[],
  options: AddOptions
): (Reading & {draft: Draft})[] {
  const targetOf = new Map(targets.map((target) => [target.draft, target]));
  return given.flatMap(({pattern, how, files}) => {
    const ways = files.flatMap(({drafts}) =>
      drafts.map((draft) => JSON.stringify([targetOf.has(draft), draft.benchmark, draft.step]))
    );
    const together = new Set(ways).size === 1;
    return files.flatMap(({path, stamp, drafts}) =>
      drafts.flatMap((draft) => {
        const target = targetOf.get(draft);
        if (!target) return [];
        const file = portablePath(study.dir, path);
        const mixed = drafts.length > 1 || (together && pattern !== file);
        const only = {
          run: target.run !== options.run && draft.dump.columns.run ? options.run : undefined,
          benchmark: mixed ? draft.benchmark : undefined,
          step: mixed ? draft.step : undefined
        };
        const narrowed = Object.values(only).some((value) => value !== undefined);
        const entry = {path: together ? pattern : file, ...how, only: narrowed ? only : undefined};
        return [{...target, path, stamp, entry}];
      })
    );
  });
}

export function declareDumps(study: Study, readings: Reading[]): void {
  const owners = new Map(readings.map(({run, benchmark}) => [JSON.stringify([run, benchmark]), {run, benchmark}]));
  for (const {run, benchmark} of owners.values()) {
    const own = readings.filter((reading) => reading.run === run && reading.benchmark === benchmark);
    const before = lookUp(study.config.runs[run].dumps, benchmark) ?? [];
    const entries = new Map([...before, ...own.map(({entry}) => entry)].map((entry) => [entry.path, entry]));
    const plain = JSON.parse(JSON.stringify([...entries.values()])) as DumpConfig[];
    study.file.set(
      ["runs", run, "dumps", benchmark],
      plain.map((entry) => (Object.keys(entry).length === 1 ? entry.path : entry))
    );
  }
  study.file.refresh();
}
