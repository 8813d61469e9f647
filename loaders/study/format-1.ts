// Files of format 1 do not describe their parts, so without the index those are worked out from the rows.
import {readdir} from "node:fs/promises";
import {existsSync, statSync} from "node:fs";
import {join, resolve} from "node:path";
import {contentHash, hasDistinctiveText} from "../../src/lib/store/content-hash.js";
import {gradingKey} from "../../src/lib/store/grade.js";
import {append} from "../../src/lib/store/groups.js";
import {readCounts, readSamples, storedRows, type Owner} from "../../src/lib/store/sample-file.js";
import {randomName} from "../../src/lib/store/storage.js";
import {emptyPart, recoveredContent, type Part, type TraceFile} from "../../src/lib/store/store-index.js";
import {readTraces} from "../../src/lib/store/trace-file.js";
import {ifThere} from "../files.js";
import {sha256} from "../sha256.js";
import {lookUp} from "./config.js";
import {fileStem, forBenchmark, recipeOf, samplingOrigin, settingsOf} from "./sample-config.js";
import type {Study} from "./study.js";

export interface PlainFile extends Owner {
  file: string;
}

/** The files of traces, by their first response. */
type TraceFiles = Map<string, (TraceFile & {rows: number; hash: string})[]>;

/** A file that a listed part has lost, because it was graded again after the backup, is given back to that part. */
export async function partsOfFormat1(study: Study, files: PlainFile[], unlisted: string[]): Promise<Part[]> {
  if (files.length === 0) return [];
  const {store, storage} = study;
  const bereft = new Set(store.index.parts.filter(({samples}) => samples && !existsSync(storage.pathOf(samples))));
  const names = [...unlisted, ...[...bereft].flatMap(({traces}) => traces.map(({file}) => file))];
  const traces = await traceFiles(
    study,
    names.filter((name) => name.startsWith("traces/"))
  );
  const parts: Part[] = [];
  for (const file of files) {
    const part = await partOf(study, file, traces);
    const listed = [...bereft].find(
      ({run, benchmark, size, traces}) =>
        run === part.run &&
        benchmark === part.benchmark &&
        size === part.size &&
        traces[0]?.file === part.traces[0]?.file
    );
    if (listed && part.samples && bereft.delete(listed))
      Object.assign(listed, {samples: part.samples, grading: part.grading});
    else parts.push(part);
  }
  return parts;
}

/** Such a part is shown while study.yaml has an entry that it could have come from: any but a file that is still there. */
export function unknownSource({dir, config}: Study, {id, run, benchmark}: Part): Required<Part>["from"] {
  const paths = (lookUp(lookUp(config.runs, run)?.dumps, benchmark) ?? []).map(({path}) => path);
  const patterns = paths.filter((path) => !statSync(resolve(dir, path), {throwIfNoEntry: false})?.isFile());
  return {file: `store/recovered-${id}`, patterns, read: "", stated: null};
}

async function partOf(study: Study, {file, benchmark, run}: PlainFile, traces: TraceFiles): Promise<Part> {
  const {storage, store} = study;
  const part = emptyPart({benchmark, run}, study.kind(benchmark));
  part[file.startsWith("counts/") ? "counts" : "samples"] = file;
  const [samples, counts] = [await readSamples(storage, part.samples), await readCounts(storage, part.counts)];
  const hashes = samples.flatMap(({trace}) => trace ?? []);
  part.size = counts.reduce((sum, {n}) => sum + n, samples.length);
  part.dumpAnswers = samples.some(({dumpAnswer}) => dumpAnswer !== null);
  part.holds = part.counts
    ? "counts"
    : hashes.length === part.size
      ? "traces"
      : part.dumpAnswers
        ? "answers"
        : "verdicts";
  part.traces = claim(traces, hashes);
  // Only a program has a place in its response but no answer. Programs are not run again for this.
  if (samples.some(({answer, answerStart}) => answer === null && answerStart !== null)) part.kind = "code";
  if (part.kind === "code") part.grading = gradingKey({...study.grading(benchmark, run), kind: "code"});

  const rows = storedRows(storage, part);
  const problems = [...samples, ...counts].map(({problem}) => problem);
  const isDistinctive = await hasDistinctiveText(part, rows);
  const hash = await contentHash(store.platform, {rows, size: samples.length, isDistinctive, problems, counts});
  return {...part, content: recoveredContent(hash("")), ...(await sampling(study, part))};
}

/** Drawn samples are taken to be of the declared settings only if the run has never had others. */
async function sampling({dir, config}: Study, {run, benchmark}: Owner): Promise<Partial<Part>> {
  const sample = lookUp(config.runs, run)?.sample;
  if (!sample) return {};
  const origin = samplingOrigin(sample, benchmark);
  const stem = fileStem([run, benchmark], origin);
  const start = stem.slice(0, stem.lastIndexOf("-") + 1);
  const records = ((await ifThere(readdir(join(dir, "sampling")))) ?? []).filter((name) => name.startsWith(start));
  const isSure = records.length > 0 && records.every((name) => name.startsWith(stem));
  return isSure ? {origin, settings: settingsOf(recipeOf(forBenchmark(sample, benchmark)))} : {origin: "unknown"};
}

async function traceFiles({storage, store}: Study, names: string[]): Promise<TraceFiles> {
  const files: TraceFiles = new Map();
  for (const file of names) {
    try {
      const bytes = statSync(storage.pathOf(file)).size;
      const hashes: string[] = [];
      for await (const text of readTraces(storage, store.platform, [{file, bytes}]))
        hashes.push(sha256(text).slice(0, 16));
      append(files, hashes[0], {file, bytes, rows: hashes.length, hash: sha256(hashes.join())});
    } catch {
      continue;
    }
  }
  return files;
}

/** The files that hold these responses, in order. One that cannot be found is given a name, and so counts as missing. */
function claim(files: TraceFiles, hashes: string[]): TraceFile[] {
  const claimed: TraceFile[] = [];
  for (let at = 0; at < hashes.length;) {
    const candidates = files.get(hashes[at]) ?? [];
    const place = candidates.findIndex(({rows, hash}) => sha256(hashes.slice(at, at + rows).join()) === hash);
    if (place < 0) return [...claimed, {file: `traces/${randomName()}.parquet`, bytes: 0}];
    const [{file, bytes, rows}] = candidates.splice(place, 1);
    claimed.push({file, bytes});
    at += rows;
  }
  return claimed;
}
