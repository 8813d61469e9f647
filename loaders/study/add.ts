// `passk add`: reads dumps, and declares them in study.yaml.
import {existsSync} from "node:fs";
import {rm} from "node:fs/promises";
import {join, resolve} from "node:path";
import type {Field} from "../../src/lib/dumps/types.js";
import {TEST_SETS, type Kind, type Role} from "../../src/lib/model.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Draft} from "../../src/lib/study/draft.js";
import type {CodeRunner} from "../../src/lib/study/grade.js";
import {regradePart} from "../../src/lib/study/verdicts.js";
import {download} from "../dumps/download.js";
import {portablePath} from "../files.js";
import {shownPath, toStderr, type Notify} from "../notify.js";
import {suggest} from "../suggest.js";
import {lookUp, type DumpConfig} from "./config.js";
import {dumpsAt, fileStamp, noticesOf, readDump, storeReadings, type Reading, type Stored} from "./sources.js";
import {CACHE, type Study} from "./study.js";
import {syncProblemSet, syncVerdicts} from "./sync.js";
import {chooseTargets, type Target, type Wanted} from "./targets.js";
import {withStudy} from "./writing.js";

export interface AddOptions extends Wanted {
  role?: Role;
  parent?: string;
  algorithm?: string;
  kind?: Kind;
  problems?: string;
  map?: Partial<Record<Field, string>>;
  scorer?: string;
  keepWhole?: boolean;
  regrade?: boolean;
  /** Makes what runs the programs of a code benchmark. Without it no code is run. */
  execute?: (study: Study) => CodeRunner;
  notify?: Notify;
  /** Called with the samples read so far. */
  onProgress?: (samples: number, path: string) => void;
}

export interface Added {
  study: Study;
  stored: Stored[];
  changed: boolean;
}

/** One PATH of the command, as study.yaml would name it, and its files. */
interface Given {
  pattern: string;
  files: {path: string; stamp: string; drafts: Draft[]}[];
}

/** All or nothing: after a refusal or a kill the study is as it was. */
export function addDumps(dir: string, paths: string[], options: AddOptions): Promise<Added> {
  return withStudy(
    dir,
    "writing",
    async (study) => {
      const downloads = join(study.dir, CACHE, "downloads");
      const hadDownloads = existsSync(downloads);
      const local = (path: string): Promise<string> | string =>
        /^https?:\/\//.test(path) ? download(path, downloads) : path;
      try {
        const places = [];
        for (const path of paths) places.push(await local(path));
        return await add(study, places, {...options, problems: options.problems && (await local(options.problems))});
      } catch (error) {
        if (!hadDownloads) await rm(downloads, {recursive: true, force: true});
        throw error;
      }
    },
    {create: true}
  );
}

async function add(study: Study, paths: string[], options: AddOptions): Promise<Added> {
  const {notify = toStderr, problems} = options;
  checkRun(study, options);
  const given = await readAll(study, paths, options);
  const targets = await chooseTargets(
    study,
    given.flatMap(({files}) => files.flatMap(({drafts}) => drafts)),
    options,
    notify
  );
  const benchmarks = [...new Set(targets.map(({benchmark}) => benchmark))];
  if (problems && benchmarks.length > 1) {
    throw new Refusal(
      `These dumps hold several benchmarks (${benchmarks.join(", ")}), and --problems is for one.`,
      "Pick one with --benchmark."
    );
  }
  for (const target of targets) declare(study, target, options);
  study.file.refresh();
  for (const benchmark of benchmarks) await syncProblemSet(study, benchmark, notify);
  const settled = !study.file.changed;

  const readings = readingsOf(study, given, targets, options);
  const declared = study.config.runs;
  declareDumps(study, readings);
  study.execute = options.execute?.(study);
  const stored = await storeReadings(study, readings);
  noticesOf(stored, shownPath).forEach(notify);
  if (study.execute) await executeStored(study, stored);

  const known = ({status, run, benchmark}: Stored): boolean =>
    status === "copy" ||
    (status === "unchanged" &&
      JSON.stringify(lookUp(declared, run)?.dumps?.[benchmark]) ===
        JSON.stringify(study.config.runs[run].dumps![benchmark]));
  if (settled && !study.execute && !problems && stored.every(known)) return {study, stored, changed: false};
  await syncVerdicts(study, notify, study.execute);
  await study.save();
  return {study, stored, changed: true};
}

