// Adds every dump that the public folder's README lists, and checks the figures that it gives for each.
// Usage: tsx scripts/check-public.ts FOLDER [PART OF A CHECK'S NAME]
import assert from "node:assert/strict";
import {mkdtemp, readFile, rm, writeFile} from "node:fs/promises";
import {tmpdir} from "node:os";
import {join, resolve} from "node:path";
import {parquetReadObjects} from "hyparquet";
import {compressors} from "hyparquet-compressors";
import {localFile} from "../loaders/dumps/files.js";
import {openReport} from "../loaders/site/report.js";
import {statsOf} from "../loaders/site/stats.js";
import {addDumps, type AddOptions} from "../loaders/study/add.js";
import {openDump, openProblems} from "../src/lib/dumps/index.js";
import {Refusal} from "../src/lib/refusal.js";
import type {RunStats, StudyStats} from "../src/lib/report/stats-json.js";

const [folder, only = ""] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder of public dumps.");
const at = (path: string): string => resolve(folder, path);
const scratch = await mkdtemp(join(tmpdir(), "passk-public-"));
let studies = 0;

type Addition = [path: string, options?: Partial<AddOptions>];

/** `passk add` for each, into one new study, and then `passk stats --json`. */
async function study(...additions: Addition[]): Promise<StudyStats> {
  const dir = join(scratch, String(studies++));
  const notify = (): void => {};
  for (const [path, options] of additions) await addDumps(dir, [at(path)], {run: "run", notify, ...options});
  return statsOf(dir, notify);
}

/** Each figure is given as its source prints it, and must hold to that many digits. */
function expectRun(run: RunStats, problems: number, n: number, first?: string, last?: string): void {
  assert.deepEqual({problems: run.problems, n: run.k.at(-1)}, {problems, n});
  for (const [printed, value] of [
    [first, run.pass[0]],
    [last, run.pass.at(-1)!]
  ] as const) {
    if (printed) near(value, Number(printed), 0.5 * 10 ** -printed.split(".")[1].length + 1e-12);
  }
}

function near(value: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(value - expected) <= tolerance, `got ${value}, expected ${expected}`);
}

async function expectRefusal(attempt: Promise<unknown>, pattern: RegExp): Promise<void> {
  await assert.rejects(attempt, (error) => error instanceof Refusal && pattern.test(error.message));
}

