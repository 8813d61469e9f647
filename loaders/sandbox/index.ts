// Runs the programs in responses against their problems' tests: each distinct one once, on every core.
import {readdirSync, readFileSync} from "node:fs";
import {availableParallelism, totalmem} from "node:os";
import {join} from "node:path";
import {extractProgram} from "../../src/lib/grading/code/extract.js";
import {testsOf, type Tests} from "../../src/lib/grading/code/forms.js";
import {missingModule} from "../../src/lib/grading/code/missing-module.js";
import type {Problem, TestSet} from "../../src/lib/model/study.js";
import {counted} from "../../src/lib/text/words.js";
import type {CodeRunner, CodeVerdict} from "../../src/lib/store/grade.js";
import {Progress, say, type Output} from "../progress.js";
import {sha256} from "../sha256.js";
import {CACHE} from "../study/study.js";
import {ProblemCache} from "./cache.js";
import {Tester, type Result, type Source} from "./tester.js";
import {RUNNER} from "./sandbox.js";

export interface RunnerOptions {
  /** False runs programs with the user's own rights. */
  sandbox?: boolean;
  /** How many programs run at once. */
  jobs?: number;
  /** For warnings and progress. */
  output?: Output;
  /** Whether to leave progress to the caller. */
  quiet?: boolean;
}

/** One problem's programs that have no verdict yet, each with the samples that wait for it. */
interface Batch {
  id: string;
  tests: Tests;
  cache: ProblemCache;
  waiting: Map<string, {source: Source; verdicts: CodeVerdict[]}>;
  testers: number;
}

/** The most that one program may take. */
const MEMORY = 4 * 2 ** 30;

/** @param study The folder whose cache keeps the verdicts. */
export function codeRunner(study: string, options: RunnerOptions = {}): CodeRunner {
  const {sandbox = true, jobs: most = defaultJobs(), output = process.stderr, quiet} = options;
  const warned = new Set<string>();

  /** Warns once for each module. Such a verdict is not kept. */
  function lacksModule({reason}: Result): boolean {
    const name = missingModule(reason);
    if (name && warned.size < warned.add(name).size) {
      say(output, `Programs that import ${name} fail, because the Python that runs them does not have it.`);
    }
    return name !== undefined;
  }

  return async (jobs, count, set) => {
    const testers = [await Tester.start(sandbox)];
    let progress: Progress | undefined;
    try {
      const runner = hash([testers[0].python, sandbox, runnerSource()]);
      const {verdicts, batches} = await plan(jobs, set, (tests) =>
        ProblemCache.open(join(study, CACHE, "code"), hash([runner, tests]))
      );
      const total = batches.reduce((sum, {waiting}) => sum + waiting.size, 0);
      if (total === 0) return verdicts;
      if (!quiet) {
        const place = sandbox ? "in the sandbox" : "with no sandbox";
        say(output, `${counted(count, "sample")}: running ${counted(total, "new program")} ${place}.`);
        progress = new Progress("programs", total, output);
      }

      async function work(tester: Tester): Promise<void> {
        for (let batch; (batch = nextBatch(batches));) {
          batch.testers++;
          await tester.load(batch.id, batch.tests, set, await batch.cache.expected());
          for (const [key, {source, verdicts}] of batch.waiting) {
            batch.waiting.delete(key);
            const {expected, ...result} = await tester.run(source);
            if (expected) await batch.cache.keepExpected(expected);
            if (!lacksModule(result)) batch.cache.keep(key, result);
            for (const verdict of verdicts) settle(verdict, result);
            progress?.add();
          }
        }
      }
      while (testers.length < Math.min(most, total)) testers.push(await Tester.start(sandbox));
      await Promise.all(testers.map(work));
      return verdicts;
    } finally {
      await Promise.all(testers.map((tester) => tester.close()));
      progress?.end();
    }
  };
}

/** Refuses unless there is a sandbox, and every problem's tests can be read and pass its own solution, if it has one. */
export async function checkRunnable(problems: Problem[], {sandbox = true}: RunnerOptions = {}): Promise<void> {
  const tester = await Tester.start(sandbox);
  try {
    for (const problem of problems) await tester.load(problem.id, testsOf(problem), "base", null);
  } finally {
    await tester.close();
  }
}

/** Gives the verdicts that need no running, and sorts the other programs by problem. */
async function plan(
  jobs: Parameters<CodeRunner>[0],
  set: TestSet,
  openCache: (tests: Tests) => Promise<ProblemCache>
): Promise<{verdicts: CodeVerdict[]; batches: Batch[]}> {
  const verdicts: CodeVerdict[] = [];
  const batches = new Map<string, Batch>();
  for await (const {problem, response} of jobs) {
    let batch = batches.get(problem.id);
    if (!batch) {
      const tests = testsOf(problem);
      batch = {id: problem.id, tests, cache: await openCache(tests), waiting: new Map(), testers: 0};
      batches.set(problem.id, batch);
    }
    const program = extractProgram(response, batch.tests);
    if (typeof program === "string") {
      verdicts.push({correct: false, outcome: "no answer", reason: program, start: null, end: null});
      continue;
    }
    const {start, end, ...source} = program;
    const verdict: CodeVerdict = {correct: false, outcome: "undecided", reason: "", start, end};
    verdicts.push(verdict);
    const key = hash([set, source]);
    const known = batch.cache.get(key);
    const waiting = batch.waiting.get(key);
    if (known) settle(verdict, known);
    else if (waiting) waiting.verdicts.push(verdict);
    // A copy, since a slice would keep the whole response in memory.
    else batch.waiting.set(key, {source: structuredClone(source), verdicts: [verdict]});
  }
  return {verdicts, batches: [...batches.values()]};
}

/** A problem that no tester has; after those, the one that most needs help. Loading a problem has its cost. */
function nextBatch(batches: Batch[]): Batch | undefined {
  const open = batches.filter(({waiting}) => waiting.size > 0);
  const need = ({waiting, testers}: Batch): number => waiting.size / testers;
  return open.find(({testers}) => testers === 0) ?? open.sort((a, b) => need(b) - need(a))[0];
}

function settle(verdict: CodeVerdict, {outcome, reason}: Result): void {
  Object.assign(verdict, {correct: outcome === "correct", outcome, reason});
}

/** No more than fit in memory together, since a program that the system kills would count as failed. */
function defaultJobs(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / MEMORY)));
}

function runnerSource(): string[] {
  const files = readdirSync(RUNNER).filter((name) => name.endsWith(".py"));
  return files.sort().map((name) => readFileSync(join(RUNNER, name), "utf8"));
}

function hash(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 32);
}
