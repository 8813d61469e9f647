// Brings a study's store into line with the problem sets, dumps and grading rules that study.yaml declares.
import {outdatedParts, regradePart} from "../../src/lib/store/grade-part.js";
import type {CodeRunner} from "../../src/lib/store/grade.js";
import {groupBy} from "../../src/lib/store/groups.js";
import {ingest, noticesOf} from "../../src/lib/store/ingest.js";
import {ownerKey} from "../../src/lib/store/sample-file.js";
import {totalSize, type Part} from "../../src/lib/store/store-index.js";
import {shownPath, type Notify} from "../notify.js";
import {benchmarkNames} from "./config.js";
import {imageNotices} from "./images.js";
import {finishMending, startMending} from "./mend.js";
import {setIsStale, syncProblemSet} from "./problem-sets.js";
import {readAgain, staleReadings} from "./sources.js";
import type {Study} from "./study.js";

/** Reads only file sizes and times, and small files. */
export async function isInSync(study: Study): Promise<boolean> {
  for (const benchmark of benchmarkNames(study.config)) if (await setIsStale(study, benchmark)) return false;
  if (study.allShown().some(({unchecked}) => unchecked)) return false;
  return staleParts(study).length === 0 && (await staleReadings(study)).length === 0;
}

/** @param rerun For programs that were run before, if their tests have changed. */
export async function sync(study: Study, notify: Notify, rerun?: CodeRunner): Promise<void> {
  await startMending(study, notify);
  await syncDumps(study, notify);
  await finishMending(study, notify);
  await syncVerdicts(study, notify, rerun);
  await study.save();
}

export async function syncDumps(study: Study, notify: Notify): Promise<void> {
  for (const benchmark of benchmarkNames(study.config)) await syncProblemSet(study, benchmark, notify);
  const reads = await readAgain(study, await staleReadings(study), notify);
  for (const notice of noticesOf(await ingest(study.store, reads, study), ({path}) => shownPath(path))) notify(notice);
}

export async function syncVerdicts(study: Study, notify: Notify, rerun?: CodeRunner): Promise<void> {
  const parts = staleParts(study);
  const samples = totalSize(parts.filter(({samples}) => samples));
  if (samples > 0) notify(`Grading ${samples} stored samples again, because a gold or a rule has changed.`);
  for (const part of parts) await regradePart(study.store, part, {...study.grading(part.benchmark, part.run), rerun});
}

/** What is declared but has no samples, what is stored but not shown, and damaged images. */
export async function looseEnds(study: Study): Promise<string[]> {
  const {config, store} = study;
  const aside = new Set(store.index.setAside);
  const notices = groupBy(study.hiddenParts(), (part) => `${aside.has(part)} ${ownerKey(part)}`).map((parts) => {
    const [{run, benchmark}] = parts;
    const why = aside.has(parts[0])
      ? "their dump was overwritten or replaced"
      : "study.yaml no longer declares their dump or their settings";
    const size = totalSize(parts);
    return `${size} samples of run ${run} on ${benchmark} are kept but not shown: ${why}. passk recover writes them out, and passk remove --hidden deletes them.`;
  });
  const read = new Set(
    store.index.sources.flatMap(({run, patterns}) => patterns.map((path) => JSON.stringify([run, path])))
  );
  for (const [run, {dumps = {}}] of Object.entries(config.runs)) {
    for (const {path} of Object.values(dumps).flat()) {
      if (!read.has(JSON.stringify([run, path])))
        notices.push(`Run ${run} declares ${path}, which has given no samples. Paths are relative to study.yaml.`);
    }
  }
  return [...notices, ...(await imageNotices(study))];
}

function staleParts(study: Study): Part[] {
  return outdatedParts(study.allShown(), (benchmark, run) => study.grading(benchmark, run));
}
