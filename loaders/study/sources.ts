// The dump files behind a study: finding them, telling whether they have changed, and reading those that have.
import {readFileSync, statSync} from "node:fs";
import {join, resolve, sep} from "node:path";
import {benchmarkName} from "../../src/lib/dumps/benchmarks.js";
import {CutOff} from "../../src/lib/dumps/errors.js";
import {Refusal} from "../../src/lib/refusal.js";
import {readDump, type Draft, type DraftOptions} from "../../src/lib/store/draft.js";
import {groupBy} from "../../src/lib/store/groups.js";
import type {DumpRead} from "../../src/lib/store/ingest.js";
import type {Owner} from "../../src/lib/store/sample-file.js";
import {findDumps, localFile} from "../dumps/files.js";
import {portablePath} from "../files.js";
import {shownPath, type Notify} from "../notify.js";
import {sha256} from "../sha256.js";
import {benchmarkNames, lookUp, type DumpConfig} from "./config.js";
import type {Study} from "./study.js";

/** A small file is known by its content, so that a copy of a study, with new file times, has nothing to do. */
const HASHED_BYTES = 2 ** 20;
const OWN_FOLDERS = ["store", "labels", "sampling", "measures"];

/** One file, as one run's entry in study.yaml reads it. */
export interface Reading extends Omit<DumpRead, "draft"> {
  entry: DumpConfig;
  path: string;
}

export type Read = Reading & DumpRead;

export function fileStamp(path: string): string {
  const status = statSync(path);
  if (status.size > HASHED_BYTES || !status.isFile()) return `${status.size}@${status.mtimeMs}`;
  return sha256(readFileSync(path)).slice(0, 32);
}

/** @param stamp The file's own, from before it was read. */
export function readingOf(
  {dir}: Study,
  {run, benchmark}: Owner,
  entry: DumpConfig,
  path: string,
  stamp: string
): Reading {
  const {map = {}, only = {}, scorer, pair_by: pairBy, keep_whole_records: keepWhole, independent} = entry;
  const options = [Object.entries(map).sort(), only.run, only.benchmark, only.step, scorer, pairBy, keepWhole];
  const both = `${stamp} ${sha256(JSON.stringify(options)).slice(0, 8)}`;
  return {
    run,
    benchmark,
    entry,
    path,
    file: portablePath(dir, path),
    pattern: entry.path,
    stamp: both,
    pairBy,
    independent
  };
}

/** A folder may hold the study itself, or its problem sets, and those are not dumps. */
export async function dumpsAt(
  study: Study,
  pattern: string,
  cwd: string
): Promise<{paths: string[]; skipped: string[]}> {
  const {paths, skipped} = await findDumps(pattern, cwd);
  if (paths[0] === resolve(cwd, pattern)) return {paths, skipped};
  const sets = Object.values(study.config.benchmarks).map(({problems}) => problems && resolve(study.dir, problems));
  const own = (path: string): boolean =>
    sets.includes(path) || OWN_FOLDERS.some((folder) => path.startsWith(join(study.dir, folder, sep)));
  return {paths: paths.filter((path) => !own(path)), skipped: skipped.filter((path) => !own(path))};
}

export async function readFileAt(
  {store, dir}: Study,
  path: string,
  run: string,
  {map, scorer, keep_whole_records: keepWhole, only}: Omit<DumpConfig, "path">,
  options: Omit<DraftOptions, "only">
): Promise<Draft[]> {
  const how = {map, scorer, keepWhole, only, run: only?.run ?? run, study: shownPath(dir)};
  return readDump(store, await localFile(path), {...options, ...how});
}

/** Every file that study.yaml declares and that is there. */
export async function declaredReadings(study: Study): Promise<Reading[]> {
  const declared: Reading[] = [];
  const stamps = new Map<string, string>();
  for (const [run, {dumps = {}}] of Object.entries(study.config.runs)) {
    for (const [benchmark, entries] of Object.entries(dumps)) {
      // Where two entries match one file, the later says how it is read.
      const readings = new Map<string, Reading>();
      for (const entry of entries) {
        for (const path of (await dumpsAt(study, entry.path, study.dir)).paths) {
          const stamp = stamps.get(path) ?? fileStamp(path);
          stamps.set(path, stamp);
          readings.set(path, readingOf(study, {run, benchmark}, entry, path, stamp));
        }
      }
      for (const reading of readings.values()) declared.push(reading);
    }
  }
  return declared;
}

