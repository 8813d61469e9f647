// Checks the grader on public problem sets and dumps, which are not part of this repository.
//
//   npx tsx scripts/check-grader.ts PUBLIC_FOLDER [--list]
import path from "node:path";
import {localFile} from "../loaders/dumps/files.js";
import {openProblems} from "../src/lib/dumps/index.js";
import {graderFor, gradeResponse} from "../src/lib/grading/index.js";
import {passAtK} from "../src/lib/stats/pass.js";
import {publicResponses} from "./public-responses.js";

const SETS = {aime24: 30, amc23: 40, gsm8k: 1319, math500: 500, minerva_math: 272, olympiadbench: 675};

const [folder, list] = process.argv.slice(2);
if (!folder) {
  console.error("usage: npx tsx scripts/check-grader.ts PUBLIC_FOLDER [--list]");
  process.exit(2);
}

function check(holds: boolean, claim: string): void {
  if (holds) return;
  console.error(`FAILED: ${claim}`);
  process.exitCode = 1;
}

for (const [name, size] of Object.entries(SETS)) {
  const set = await openProblems(await localFile(path.join(folder, "problems", `${name}.jsonl`)));
  let [golds, integers] = [0, 0];
  const unreadable: string[] = [];
  for await (const {where, problem} of set.problems) {
    const {gold = ""} = problem;
    const grader = graderFor({gold});
    const accepts = (answer: string | bigint): boolean =>
      gradeResponse(grader, `So it is $\\boxed{${answer}}$.`).correct;
    golds++;
    check(accepts(gold), `${name}, ${where}: ${gold} equals itself`);
    if (grader.unreadable) unreadable.push(gold);
    // The canonical form shows an integer however it is written: 27.0, 025, 58,500 or 2^{1009}.
    const integer = /^-?[1-9]\d*$/.exec(grader.group(gold))?.[0];
    if (!integer) continue;
    integers++;
    for (const other of [BigInt(integer) + 1n, BigInt(integer) * 100n]) {
      check(!accepts(other), `${name}, ${where}: ${gold} is not ${other}`);
    }
  }
  check(golds === size, `${name} has ${size} problems, not ${golds}`);
  console.log(`${name}: ${golds} golds, ${integers} non-zero integers, ${unreadable.length} matched only as text`);
  if (list) for (const gold of unreadable) console.log(`  ${gold}`);
}

const graded = (await publicResponses(folder)).map((sample) => ({
  ...sample,
  ours: gradeResponse(graderFor(sample), sample.response)
}));
for (const file of new Set(graded.map((sample) => sample.file))) {
  const samples = graded.filter((sample) => sample.file === file);
  const differing = samples.filter(({stored, ours}) => stored !== ours.correct);
  const accepted = differing.filter(({ours}) => ours.correct).length;
  console.log(
    `${file}: ${samples.length} samples, ${accepted} newly right, ${differing.length - accepted} newly wrong`
  );
  for (const {problem, gold, ours} of list ? differing : [])
    console.log(`  ${problem}: ${gold} | ${ours.answer} | ${ours.reason}`);
}

const eightEach = graded.filter(({file}) => file.endsWith("math_cot_100.jsonl"));
const passes = [...new Set(eightEach.map(({problem}) => problem))].map((id) => {
  const samples = eightEach.filter(({problem}) => problem === id);
  return passAtK(samples.length, samples.filter(({ours}) => ours.correct).length, 8);
});
const pass8 = passes.reduce((a, b) => a + b, 0) / passes.length;
console.log(`math_cot_100 regraded: pass@8 = ${pass8.toFixed(2)}`);
check(Math.abs(pass8 - 0.98) < 1e-9, "math_cot_100 regrades to pass@8 = 0.98");