async function rowsOf(path: string): Promise<Record<string, unknown>[]> {
  return (await readFile(at(path), "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const AIME = "math-eval/aime24";
const QWEN = "answers-only/analysis_aime2024_Qwen3-4B.jsonl";
const LIMO = "answers-only/analysis_aime2024_LIMO-v2.jsonl";
const VERL = "verl/math__aime_repeated_8x_240.parquet";
const WIDE = "wide-csv/base_power_samp_results_10_uniform_0.25_1_42.csv";

/** A path, its problems and n, its pass@1 and pass@n where they are known, and any flags. */
const SINGLE: [string, number, number, string?, string?, Partial<AddOptions>?][] = [
  ["math-eval/math_cot_100.jsonl", 100, 8, ".91", ".96"],
  ["math-eval/math_cot_100.jsonl", 100, 8, undefined, ".98", {regrade: true}],
  [AIME, 30, 1, ".200"],
  ["math-eval/minerva_math", 272, 1, ".331"],
  ["math-eval/simplerl", 100, 1, ".770"],
  ["math-eval/long-traces", 30, 1, ".200"],
  ["verl/grpo_advclip_baseline_follow_cov_amc23.parquet", 40, 1],
  ["nemo-skills/output-rs0.jsonl", 50, 1, ".62"],
  ["nemo-skills/output-rs1.jsonl", 50, 1, ".74"],
  ["nemo-skills/output-rs2.jsonl", 50, 1, ".78"],
  ["nemo-skills", 50, 3, ".7133", ".90"],
  ["lm-eval/samples_aime24*", 30, 1, ".0333"],
  ["lm-eval/samples_math_perturbed*", 10, 1, ".000"],
  ["lighteval", 2, 1],
  ["inspect/*popularity*", 10, 5, ".60"],
  ["inspect/log_streaming.eval", 2, 2, ".75"],
  ["inspect/gsm8k.json", 5, 1, "1.0"],
  ["inspect/math.json", 5, 1, ".20"],
  ["inspect/math.json", 5, 1, ".00", undefined, {scorer: "expression_exact_match_sympy"}],
  ["inspect/mbpp.json", 5, 1, "1.0"],
  ["human-eval", 164, 3, ".0671", ".0671"],
  ["evalplus/generated*", 164, 1, ".530"],
  ["evalplus/generated*", 164, 1, ".616", undefined, {scorer: "base"}],
  ["evalplus/phi_1_samples_eval_results.json", 164, 1],
  ["livecodebench", 880, 1, ".6841"],
  ["mathvista", 1000, 1, ".261"],
  ["mathvision", 3040, 1, ".1263"],
  ["mathvision", 3040, 1, ".1263", undefined, {problems: at("mathvision/testmini.jsonl")}]
];

const checks: Record<string, () => Promise<void>> = {
  async replication() {
    const reported = JSON.parse(await readFile(at("replication/reported.json"), "utf8"));
    await expectRefusal(study(["replication/counts.csv"]), /--map run=model/);
    const flags = {map: {run: "model"}, problems: at("problems/math500.jsonl")};
    const {runs, comparisons} = await study(
      ["replication/counts.csv", {...flags, run: "Qwen2.5-7B", role: "base"}],
      ["replication", {run: "Qwen-2.5-7B-SimpleRL-Zoo"}]
    );
    assert.equal(reported.k.length, 8);
    ["base", "simplerl"].forEach((name, i) => {
      expectRun(runs[i], 500, 128);
      reported.k.forEach((k: number, j: number) => near(runs[i].pass[k - 1], reported[name].pass_at_k[j], 1e-12));
    });
    const [{solved, crossover}] = comparisons;
    assert.deepEqual(solved, {both: 462, parentOnly: 19, runOnly: 3, neither: 16});
    assert.deepEqual([crossover.observed, crossover.established], [15, true]);
  },

  async "gsm8k-checkpoints"() {
    const steps = {100: [".6500", ".9000"], 300: [".6208", ".9333"], 500: [".6625", ".9333"], 1000: [".7208", ".9333"]};
    const {runs, comparisons} = await study(
      ["gsm8k-checkpoints/sft_raw.jsonl", {run: "sft", role: "base"}],
      ...Object.keys(steps).map((step): Addition => [`gsm8k-checkpoints/step-${step}`, {run: step, step: +step}])
    );
    for (const [name, [first, last]] of Object.entries({sft: [".5542", ".9333"], ...steps}))
      expectRun(
        runs.find(({run}) => run === name)!,
        30,
        8,
        first,
        last
      );
    assert.deepEqual(
      comparisons.map(({problems}) => problems),
      [30, 30, 30, 30]
    );
  },

  async countdown() {
    const {runs, comparisons} = await study(
      ["countdown/eval_sft.json", {run: "sft", role: "base"}],
      ["countdown/eval.json"]
    );
    expectRun(runs[0], 50, 16, ".2863", ".78");
    expectRun(runs[1], 50, 16, ".5350", ".72");
    assert.deepEqual([runs[0].maj, comparisons[0].problems], [null, 50]);
  },

  async "answers-only"() {
    const {runs} = await study([QWEN, {run: "qwen"}], [LIMO]);
    expectRun(runs[0], 30, 80, ".735");
    expectRun(runs[1], 30, 80, ".620");
    near(30 * runs[0].maj!.at(-1)!, 24, 0.5);
    // The README's 21 lets empty answers vote, and they win three problems. Here a sample with no answer has no vote.
    near(30 * runs[1].maj!.at(-1)!, 24, 0.5);
    let byString = 0;
    for await (const {problem, samples} of (await openDump(await localFile(at(LIMO)))).records) {
      const votes = (answer?: string | null): number => samples.filter((sample) => sample.answer === answer).length;
      if (samples.every(({answer}) => votes(answer) <= votes(problem.gold))) byString++;
    }
    assert.equal(byString, 21);
  },

  async "answers-only is not paired by its ids with math-eval"() {
    await expectRefusal(study([AIME, {run: "base", benchmark: "aime"}], [QWEN, {benchmark: "aime"}]), /has the gold/);
    assert.deepEqual((await study([AIME, {run: "base"}], [QWEN]).catch(refusedOnly))?.comparisons ?? [], []);
  },

  async "counts-large-n"() {
    const path = "counts-large-n/large_language_monkeys_original_pass_at_k.parquet";
    const rows = await parquetReadObjects({file: new Uint8Array(await readFile(at(path))).buffer, compressors});
    const models = [...new Set(rows.map((row) => row.Model as string))];
    const {runs} = await study(...models.map((run): Addition => [path, {run}]));
    assert.equal(runs.length, 7);
    for (const run of runs) {
      expectRun(run, 128, 10000);
      const scores = rows.filter((row) => row.Model === run.run && run.k.includes(Number(row["Scaling Parameter"])));
      const ks = new Set(scores.map((row) => Number(row["Scaling Parameter"])));
      assert.ok(ks.has(1) && ks.has(10000));
      for (const k of ks) {
        const own = scores.filter((row) => Number(row["Scaling Parameter"]) === k);
        near(run.pass[run.k.indexOf(k)], own.reduce((sum, row) => sum + row.Score, 0) / own.length, 1e-9);
      }
    }
  },

  async verl() {
    const [run] = (await study([VERL])).runs;
    expectRun(run, 30, 32);
    assert.equal(Math.round(960 * run.pass[0]), 17);
  },

  async "verl is paired by question with math-eval"() {
    const {comparisons} = await study([AIME, {run: "base", benchmark: "aime"}], [VERL, {benchmark: "aime"}]);
    assert.deepEqual([comparisons[0].problems, comparisons[0].unpaired], [30, []]);
    // Joined here by gold, to see that each verl problem's samples went to the right problem.
    const report = await openReport(join(scratch, String(studies - 1)));
    const goldOf = new Map<string | undefined, string | undefined>();
    for await (const {problem, samples} of (await openDump(await localFile(at(VERL)))).records)
      goldOf.set(samples.map(({response}) => response!.length).join(), problem.gold);
    for await (const {problem, samples} of report.eachProblem("aime")) {
      const lengths = samples.filter(({run}) => run === "run").map(({length}) => length);
      assert.equal(Number(goldOf.get(lengths.join())), Number(problem.gold));
    }
  },

  async "inspect with Zstandard"() {
    // Its one sample has neither a score nor a target.
    await expectRefusal(study(["inspect/retry-2-then-success.eval"]), /no gold/);
    const problems = join(scratch, "retry.jsonl");
    await writeFile(problems, '{"id": 1, "question": "hello", "answer": "ok"}\n');
    expectRun((await study(["inspect/retry-2-then-success.eval", {problems}])).runs[0], 1, 1);
  },

  async "openai-batch"() {
    await expectRefusal(study(["openai-batch"]), /--problems/);
    // Its problem set is not public, so a made-up one shows that the responses are paired and graded.
    const problems = join(scratch, "batch.jsonl");
    const rows = await rowsOf("openai-batch/batch_output.jsonl");
    await writeFile(
      problems,
      rows.map(({custom_id: id}) => `${JSON.stringify({id, question: `Task ${id}`, answer: "1"})}\n`).join("")
    );
    expectRun((await study(["openai-batch", {problems}])).runs[0], 200, 1);
  },

  async "wide-csv"() {
    await expectRefusal(study([WIDE]), /--map response=/);
    const samplers = ["naive", "std", "mcmc"];
    const {runs} = await study(...samplers.map((run): Addition => [WIDE, {run, map: {response: `${run}_completion`}}]));
    assert.equal(runs.length, 3);
    runs.forEach((run) => expectRun(run, 89, 1));
  },

  async problems() {
    const maths = {aime24: 30, amc23: 40, gsm8k: 1319, math500: 500, minerva_math: 272, olympiadbench: 675};
    const code = {HumanEval: 164, HumanEvalPlus: 164, MbppPlus: 378};
    for (const [name, size] of Object.entries({...maths, ...code})) {
      const set = await openProblems(await localFile(at(`problems/${name}.jsonl${name in code ? ".gz" : ""}`)));
      let usable = 0;
      for await (const {problem} of set.problems)
        if (problem.question && (name in code ? problem.tests : problem.gold)) usable++;
      assert.deepEqual([name, usable, set.kind], [name, size, name in code ? "code" : undefined]);
    }
  }
};

function refusedOnly(error: unknown): null {
  if (error instanceof Refusal) return null;
  throw error;
}

for (const [path, problems, n, first, last, options] of SINGLE) {
  checks[[path, ...Object.keys(options ?? {})].join(" --")] = async () => {
    const {runs} = await study([path, options]);
    assert.equal(runs.length, 1);
    expectRun(runs[0], problems, n, first, last);
  };
}

const listed = [...(await readFile(at("README.md"), "utf8")).matchAll(/^\| `([\w-]+)\//gm)].map(([, name]) => name);
checks["every folder of the README has a check"] = async () => {
  assert.ok(listed.length > 0);
  assert.deepEqual(
    listed.filter((name) => !Object.keys(checks).some((check) => check.startsWith(name))),
    []
  );
};

for (const [name, check] of Object.entries(checks).filter(([name]) => name.includes(only))) {
  try {
    await check();
    console.log(`ok    ${name}`);
  } catch (error) {
    console.log(`FAIL  ${name}\n${(error as Error).message.replace(/^/gm, "      ")}`);
    process.exitCode = 1;
  }
}
await rm(scratch, {recursive: true});
