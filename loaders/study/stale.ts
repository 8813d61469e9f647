// The declared dumps that are new or have changed since they were stored.
import {stat} from "node:fs/promises";
import {resolve} from "node:path";
import {CutOff} from "../../src/lib/dumps/errors.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Draft} from "../../src/lib/store/draft.js";
import {shownPath, type Notify} from "../notify.js";
import {benchmarkNames, lookUp} from "./config.js";
import {dumpsAt, fileStamp, readDump, sourceOf, stampOf, type Read, type Reading} from "./sources.js";
import type {Study} from "./study.js";

export async function staleReadings(study: Study): Promise<Reading[]> {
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

/** A file that a job is still writing is left for later, if the run has anything else to show. */
export async function readAgain(study: Study, stale: Reading[], notify: Notify): Promise<Read[]> {
  const read: Read[] = [];
  for (const reading of stale) {
    const {path, run, benchmark, entry} = reading;
    notify(`Reading ${shownPath(path)} for run ${run}.`);
    try {
      const drafts = await readDump(study, path, run, entry, {kind: lookUp(study.config.benchmarks, benchmark)?.kind});
      read.push({...reading, draft: theOne(drafts, reading)});
    } catch (error) {
      if (!(error instanceof Refusal) || !(error instanceof CutOff || (await stat(path)).size === 0)) throw error;
      const fix = "If it will never be finished, give its entry in study.yaml keep_whole_records: true, or delete it.";
      const alone = study.shownParts(benchmark, run).length === 0 && resolve(study.dir, entry.path) === path;
      if (alone) throw new Refusal(error.problem, fix, error.where);
      notify(`${error.where}: ${error.problem} It is not read for now. ${fix}`);
    }
  }
  return read.map((each) => (isOfItsBenchmark(study, each, read) ? each : {...each, draft: null}));
}

/** An entry may rename the benchmark that its files name, but it never pools two. */
function isOfItsBenchmark(study: Study, {run, benchmark, entry, path, draft}: Read, all: Read[]): boolean {
  const stated = draft?.benchmark;
  if (stated === undefined || stated === benchmark || entry.only?.benchmark || resolve(study.dir, entry.path) === path)
    return true;
  const sources = study.store.index.sources.filter((each) => each.run === run && each.patterns.includes(entry.path));
  const others = [
    ...all.filter((each) => each.entry === entry).map((each) => each.draft?.benchmark),
    ...sources
      .filter((each) => each.benchmark === benchmark && resolve(study.dir, each.file) !== path)
      .map((each) => each.stated)
  ].filter((name) => name != null && name !== stated);
  if (others.includes(benchmark) || benchmarkNames(study.config).includes(stated)) return false;
  if (others.length > 0) throw notPooled("benchmark", stated, others[0], entry.path);
  return true;
}

/** Of a file with several benchmarks, an entry takes the one that it is declared under. */
function theOne(drafts: Draft[], {benchmark, path}: Reading): Draft | null {
  const named = drafts.filter((draft) => draft.benchmark === benchmark);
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
