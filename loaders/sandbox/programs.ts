// What sampling a code benchmark needs besides a server. The runner is loaded only for a study that has one.
import {missingModule} from "../../src/lib/grading/code/missing-module.js";
import type {Problem} from "../../src/lib/model/study.js";
import type {CodeRunner} from "../../src/lib/store/grade.js";
import {readSamples} from "../../src/lib/store/sample-file.js";
import {regradePart} from "../../src/lib/store/grade-part.js";
import type {RunnerOptions} from "./index.js";
import {forBenchmark, namedBenchmarks} from "../study/sample-config.js";
import {benchmarkNames} from "../study/config.js";
import type {Study} from "../study/study.js";

export function lazyRunner(dir: string, options: RunnerOptions): CodeRunner {
  let runner: CodeRunner | undefined;
  return async (...job) => (runner ??= (await import("./index.js")).codeRunner(dir, options))(...job);
}

/** Refuses if programs that are still to be drawn could not be run. A study that has them all needs no sandbox. */
export async function checkPrograms(study: Study, runs: string[] | undefined, options: RunnerOptions): Promise<void> {
  const wanted = new Set<Problem>();
  for (const {benchmark, run, n} of sampledCode(study, runs)) {
    const counts = new Map<string, number>();
    for (const {problem} of await study.samples(benchmark, run)) counts.set(problem, (counts.get(problem) ?? 0) + 1);
    // The sampler has its own words for a problem with no tests.
    for (const problem of await study.problems(benchmark))
      if (problem.tests && (counts.get(problem.id) ?? 0) < n) wanted.add(problem);
  }
  if (wanted.size > 0) await (await import("./index.js")).checkRunnable([...wanted], options);
}

/** Runs again the programs that failed for want of a module, which may have been installed since. */
export async function retryImports(study: Study, runs: string[] | undefined): Promise<void> {
  for (const {benchmark, run} of sampledCode(study, runs)) {
    for (const part of study.shownParts(benchmark, run)) {
      const samples = await readSamples(study.store.storage, part.samples);
      if (!samples.some(({reason}) => missingModule(reason))) continue;
      await regradePart(study.store, part, {...study.grading(benchmark, run), execute: study.execute});
      await study.save();
    }
  }
}

function* sampledCode(study: Study, runs?: string[]): Generator<{benchmark: string; run: string; n: number}> {
  for (const benchmark of benchmarkNames(study.config).filter((name) => study.kind(name) === "code")) {
    for (const [run, {sample}] of Object.entries(study.config.runs)) {
      const isWanted =
        sample && (runs?.includes(run) ?? true) && (namedBenchmarks(sample)?.includes(benchmark) ?? true);
      if (isWanted) yield {benchmark, run, n: forBenchmark(sample, benchmark).n};
    }
  }
}
