// Brings the verdicts of a part up to date, as it arrives or after the rules or a gold have changed.
import {canVote, type Kind, type TestSet} from "../model/study.js";
import type {Sample} from "../model/sample.js";
import {Refusal} from "../refusal.js";
import {answerPattern, forgetMatch, groupAnswers, matchAnswer} from "./answer-pattern.js";
import {findAnswer, forgetAnswers, gradeAnswers, gradingKey, recordProgram, settle, Texts} from "./grade.js";
import type {CodeRunner, Grading, Ungraded} from "./grade.js";
import {readSampleColumns, sampleGroups, writeSamples, type Groups} from "./sample-file.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";
import {readTraces} from "./trace-file.js";

export interface GradingJob extends Grading {
  /** Code is run only if this is given. */
  execute?: CodeRunner;
  /** Runs only the programs that were run before, against tests that have since changed. */
  rerun?: CodeRunner;
}

/** Grades samples whose answers have been found, and writes them as the part's. `whereIs` places a problem. */
export async function gradePart(
  store: Store,
  part: Part,
  groups: Groups<Ungraded>,
  job: GradingJob,
  whereIs: (problem: string) => string
): Promise<void> {
  const {kind, settings, regrade, execute} = job;
  const catalogue = await store.catalogue(part.benchmark);
  const pattern = kind !== "code" && settings.answerPattern ? answerPattern(settings.answerPattern) : null;
  if (kind === "code" && execute) {
    // Programs are run as one job, with one count of its progress.
    const all: Ungraded[][] = [];
    for await (const samples of groups) all.push(samples);
    await runPrograms(store, part, all.flat(), execute, settings.tests ?? "plus", whereIs);
    groups = all;
  }
  async function* graded(): AsyncGenerator<Ungraded[]> {
    let [first, anyGraded] = [undefined as Sample | undefined, false];
    const responses = readTraces(store.storage, store.platform, part.traces);
    for await (const samples of groups) {
      // A benchmark's pattern is not known while a dump is read, since its problems may decide the benchmark.
      if (pattern) await eachResponse(samples, responses, (...given) => matchAnswer(...given, pattern));
      if (pattern && kind === "other") groupAnswers(samples, part.dumpAnswers);
      if (canVote(kind)) {
        const graderOf = store.graders.ready(samples.length, (problem) => catalogue.require(problem), settings);
        gradeAnswers(samples, part.dumpAnswers, graderOf, settings);
      }
      const ungraded = settle(samples, regrade);
      if (ungraded)
        throw cannotGrade(kind, ungraded, `A sample of problem ${ungraded.problem} has no verdict`, whereIs);
      first ??= samples[0];
      anyGraded ||= samples.some(({passkCorrect}) => passkCorrect !== null);
      yield samples;
    }
    if (regrade && kind !== "other" && first && !anyGraded)
      throw cannotGrade(kind, first, "These samples cannot be regraded", whereIs);
  }
  const rules = {kind, grading: gradingKey(job)};
  Object.assign(part, rules, {samples: await writeSamples(store, {...part, ...rules}, graded())});
}

/** Grades a stored part again from its traces. */
export async function regradePart(store: Store, part: Part, job: GradingJob): Promise<void> {
  async function* stored(): AsyncGenerator<Ungraded[]> {
    const responses = readTraces(store.storage, store.platform, part.traces);
    for await (const group of sampleGroups(store.storage, part)) {
      const samples = group.map((sample): Ungraded => ({...sample, lastNumber: null}));
      if (canVote(job.kind) && !job.settings.answerPattern) await eachResponse(samples, responses, findAnswer);
      else if (part.kind !== job.kind || canVote(job.kind)) samples.forEach(forgetAnswers);
      else if (job.kind === "other") samples.forEach(forgetMatch);
      yield samples;
    }
  }
  const where = `Run ${part.run} on ${part.benchmark}`;
  const isOutdated = job.kind === "code" && (await hasOldTests(store, part, job));
  const execute = job.execute ?? (isOutdated ? job.rerun : undefined);
  if (isOutdated && !execute) {
    throw new Refusal(
      "The tests have changed since these programs were run, so their verdicts no longer hold.",
      "Run them again, with passk sample or with passk add --execute, or put the tests back.",
      where
    );
  }
  await gradePart(store, part, stored(), {...job, execute}, () => where);
}

/** The parts whose verdicts were given under other rules. */
export function outdatedParts(parts: readonly Part[], gradingOf: (benchmark: string, run: string) => Grading): Part[] {
  return parts.filter((part) => part.grading !== gradingKey(gradingOf(part.benchmark, part.run)));
}

async function eachResponse(
  samples: Ungraded[],
  responses: AsyncGenerator<string>,
  read: (sample: Ungraded, response: string, texts: Texts) => void
): Promise<void> {
  const texts = new Texts();
  for (const sample of samples) if (sample.trace !== null) read(sample, (await responses.next()).value, texts);
}

/** Which grader's verdicts stand is part of the key, but needs nothing to be run. */
async function hasOldTests(store: Store, part: Part, grading: Grading): Promise<boolean> {
  const isCurrent = [true, false].some((regrade) => part.grading === gradingKey({...grading, regrade}));
  if (isCurrent || !part.samples) return false;
  const {passkCorrect} = await readSampleColumns(store.storage, part.samples, ["passkCorrect"]);
  return passkCorrect.some((verdict) => verdict !== null);
}

async function runPrograms(
  store: Store,
  part: Part,
  samples: Ungraded[],
  execute: CodeRunner,
  tests: TestSet,
  whereIs: (problem: string) => string
): Promise<void> {
  const catalogue = await store.catalogue(part.benchmark);
  const programs = samples.filter(({trace}) => trace !== null);
  const untested = programs.find(({problem}) => !catalogue.require(problem).tests);
  if (untested) {
    throw new Refusal(
      `Problem ${untested.problem} has no tests, so its programs cannot be run.`,
      "Give the problem set with --problems FILE.",
      whereIs(untested.problem)
    );
  }
  async function* jobs(): Parameters<CodeRunner>[0] {
    for await (const {sample, response} of store.traces(part, samples)) {
      yield {problem: catalogue.require(sample.problem), response};
    }
  }
  (await execute(jobs(), programs.length, tests)).forEach((verdict, i) => recordProgram(programs[i], verdict));
}

function cannotGrade(kind: Kind, sample: Sample, what: string, whereIs: (problem: string) => string): Refusal {
  const refuse = (why: string, fix: string): Refusal => new Refusal(`${what}: ${why}`, fix, whereIs(sample.problem));
  const verdicts = "name the verdicts' column with --map correct=COLUMN";
  if (kind === "other")
    return refuse("a benchmark of kind other is never graded here.", `Use --kind math, or ${verdicts}.`);
  if (sample.trace === null && sample.dumpAnswer === null) {
    return refuse(
      "there is no response or answer to grade.",
      `Use --map response=COLUMN or --map answer=COLUMN, or ${verdicts}.`
    );
  }
  if (kind === "code") {
    return refuse(
      "code is graded by running it, which is done only on request.",
      "Use passk add with --execute and --problems FILE, or add the harness's file of results."
    );
  }
  return refuse(
    "there is no gold answer to grade against.",
    `Give --problems FILE or --map gold=COLUMN, or ${verdicts}.`
  );
}
