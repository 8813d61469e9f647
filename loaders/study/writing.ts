import {mkdir, realpath} from "node:fs/promises";
import {dirname, join, resolve} from "node:path";
import {removeIfEmpty} from "../files.js";
import {toStderr} from "../notify.js";
import {checkListed, checkStore, findDamage} from "./damage.js";
import {takeLock, type Job} from "./lock.js";
import {CACHE, Study} from "./study.js";

export interface WritingOptions {
  create?: boolean;
  /** What `work` does about a damaged store: it mends files, or the index too. By default such a store is refused. */
  damage?: "mend" | "repair";
  /** False throws `Busy`, rather than wait for another writer. */
  wait?: boolean;
}

/**
 * Runs `work` on a study under its lock. What it does not save is discarded, and a folder that was made for a new study
 * is removed again if nothing was saved in it.
 */
export async function withStudy<T>(
  dir: string,
  job: Job,
  work: (study: Study) => Promise<T>,
  {create, damage, wait = true}: WritingOptions = {}
): Promise<T> {
  const repair = damage === "repair";
  // Before anything is written: this refuses a folder that is no study, or one of a newer format.
  await Study.open(dir, {create, repair});
  const made = await mkdir(join(resolve(dir), CACHE), {recursive: true});
  const lock = await takeLock(join(await realpath(dir), CACHE, "lock"), job, toStderr, wait);
  try {
    const study = await Study.open(dir, {lock, create, repair});
    await study.storage.discard();
    if (!damage) await checkStore(study);
    if (damage === "mend") await checkListed(study).then(() => findDamage(study));
    return await work(study).finally(() => study.store.closeSoon().then(() => study.storage.discard()));
  } finally {
    await lock.release();
    if (made) await removeEmpty(join(resolve(dir), CACHE), made);
  }
}

async function removeEmpty(folder: string, last: string): Promise<void> {
  if ((await removeIfEmpty(folder)) && folder !== last) await removeEmpty(dirname(folder), last);
}