/** The declared dumps that are new, or have changed since they were stored, or whose stored samples are damaged. */
export async function staleReadings(study: Study): Promise<Reading[]> {
  const isDamaged = damageTest(study);
  return (await declaredReadings(study)).filter((reading) => {
    const source = study.store.sourceOf(reading);
    return source?.stamp !== reading.stamp || !source.patterns.includes(reading.pattern) || isDamaged(reading);
  });
}

/** Tells whether what the store has of a file is damaged. */
export function damageTest({store}: Study): (reading: Reading) => boolean {
  const ids = new Set<unknown>(store.index.parts.filter((part) => store.isDamaged(part)).map(({id}) => id));
  return (reading) => ids.has(store.sourceOf(reading)?.part);
}

/** A file that a job is still writing is left for later, if the run has anything else to show. */
export async function readAgain(study: Study, stale: Reading[], notify: Notify): Promise<Read[]> {
  const read: Read[] = [];
  for (const reading of stale) {
    const {path, run, benchmark, entry} = reading;
    notify(`Reading ${shownPath(path)} for run ${run}.`);
    try {
      const drafts = await readFileAt(study, path, run, entry, {
        kind: lookUp(study.config.benchmarks, benchmark)?.kind
      });
      read.push({...reading, draft: theOne(drafts, reading)});
    } catch (error) {
      if (!(error instanceof Refusal) || !(error instanceof CutOff || statSync(path).size === 0)) throw error;
      const fix = "If it will never be finished, give its entry in study.yaml keep_whole_records: true, or delete it.";
      const alone = study.shownParts(benchmark, run).length === 0 && resolve(study.dir, entry.path) === path;
      if (alone) throw new Refusal(error.problem, fix, error.where);
      notify(`${error.where}: ${error.problem} It is not read for now. ${fix}`);
    }
  }
  return groupBy(read, ({entry}) => entry).flatMap((files) => withoutOtherBenchmarks(study, files));
}

/** An entry may rename the benchmark that its files name, but it never pools two. */
function withoutOtherBenchmarks(study: Study, files: Read[]): Read[] {
  const [{entry, path}] = files;
  const benchmark = benchmarkName(files[0].benchmark);
  if (entry.only?.benchmark || resolve(study.dir, entry.path) === path) return files;
  const reread = new Set(files.map(({file}) => file));
  const kept = study.store
    .sourcesOf(files[0])
    .filter(({file, patterns}) => patterns.includes(entry.path) && !reread.has(file));
  const names = new Set([
    ...files.map(({draft}) => draft?.benchmark),
    ...kept.map(({stated}) => stated && benchmarkName(stated))
  ]);
  const declared = benchmarkNames(study.config).map(benchmarkName);
  return files.map((read) => {
    const stated = read.draft?.benchmark;
    if (stated === undefined || stated === benchmark) return read;
    if (names.has(benchmark) || declared.includes(stated)) return {...read, draft: null};
    const other = [...names].find((name) => name != null && name !== stated);
    if (other) throw notPooled("benchmark", stated, other, entry.path);
    return read;
  });
}

/** Of a file with several benchmarks, an entry takes the one that it is declared under. */
function theOne(drafts: Draft[], {benchmark, path}: Reading): Draft | null {
  const named = drafts.filter((draft) => draft.benchmark === benchmarkName(benchmark));
  const [first, second] = named.length > 0 ? named : drafts;
  if (!second) return first ?? null;
  const key = first.benchmark === second.benchmark ? "step" : "benchmark";
  throw notPooled(key, first[key], second[key], path);
}

function notPooled(key: string, one: unknown, another: unknown, where: string): Refusal {
  return new Refusal(
    `It holds more than one ${key}, such as ${one} and ${another}, and those are never pooled.`,
    `Say which in study.yaml, as {path: …, only: {${key}: ${one}}}, or let passk add declare them all.`,
    where
  );
}
