// Runs public samples and canonical solutions in the sandbox, and compares the verdicts with their harnesses' own.
//
//   tsx scripts/check-code.ts PUBLIC_FOLDER [--all]
//
// Without --all it takes every eighth canonical solution of HumanEval+ and MBPP+.
import {mkdtempSync, readFileSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {parseArgs} from "node:util";
import {codeRunner} from "../loaders/sandbox/index.js";
import {localFile} from "../loaders/dumps/files.js";
import {openProblems} from "../src/lib/dumps/index.js";
import type {Problem, TestSet} from "../src/lib/model/study.js";

interface Case {
  problem: Problem;
  response: string;
  passes: boolean;
}

const {values, positionals} = parseArgs({allowPositionals: true, options: {all: {type: "boolean"}}});
const [folder] = positionals;
if (!folder) throw new Error("Usage: tsx scripts/check-code.ts PUBLIC_FOLDER [--all]");

const cache = mkdtempSync(join(tmpdir(), "passk-check-code-"));
process.on("exit", () => rmSync(cache, {recursive: true, force: true}));
const run = codeRunner(cache, {quiet: true});

async function problemsOf(name: string): Promise<Map<string, Problem>> {
  const problems = new Map<string, Problem>();
  const set = await openProblems(await localFile(join(folder, "problems", `${name}.jsonl.gz`)));
  for await (const {problem} of set.problems) problems.set(problem.id!, problem as Problem);
  return problems;
}

function rowsOf(path: string): {task_id: string; completion: string; passed: boolean}[] {
  const lines = readFileSync(join(folder, path), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

async function check(name: string, tests: TestSet, cases: Case[]): Promise<void> {
  async function* jobs(): AsyncGenerator<Case> {
    yield* cases;
  }
  const verdicts = await run(jobs(), cases.length, tests);
  const passed = verdicts.filter(({correct}) => correct).length;
  const differing = cases.flatMap(({problem, passes}, i) =>
    verdicts[i].correct === passes ? [] : `  ${problem.id} should ${passes ? "pass" : "fail"}: ${verdicts[i].reason}`
  );
  const share = (passed / cases.length).toFixed(3);
  console.log(
    [`${name}: ${passed} of ${cases.length} pass (${share}), ${differing.length} differ`, ...differing].join("\n")
  );
  if (differing.length > 0 || cases.length === 0) process.exitCode = 1;
}

const [humanEval, humanEvalPlus, mbppPlus] = await Promise.all(
  ["HumanEval", "HumanEvalPlus", "MbppPlus"].map(problemsOf)
);

const results = JSON.parse(readFileSync(join(folder, "evalplus/generated_eval_results.json"), "utf8")).eval;
for (const tests of ["base", "plus"] as const) {
  const cases = rowsOf("evalplus/generated.jsonl").map(({task_id: id, completion}) => ({
    problem: humanEvalPlus.get(id)!,
    response: completion,
    passes: ["base", tests].every((set) => results[id][0][`${set}_status`] === "pass")
  }));
  await check(`EvalPlus's verdicts, ${tests}`, tests, cases);
}

await check(
  "human-eval's verdicts",
  "base",
  rowsOf("human-eval/0_6095717720078634.jsonl_results.jsonl").map(({task_id: id, completion, passed}) => ({
    problem: humanEval.get(id)!,
    response: completion,
    passes: passed
  }))
);

for (const [name, problems] of Object.entries({"HumanEval+": humanEvalPlus, "MBPP+": mbppPlus})) {
  const chosen = [...problems.values()].filter((_, i) => values.all || i % 8 === 0);
  const cases = chosen.map((problem) => ({
    problem,
    response: problem.tests!.canonical_solution as string,
    passes: true
  }));
  await check(`Canonical solutions of ${name}`, "plus", cases);
}
