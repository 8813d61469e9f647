// The problem sets that study.yaml declares.
import {existsSync} from "node:fs";
import {resolve} from "node:path";
import {isReadableImage} from "../../src/lib/store/images.js";
import {applyProblemSet} from "../../src/lib/store/problem-set.js";
import {localFile} from "../dumps/files.js";
import {shownPath, type Notify} from "../notify.js";
import {lookUp} from "./config.js";
import {fileStamp} from "./sources.js";
import type {Study} from "./study.js";

export async function syncProblemSet(study: Study, benchmark: string, notify: Notify): Promise<void> {
  if (!(await setIsStale(study, benchmark))) return;
  const {problems: file, pair_by: pairBy} = lookUp(study.config.benchmarks, benchmark) ?? {};
  if (file === undefined) {
    study.store.benchmark(benchmark).set = null;
    return;
  }
  const path = resolve(study.dir, file);
  const set = await localFile(path);
  const notices = await applyProblemSet(study.store, benchmark, set, {file, stamp: fileStamp(path)}, pairBy);
  for (const notice of notices) notify(`${shownPath(path)}: ${notice}`);
}

export async function setIsStale({dir, config, store}: Study, benchmark: string): Promise<boolean> {
  const [file, set] = [lookUp(config.benchmarks, benchmark)?.problems, store.find(benchmark)?.set];
  if (file !== set?.file) return true;
  if (!set) return false;
  const path = resolve(dir, set.file);
  // Like a dump, a problem set that has gone leaves its content behind.
  if (!existsSync(path)) return false;
  if (fileStamp(path) !== set.stamp) return true;
  const found = await localFile(path);
  for (const image of set.missingImages) if (await isReadableImage(image, found)) return true;
  return false;
}
