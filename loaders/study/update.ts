import type {Problem} from "../../src/lib/model.js";
import type {CodeRunner} from "../../src/lib/study/grade.js";
import {isWritable} from "../files.js";
import {toStderr, type Notify} from "../notify.js";
import {forBenchmark, namedBenchmarks} from "../sampling/config.js";
import type {SampleOptions} from "../sampling/index.js";
import {benchmarkNames} from "./config.js";
import {Busy} from "./lock.js";
import {Study} from "./study.js";
import {isInSync, sync} from "./sync.js";
import {withStudy} from "./writing.js";

export interface UpdateOptions {
  /** With options, sampling is the point of the call, and a study that cannot be written to is an error. */
  sample?: boolean | SampleOptions;
  /** False runs sampled programs with the user's own rights. No file of a study can ask for that. */
  sandbox?: boolean;
  notify?: Notify;
}

/**
 * Brings a study up to date with its study.yaml: reads the dumps that changed and, if asked, samples what is missing.
 * With nothing to do it returns at once. A study that is read-only, or being sampled, is returned as it stands.
 */
export async function updateStudy(
  dir: string,
  {sample, sandbox, notify = toStderr}: UpdateOptions = {}
): Promise<Study> {
  let study = await Study.open(dir);
  const options = typeof sample === "object" ? sample : {};
  const insist = typeof sample === "object" && !options.dryRun;
  const writable = insist || (await isWritable(dir));
  const running = {sandbox, output: options.output, quiet: true};
  let runner: CodeRunner | undefined;
  const execute: CodeRunner = async (...job) =>
    (runner ??= (await import("../code/index.js")).codeRunner(dir, running))(...job);
  try {
    if (!(await isInSync(study))) {
      if (writable)
        await withStudy(dir, "writing", (locked) =>
          sync(locked, notify, sample && !options.dryRun ? execute : undefined)
        );
      else notify("The study is read-only, so changes to its dumps and its rules are not shown.");
      study = await Study.open(dir);
    }
    const {runs, measures} = study.config;
    if (!sample || !(measures || Object.values(runs).some((run) => run.sample))) return study;
    if (options.dryRun) await draw(study, options);
    else if (writable) {
      await withStudy(dir, "sampling", async (locked) => {
        const programs = await codeToSample(locked, options);
        if (programs.length > 0) await (await import("../code/index.js")).checkRunnable(programs, running);
        locked.execute = execute;
        await draw(locked, options);
      });
    }
  } catch (error) {
    if (insist || !(error instanceof Busy)) throw error;
    notify(`${error.problem} This shows what it has saved so far.`);
  }
  return Study.open(dir);
}

/** The problems of the code benchmarks that lack samples. A study that has them all needs no sandbox. */
async function codeToSample(study: Study, {runs: chosen}: SampleOptions): Promise<Problem[]> {
  const wanted: Problem[] = [];
  for (const benchmark of benchmarkNames(study.config).filter((name) => study.kind(name) === "code")) {
    const problems = await study.problems(benchmark);
    for (const [run, {sample}] of Object.entries(study.config.runs)) {
      if (!sample || chosen?.includes(run) === false || namedBenchmarks(sample)?.includes(benchmark) === false)
        continue;
      const {n} = forBenchmark(sample, benchmark);
      const counts = new Map<string, number>();
      for (const {problem} of await study.samples(benchmark, run)) counts.set(problem, (counts.get(problem) ?? 0) + 1);
      // The sampler has its own words for a problem with no tests.
      wanted.push(...problems.filter(({id, tests}) => tests && (counts.get(id) ?? 0) < n));
    }
  }
  return [...new Set(wanted)];
}

async function draw(study: Study, options: SampleOptions): Promise<void> {
  const [{sampleMissing}, {measureMissing}] = await Promise.all([
    import("../sampling/index.js"),
    import("../measures/index.js")
  ]);
  await sampleMissing(study, options);
  await measureMissing(study, options);
}
