// Brings a study's store into line with the problem sets, dumps and grading rules that study.yaml declares.
import {resolve} from "node:path";
import {gradingKey, type CodeRunner} from "../../src/lib/store/grade.js";
import {isReadableImage} from "../../src/lib/store/images.js";
import {applyProblemSet} from "../../src/lib/store/problem-set.js";
import type {Part} from "../../src/lib/store/store-index.js";
import {regradePart} from "../../src/lib/store/verdicts.js";
import {localFile} from "../dumps/files.js";
import {ifThere} from "../files.js";
import {shownPath, type Notify} from "../notify.js";
import {benchmarkNames, lookUp} from "./config.js";
import {fileStamp, noticesOf, storeReadings} from "./sources.js";
import {readAgain, staleReadings} from "./stale.js";
import type {Study} from "./study.js";

/** Reads only file sizes and times, and small files. */
export async function isInSync(study: Study): Promise<boolean> {
  for (const benchmark of benchmarkNames(study.config)) if (await setIsStale(study, benchmark)) return false;
  return staleParts(study).length === 0 && (await staleReadings(study)).length === 0;
}

/** @param rerun For programs that were run before, if their tests have changed. */
export async function sync(study: Study, notify: Notify, rerun?: CodeRunner): Promise<void> {
  for (const benchmark of benchmarkNames(study.config)) await syncProblemSet(study, benchmark, notify);
  const readings = await readAgain(study, await staleReadings(study), notify);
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
