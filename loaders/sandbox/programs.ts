// What sampling a code benchmark needs besides a server. The runner is loaded only for a study that has one.
import {missingModule} from "../../src/lib/grading/code/missing-module.js";
import type {Problem} from "../../src/lib/model/study.js";
import {oneAtATime} from "../../src/lib/one-at-a-time.js";
import type {CodeRunner} from "../../src/lib/store/grade.js";
import {readSamples} from "../../src/lib/store/sample-file.js";
import {regradePart} from "../../src/lib/store/grade-part.js";
import type {RunnerOptions} from "./index.js";
import {askedOf, namedBenchmarks} from "../study/sample-config.js";
import {benchmarkNames} from "../study/config.js";
import type {Study} from "../study/study.js";
import type {Asked} from "../../src/lib/report/site/stop-rule.js";
import {settledAt} from "../../src/lib/stats/stopping.js";

export function lazyRunner(dir: string, options: RunnerOptions): CodeRunner {
  let runner: CodeRunner | undefined;
  // Each job takes every core.
  return oneAtATime(async (...job) => (runner ??= (await import("./index.js")).codeRunner(dir, options))(...job));
}

/** Refuses if programs that are still to be drawn could not be run. A study that has them all needs no sandbox. */
export async function checkPrograms(study: Study, runs: string[] | undefined, options: RunnerOptions): Promise<void> {
  const wanted = new Set<Problem>();
  for (const {benchmark, run, n, stopAfter} of sampledCode(study, runs)) {
    const outcomes = new Map<string, boolean[]>();
    for (const {problem, sample, correct} of await study.samples(benchmark, run)) {
      const own = outcomes.get(problem) ?? [];
      own[sample] = correct;
      outcomes.set(problem, own);
    }
    for (const problem of await study.problems(benchmark)) {
      const own = outcomes.get(problem.id) ?? [];
      const isDone = own.length >= n || (stopAfter && settledAt(own, stopAfter) !== null);
      // The sampler has its own words for a problem with no tests.
      if (problem.tests && !isDone) wanted.add(problem);
    }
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

function* sampledCode(study: Study, runs?: string[]): Generator<{benchmark: string; run: string} & Asked> {
  for (const benchmark of benchmarkNames(study.config).filter((name) => study.kind(name) === "code")) {
    for (const [run, {sample}] of Object.entries(study.config.runs)) {
      const isWanted =
        sample && (runs?.includes(run) ?? true) && (namedBenchmarks(sample)?.includes(benchmark) ?? true);
      if (isWanted) yield {benchmark, run, ...askedOf(sample, benchmark)};
    }
  }
}