function checkRun({config: {runs}}: Study, {run, parent}: AddOptions): void {
  if (lookUp(runs, run)?.sample) {
    throw new Refusal(
      `Run ${run} is sampled from a server, so dumps cannot be pooled with it.`,
      "Add them under another --run name."
    );
  }
  const others = Object.keys(runs).filter((name) => name !== run);
  if (parent !== undefined && !others.includes(parent)) {
    throw new Refusal(
      `The parent, ${parent}, is not another run of this study.`,
      `${suggest(parent, others)} A parent is added first.`
    );
  }
}

async function readAll(study: Study, paths: string[], options: AddOptions): Promise<Given[]> {
  const {run, kind, problems, onProgress, notify = toStderr} = options;
  const given: Given[] = [];
  const seen = new Set<string>();
  let samples = 0;
  for (const pattern of paths) {
    const found = await dumpsAt(study, pattern, process.cwd());
    const [skipped, ...more] = found.skipped.map(shownPath);
    if (found.paths.length === 0) {
      const why = skipped
        ? `It holds only side files, such as ${skipped}.`
        : "There is no such file, or it holds no dumps.";
      throw new Refusal(why, "Give a dump, a folder of dumps, or a glob in quotes.", pattern);
    }
    if (skipped) notify(`Skipped ${skipped}${more.length ? ` and ${more.length} more` : ""}: not a dump.`);
    const files: Given["files"] = [];
    for (const path of found.paths) {
      if (seen.has(path) || (found.paths.length > 1 && problems && path === resolve(problems))) continue;
      seen.add(path);
      const onSamples = (count: number): void => onProgress?.((samples += count), path);
      files.push({
        path,
        stamp: await fileStamp(path),
        drafts: await readDump(study, path, run, readOptions(options), {kind, onSamples})
      });
    }
    given.push({pattern: portablePath(study.dir, resolve(pattern)), files});
  }
  return given;
}

function readOptions({map, scorer, pairBy, keepWhole}: AddOptions): Omit<DumpConfig, "path"> {
  return {
    map: map && Object.keys(map).length > 0 ? map : undefined,
    scorer,
    pair_by: pairBy,
    keep_whole_records: keepWhole || undefined
  };
}

/** Writes all but the dumps into study.yaml. What was not given stays as it is. */
function declare(study: Study, {draft, run, benchmark}: Target, options: AddOptions): void {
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
function readingsOf(
  study: Study,
  given: Given[],
  targets: Target[],
  options: AddOptions
): (Reading & {draft: Draft})[] {
  const targetOf = new Map(targets.map((target) => [target.draft, target]));
  return given.flatMap(({pattern, files}) => {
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
        const entry = {path: together ? pattern : file, ...readOptions(options), only: narrowed ? only : undefined};
        return [{...target, path, stamp, entry}];
      })
    );
  });
}

function declareDumps(study: Study, readings: Reading[]): void {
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

/** Runs the programs of the files that the study had already. */
async function executeStored(study: Study, stored: Stored[]): Promise<void> {
  const fresh = new Set(stored.filter(({admitted}) => admitted && !admitted.known).map(({admitted}) => admitted!.part));
  const code = stored.filter(({benchmark}) => study.kind(benchmark) === "code");
  for (const part of new Set(code.flatMap(({benchmark, run}) => study.shownParts(benchmark, run)))) {
    if (!fresh.has(part))
      await regradePart(study.store, part, {...study.grading(part.benchmark, part.run), execute: study.execute});
  }
}
