// A stored image is named by its hash, so it needs no checksum in the index. No figure rests on one, and so a damaged
// image is named but does not stop a study from opening.
import {existsSync} from "node:fs";
import {join, resolve} from "node:path";
import {counted} from "../../src/lib/text/words.js";
import {shownPath, type Notify} from "../notify.js";
import {syncProblemSet} from "./problem-sets.js";
import {declaredReadings, readAgain} from "./sources.js";
import type {Study} from "./study.js";

async function damagedImages(study: Study): Promise<string[]> {
  const isVisual = study.store.index.benchmarks.some(({name}) => study.kind(name) === "visual");
  if (!isVisual && !existsSync(join(study.storage.folder, "images"))) return [];
  const damaged: string[] = [];
  for (const name of await study.store.imageNames()) await study.image(name).catch(() => damaged.push(name));
  return damaged;
}

export async function imageNotices(study: Study): Promise<string[]> {
  const damaged = await damagedImages(study);
  if (damaged.length === 0) return [];
  const example = shownPath(join(study.storage.folder, "images", damaged[0]));
  return [
    `${counted(damaged.length, "image is", "images are")} missing or damaged, such as ${example}. passk repair makes images again from the dumps and problem sets that are still there.`
  ];
}

/** Reading a dump or a problem set stores its images. Returns whether any that was damaged now waits to be saved. */
export async function mendImages(study: Study, notify: Notify): Promise<boolean> {
  const damaged = await damagedImages(study);
  if (damaged.length === 0) return false;
  for (const {name, set} of study.store.index.benchmarks) {
    if (!set || !existsSync(resolve(study.dir, set.file))) continue;
    set.stamp = "";
    await syncProblemSet(study, name, notify);
  }
  const isMended = (name: string): boolean => study.storage.isNew(`images/${name}`);
  if (!damaged.every(isMended)) await readAgain(study, await declaredReadings(study), notify);
  return damaged.some(isMended);
}
