// Brings a study's store into line with the problem sets, dumps and grading rules that study.yaml declares.
import {resolve} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import type {Draft} from "../../src/lib/study/draft.js";
import {gradingKey, type CodeRunner} from "../../src/lib/study/grade.js";
import {isReadableImage} from "../../src/lib/study/images.js";
import {applyProblemSet} from "../../src/lib/study/problem-set.js";
import type {Part} from "../../src/lib/study/store-index.js";
import {regradePart} from "../../src/lib/study/verdicts.js";
import {localFile} from "../dumps/files.js";
import {ifThere} from "../files.js";
import {shownPath, type Notify} from "../notify.js";
import {benchmarkNames, lookUp} from "./config.js";
import {dumpsAt, fileStamp, noticesOf, readDump, sourceOf, stampOf, storeReadings, type Reading} from "./sources.js";
import type {Study} from "./study.js";

/** Reads only file sizes and times, and small files. */
export async function isInSync(study: Study): Promise<boolean> {
  for (const benchmark of benchmarkNames(study.config)) if (await setIsStale(study, benchmark)) return false;
  return staleParts(study).length === 0 && (await staleReadings(study)).length === 0;
}

/** @param rerun For programs that were run before, if their tests have changed. */
export async function sync(study: Study, notify: Notify, rerun?: CodeRunner): Promise<void> {
  for (const benchmark of benchmarkNames(study.config)) await syncProblemSet(study, benchmark, notify);
  const readings = [];
  for (const reading of await staleReadings(study)) {
    const {path, run, benchmark, entry} = reading;
    notify(`Reading ${shownPath(path)} for run ${run}.`);
    const drafts = await readDump(study, path, run, entry, {kind: lookUp(study.config.benchmarks, benchmark)?.kind});
    readings.push({...reading, draft: theOne(drafts, reading)});
  }
  noticesOf(await storeReadings(study, readings), shownPath).forEach(notify);
  await syncVerdicts(study, notify, rerun);
  await study.save();
}

export async function syncProblemSet(study: Study, benchmark: string, notify: Notify): Promise<void> {
  if (!(await setIsStale(study, benchmark))) return;
  const {problems: file, pair_by: pairBy} = lookUp(study.config.benchmarks, benchmark) ?? {};
  if (file === undefined) {
    study.store.benchmark(benchmark).set = null;
    return;
  }
  const path = resolve(study.dir, file);
  const set = await localFile(path);
  const notices = await applyProblemSet(study.store, benchmark, set, {file, stamp: await fileStamp(path)}, pairBy);
  for (const notice of notices) notify(`${shownPath(path)}: ${notice}`);
}

export async function syncVerdicts(study: Study, notify: Notify, rerun?: CodeRunner): Promise<void> {
  const parts = staleParts(study);
  const samples = parts.reduce((sum, {size, samples}) => sum + (samples ? size : 0), 0);
  if (samples > 0) notify(`Grading ${samples} stored samples again, because a gold or a rule has changed.`);
  for (const part of parts) await regradePart(study.store, part, {...study.grading(part.benchmark, part.run), rerun});
}

/** What is declared but has no samples, and what is stored but not declared. */
export async function looseEnds(study: Study): Promise<string[]> {
  const {config, store} = study;
  const shown = new Set(allShown(study));
  const hidden = new Map<string, number>();
  for (const {run, benchmark, size} of store.index.parts.filter((part) => !shown.has(part))) {
    hidden.set(`run ${run} on ${benchmark}`, size + (hidden.get(`run ${run} on ${benchmark}`) ?? 0));
  }
  const notices = [...hidden].map(
    ([owner, size]) =>
      `${size} samples of ${owner} are kept but not shown: study.yaml no longer declares their dump or their settings.`
  );
  for (const [run, {dumps = {}}] of Object.entries(config.runs)) {
    for (const {path} of Object.values(dumps).flat()) {
      const read = store.index.sources.some((source) => source.run === run && source.patterns.includes(path));
      if (!read)
        notices.push(`Run ${run} declares ${path}, which has given no samples. Paths are relative to study.yaml.`);
    }
  }
  return notices;
}

function allShown(study: Study): Part[] {
  return study.view().benchmarks.flatMap(({runs}) => runs.flatMap(({parts}) => parts));
}

function staleParts(study: Study): Part[] {
  return allShown(study).filter((part) => part.grading !== gradingKey(study.grading(part.benchmark, part.run)));
}

async function setIsStale({dir, config, store}: Study, benchmark: string): Promise<boolean> {
  const [file, set] = [lookUp(config.benchmarks, benchmark)?.problems, store.find(benchmark)?.set];
  if (file !== set?.file) return true;
  if (!set) return false;
  const path = resolve(dir, set.file);
  const stamp = await ifThere(fileStamp(path));
  // Like a dump, a problem set that has gone leaves its content behind.
  if (stamp === null) return false;
  if (stamp !== set.stamp) return true;
  const found = await localFile(path);
  for (const image of set.missingImages) if (await isReadableImage(image, found)) return true;
  return false;
}

async function staleReadings(study: Study): Promise<Reading[]> {
  const stale: Reading[] = [];
  const stamps = new Map<string, string>();
  for (const [run, {dumps = {}}] of Object.entries(study.config.runs)) {
    for (const [benchmark, entries] of Object.entries(dumps)) {
      // Where two entries match one file, the later says how it is read.
      const readings = new Map<string, Reading>();
      for (const entry of entries) {
        for (const path of (await dumpsAt(study, entry.path, study.dir)).paths) {
          if (!stamps.has(path)) stamps.set(path, await fileStamp(path));
          readings.set(path, {run, benchmark, entry, path, stamp: stamps.get(path)!});
        }
      }
      for (const reading of readings.values()) {
        const source = sourceOf(study, reading);
        if (source?.stamp !== stampOf(reading) || !source.patterns.includes(reading.entry.path)) stale.push(reading);
      }
    }
  }
  return stale;
}

/** Of a file with several benchmarks, an entry takes the one that it is declared under. */
function theOne(drafts: Draft[], {benchmark, path}: Reading): Draft | null {
  const named = drafts.filter((draft) => draft.benchmark === benchmark);
  const [first, second] = named.length > 0 ? named : drafts;
  if (!second) return first ?? null;
  const key = first.benchmark === second.benchmark ? "step" : "benchmark";
  throw new Refusal(
    `It holds more than one ${key}, such as ${first[key]} and ${second[key]}, and those are never pooled.`,
    `Say which in study.yaml, as {path: …, only: {${key}: ${first[key]}}}, or let passk add declare them all.`,
    path
  );
}
