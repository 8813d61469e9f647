// Decides which run and benchmark each draft of one `add` goes to.
import type {PairBy} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Draft} from "../../src/lib/store/draft.js";
import {runAtStep} from "../../src/lib/model/lineage.js";
import {benchmarkFor} from "../../src/lib/store/routing.js";
import {portablePath} from "../files.js";
import type {Notify} from "../notify.js";
import {benchmarkNames} from "./config.js";
import type {Study} from "./study.js";

export interface Wanted {
  run: string;
  benchmark?: string;
  step?: number;
  pairBy?: PairBy;
}

export interface Target {
  draft: Draft;
  run: string;
  benchmark: string;
}

export async function chooseTargets(study: Study, all: Draft[], wanted: Wanted, notify: Notify): Promise<Target[]> {
  const drafts = pick(pick(all, "benchmark", wanted.benchmark, notify), "step", wanted.step, notify);
  const stepped = distinct(drafts, "step").length > 1;
  const names = benchmarkNames(study.config);
  const targets: Target[] = [];
  let unstated: string | undefined;
  for (const draft of stepped ? drafts.toSorted((a, b) => (a.step ?? 0) - (b.step ?? 0)) : drafts) {
    const run = stepped && draft.step !== undefined ? runAtStep(wanted.run, draft.step) : wanted.run;
    const file = portablePath(study.dir, draft.file);
    const before = study.store.index.sources.filter(
      (source) => source.run === run && source.file === file && source.part
    );
    // A file that was added before stays where it was put.
    const alone =
      before.length === 1 &&
      (before[0].stated ?? undefined) === draft.benchmark &&
      distinct(
        drafts.filter((other) => other.file === draft.file),
        "benchmark"
      ).length <= 1;
    const benchmark =
      wanted.benchmark ??
      (alone ? before[0].benchmark : draft.benchmark) ??
      (unstated ??= await benchmarkFor(study.store, draft, names, wanted.pairBy));
    targets.push({draft, run, benchmark});
  }
  if (unstated !== undefined && names.length > 0 && !names.includes(unstated)) {
    notify(
      `These problems were not seen to be those of ${names.join(" or ")}, so they go into the benchmark ${unstated}. To choose, use --benchmark.`
    );
  }
  return targets;
}

function distinct<Key extends "benchmark" | "step">(drafts: Draft[], key: Key): Draft[Key][] {
  return [...new Set(drafts.map((draft) => draft[key]))].filter((value) => value !== undefined);
}

/** Where the dumps hold several benchmarks or steps, the flag picks one. Where they hold one, it renames it. */
function pick(
  drafts: Draft[],
  key: "benchmark" | "step",
  choice: string | number | undefined,
  notify: Notify
): Draft[] {
  const values = distinct(drafts, key);
  if (choice === undefined || values.length <= 1) return drafts;
  const listed = `${values.slice(0, 8).join(", ")}${values.length > 8 ? "…" : ""}`;
  if (!values.includes(choice)) {
    throw new Refusal(
      `There are several ${key}s here (${listed}), and ${choice} is not one of them.`,
      `Name one of them, or leave out --${key} to add them all. To pool them, use --map ${key}=none.`,
      drafts[0].file
    );
  }
  notify(`Of the ${key}s ${listed}, only ${choice} is added.`);
  return drafts.filter((draft) => draft[key] === undefined || draft[key] === choice);
}
