// `passk add`: reads dumps, and declares them in study.yaml.
import {existsSync} from "node:fs";
import {rm} from "node:fs/promises";
import {join, resolve} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import {unlikeFiles} from "../../src/lib/report/site/unlike-files.js";
import {unlikeWarning} from "../../src/lib/report/warnings.js";
import type {Draft} from "../../src/lib/store/draft.js";
import {regradePart} from "../../src/lib/store/grade-part.js";
import type {CodeRunner} from "../../src/lib/store/grade.js";
import {groupBy} from "../../src/lib/store/groups.js";
import {ingest, noticesOf, type Outcome} from "../../src/lib/store/ingest.js";
import {ownStamp} from "../../src/lib/store/moved.js";
import {chooseTargets} from "../../src/lib/store/routing.js";
import {ownerKey} from "../../src/lib/store/sample-file.js";
import {download} from "../dumps/download.js";
import {portablePath} from "../files.js";
import {shownPath, toStderr, type Notify} from "../notify.js";
import {suggest} from "../suggest.js";
import {benchmarkNames, lookUp} from "./config.js";
import {checkTrainingSeed, declare, declareDumps, readOptions, readsOf, type Declared, type Given} from "./declare.js";
import {finishMending, startMending} from "./mend.js";
import {syncProblemSet} from "./problem-sets.js";
import {
  damageTest,
  dumpsAt,
  fileStamp,
  readAgain,
  readFileAt,
  staleReadings,
  type Read,
  type Reading
} from "./sources.js";
import {CACHE, type Study} from "./study.js";
import {syncVerdicts} from "./sync.js";
import {withStudy} from "./writing.js";

export interface AddOptions extends Declared {
  /** Makes what runs the programs of a code benchmark. Without it no code is run. */
  execute?: (study: Study) => CodeRunner;
  notify?: Notify;
  /** Called with the samples read so far. */
  onProgress?: (samples: number, path: string) => void;
}

export type Stored = Read & Outcome & {draft: Draft};

export interface Added {
  study: Study;
  stored: Stored[];
  changed: boolean;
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
    {create: true, damage: "mend"}
  );
}

async function add(study: Study, paths: string[], options: AddOptions): Promise<Added> {
  const {notify = toStderr, problems} = options;
  checkRun(study, options);
  await startMending(study, notify);
  const given = await readAll(study, paths, options);
  const targets = await chooseTargets(study.store, given, options, benchmarkNames(study.config), notify);
  const benchmarks = [...new Set(targets.map(({benchmark}) => benchmark))];
  if (problems && benchmarks.length > 1) {
    throw new Refusal(
      `These dumps hold several benchmarks (${benchmarks.join(", ")}), and --problems is for one.`,
      "Pick one with --benchmark."
    );
  }
  const {step} = lookUp(study.config.runs, options.run) ?? {};
  checkTrainingSeed(study, targets, options);
  declare(study, targets, options, Boolean(options.execute));
  for (const benchmark of benchmarks) await syncProblemSet(study, benchmark, notify);
  const isMending = study.store.damaged.size > 0;
  const settled = !study.file.changed;

  const reads = readsOf(study, given, targets, options.run);
  const redeclared = declareDumps(study, reads);
  study.execute = options.execute?.(study);
  const all = await ingest(study.store, [...reads, ...(await readWith(study, reads, notify))], study);
  const stored = reads.map(({draft}, i) => ({...all[i], draft}));
  if (step !== undefined && step !== (options.step ?? step) && stored.some(({written}) => written)) {
    throw new Refusal(
      `Run ${options.run} is of step ${step}, and these samples are of step ${options.step}.`,
      "Add them under another --run name."
    );
  }
  await finishMending(study, notify);
  for (const notice of noticesOf(all, ({path}) => shownPath(path))) notify(notice);
  if (study.execute) await executeStored(study, stored);

  const known = (each: Stored): boolean =>
    each.columns.length === 0 &&
    (each.status === "copy" || (each.status === "unchanged" && !redeclared.has(ownerKey(each))));
  const changed = !settled || isMending || Boolean(study.execute || problems) || !stored.every(known);
  if (changed) await syncVerdicts(study, notify, study.execute).then(() => study.save());
  await warnOfPools(study, stored, notify);
  return {study, stored, changed};
}

async function warnOfPools(study: Study, stored: Stored[], notify: Notify): Promise<void> {
  for (const [{run, benchmark}] of groupBy(stored, ownerKey)) {
    const unlike = await unlikeFiles(study.store.storage, study.shownParts(benchmark, run));
    if (unlike)
      notify(`On ${benchmark}: ${unlikeWarning(run, unlike)} Use passk remove, then add with --training-seed.`);
  }
}

/**
 * The other dumps that must be read along with these. Those whose stored samples are damaged; and where a file was
 * rewritten, such as to correct a gold, the other runs' that were too, since their old content may contradict it.
 */
async function readWith(study: Study, ours: Reading[], notify: Notify): Promise<Read[]> {
  const {store} = study;
  const isRewritten = (reading: Reading): boolean => ownStamp(store.sourceOf(reading) ?? reading) !== ownStamp(reading);
  const benchmarks = new Set(ours.filter(isRewritten).map(({benchmark}) => benchmark));
  if (benchmarks.size === 0 && store.damaged.size === 0) return [];
  const keyOf = (reading: Reading): string => JSON.stringify([reading.run, reading.benchmark, reading.file]);
  const [keys, isDamaged] = [new Set(ours.map(keyOf)), damageTest(study)];
  const others = (await staleReadings(study)).filter((each) => !keys.has(keyOf(each)));
  const wanted = others.filter((each) => isDamaged(each) || (benchmarks.has(each.benchmark) && isRewritten(each)));
  return readAgain(study, wanted, notify);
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
  const howToRead = readOptions(study, options);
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
    const declared = portablePath(study.dir, resolve(pattern));
    const how = howToRead(declared);
    for (const path of found.paths) {
      if (seen.has(path) || (found.paths.length > 1 && problems && path === resolve(problems))) continue;
      seen.add(path);
      const onSamples = (count: number): void => onProgress?.((samples += count), path);
      const [file, stamp] = [portablePath(study.dir, path), fileStamp(path)];
      for (const draft of await readFileAt(study, path, run, how, {kind, onSamples}))
        given.push({draft, file, pattern: declared, how, path, stamp});
    }
  }
  return given;
}

/** Runs the programs of the files that the study had already. */
async function executeStored(study: Study, stored: Stored[]): Promise<void> {
  const fresh = new Set(stored.map(({written}) => written));
  for (const [{benchmark, run}] of groupBy(stored, ownerKey)) {
    if (study.kind(benchmark) !== "code") continue;
    for (const part of study.shownParts(benchmark, run).filter((part) => !fresh.has(part)))
      await regradePart(study.store, part, {...study.grading(benchmark, run), execute: study.execute});
  }
}
