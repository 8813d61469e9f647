// Makes damaged files again. `startMending` sees to the problems, reading the dumps again sees to the samples, and
// `finishMending` refuses what is left.
import {existsSync} from "node:fs";
import {join, resolve} from "node:path";
import {filesOfPart, type Part} from "../../src/lib/store/store-index.js";
import {counted} from "../../src/lib/text/words.js";
import {shownPath, type Notify} from "../notify.js";
import {lookUp} from "./config.js";
import {hasProblemsOf} from "./damage.js";
import {syncProblemSet} from "./problem-sets.js";
import type {Study} from "./study.js";

export async function startMending(study: Study, notify: Notify): Promise<void> {
  const {store, storage, config, dir} = study;
  if (store.damaged.size === 0) return;
  const [[file, fault]] = store.damaged;
  const others =
    store.damaged.size > 1 ? ` ${counted(store.damaged.size - 1, "other is", "others are")} damaged too.` : "";
  notify(`${shownPath(join(storage.folder, file))}: This file of the study ${fault}.${others}`);
  for (const {name, problems} of store.index.benchmarks) {
    if (!problems || !store.damaged.has(problems)) continue;
    const set = lookUp(config.benchmarks, name)?.problems;
    if (set !== undefined && !existsSync(resolve(dir, set))) throw storage.refusal(problems);
    await rebuildProblems(study, name, notify);
  }
}

/** From what the benchmark's dumps said of its problems, and from its problem set. */
export async function rebuildProblems(study: Study, benchmark: string, notify: Notify): Promise<void> {
  const {store} = study;
  const stored = store.benchmark(benchmark);
  const parts = store.partsOf(benchmark);
  const [stamp, keys] = [stored.set?.stamp, parts.map(({grading}) => grading)];
  const drawn = await store.problemsIn(parts.filter(({origin}) => origin !== null));
  const told = [...(await store.toldProblems(benchmark)).values()];
  stored.set = null;
  store.useProblems(benchmark, null);
  // A problem that was sampled has the set's own question, which a dump may have wrapped in a prompt.
  (await store.catalogue(benchmark)).replace(
    told.map((each) => (drawn.has(each.id) ? {...each, question: undefined} : each))
  );
  await syncProblemSet(study, benchmark, notify);
  const isSameSet = stamp === store.benchmark(benchmark).set?.stamp;
  parts.forEach((part, i) => (part.grading = isSameSet ? keys[i] : null));
}

/** @param giveUp Whether a part that is still damaged may be set aside, rather than refused. */
export async function finishMending(study: Study, notify: Notify, giveUp?: (part: Part) => boolean): Promise<void> {
  const {store, storage} = study;
  if (store.damaged.size === 0 && !giveUp) return;
  const lost: Part[] = [];
  for (const part of store.index.parts) {
    const files = filesOfPart(part).filter((file) => store.damaged.has(file));
    const hasProblems = await hasProblemsOf(study, part.benchmark, [part]);
    // What its dump said of the problems is in the benchmark's own file too.
    if (hasProblems && files.every((file) => file === part.problems))
      part.problems = files.length > 0 ? null : part.problems;
    else if (giveUp?.(part)) lost.push(part);
    else
      throw storage.refusal(
        files[0] ?? [...store.damaged.keys()].find((file) => file.startsWith("problems/")) ?? "problems"
      );
  }
  await store.setAside(lost);
  for (const {run, benchmark, size} of lost)
    notify(`Run ${run} on ${benchmark} goes on without ${counted(size, "sample")} whose files are damaged or missing.`);
}
