// `passk add`: reads dumps, and declares them in study.yaml.
import {existsSync} from "node:fs";
import {rm} from "node:fs/promises";
import {join, resolve} from "node:path";
import type {Field} from "../../src/lib/dumps/types.js";
import type {Kind, Role} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {CodeRunner} from "../../src/lib/store/grade.js";
import {regradePart} from "../../src/lib/store/verdicts.js";
import {download} from "../dumps/download.js";
import {portablePath} from "../files.js";
import {shownPath, toStderr, type Notify} from "../notify.js";
import {suggest} from "../suggest.js";
import {lookUp} from "./config.js";
import {declare, declareDumps, readingsOf, readOptions, type Given} from "./declare.js";
import {
  dumpsAt,
  fileStamp,
  noticesOf,
  readDump,
  sourceOf,
  storeReadings,
  type Read,
  type Reading,
  type Stored
} from "./sources.js";
import {readAgain, staleReadings} from "./stale.js";
import {CACHE, type Study} from "./study.js";
import {syncProblemSet, syncVerdicts} from "./sync.js";
import {chooseTargets, type Wanted} from "./targets.js";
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
  const {step} = lookUp(study.config.runs, options.run) ?? {};
  for (const target of targets) declare(study, target, options);
  study.file.refresh();
  for (const benchmark of benchmarks) await syncProblemSet(study, benchmark, notify);
  const settled = !study.file.changed;

  const readings = readingsOf(study, given, targets, options);
  const declared = study.config.runs;
  declareDumps(study, readings);
  study.execute = options.execute?.(study);
  const all = await storeReadings(study, [...readings, ...(await rewrittenWith(study, readings, notify))]);
  const stored = all.slice(0, readings.length);
  if (
    step !== undefined &&
    step !== (options.step ?? step) &&
    stored.some(({admitted}) => admitted && !admitted.known)
  ) {
    throw new Refusal(
      `Run ${options.run} is of step ${step}, and these samples are of step ${options.step}.`,
      "Add them under another --run name."
    );
  }
  noticesOf(all, shownPath).forEach(notify);
  if (study.execute) await executeStored(study, stored);

  const known = ({status, run, benchmark}: Stored): boolean =>
    status === "copy" ||
    (status === "unchanged" &&
      JSON.stringify(lookUp(declared, run)?.dumps?.[benchmark]) ===
        JSON.stringify(study.config.runs[run].dumps![benchmark]));
  if (settled && !study.execute && !problems && stored.every((each) => known(each) && each.columns.length === 0))
    return {study, stored, changed: false};
  await syncVerdicts(study, notify, study.execute);
  await study.save();
  return {study, stored, changed: true};
}

/** Where a file was rewritten, so may the other runs' be, such as to correct a gold. Their old content must not contradict it. */
async function rewrittenWith(study: Study, readings: Reading[], notify: Notify): Promise<Read[]> {
  const rewritten = (reading: Reading): boolean =>
    sourceOf(study, reading)?.stamp.startsWith(`${reading.stamp} `) === false;
  const benchmarks = readings.filter(rewritten).map(({benchmark}) => benchmark);
  if (benchmarks.length === 0) return [];
  const isOurs = ({run, path}: Reading): boolean => readings.some((ours) => ours.run === run && ours.path === path);
  const stale = (await staleReadings(study)).filter(
    (each) => benchmarks.includes(each.benchmark) && rewritten(each) && !isOurs(each)
  );
  return readAgain(study, stale, notify);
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
    const declared = portablePath(study.dir, resolve(pattern));
    const how = readOptions(study, declared, options);
    for (const path of found.paths) {
      if (seen.has(path) || (found.paths.length > 1 && problems && path === resolve(problems))) continue;
      seen.add(path);
      const onSamples = (count: number): void => onProgress?.((samples += count), path);
      files.push({
        path,
        stamp: await fileStamp(path),
        drafts: await readDump(study, path, run, how, {kind, onSamples})
      });
    }
    given.push({pattern: declared, how, files});
  }
  return given;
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
