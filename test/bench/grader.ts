// Our grader beside Math-Verify from PyPI: the same responses, one thread each, by CPU time. Start-up is left out.
//
//   npx tsx test/bench/grader.ts PUBLIC_FOLDER [VENV]
//
// Without VENV, a Python environment with Math-Verify is made in a temporary folder.
import {execFileSync} from "node:child_process";
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import path from "node:path";
import {publicResponses} from "../../scripts/public-responses.js";
import {graderFor, gradeResponse} from "../../src/lib/grading/index.js";
import {monsters} from "../lib/grading/hostile.js";

const [folder, given] = process.argv.slice(2);
if (!folder) throw new Error("usage: npx tsx test/bench/grader.ts PUBLIC_FOLDER [VENV]");

const here = (name) => new URL(name, import.meta.url).pathname;
const casesIn = (name) =>
  readFileSync(here(name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const sets = {
  "test/vectors/grading.jsonl": casesIn("../vectors/grading.jsonl"),
  "test/fixtures/grading/cases.jsonl": casesIn("../fixtures/grading/cases.jsonl"),
  "public responses (stored verdicts)": (await publicResponses(folder)).map(({stored, ...rest}) => ({
    ...rest,
    correct: stored
  }))
};

function timed(work) {
  const start = process.cpuUsage();
  const verdicts = work();
  const {user, system} = process.cpuUsage(start);
  return {seconds: (user + system) / 1e6, verdicts};
}

function ours(cases) {
  const graders = new Map();
  const graderOf = (gold) => graders.get(gold) ?? graders.set(gold, graderFor({gold})).get(gold);
  return timed(() => cases.map(({gold, response}) => gradeResponse(graderOf(gold), response).correct));
}

function mathVerify() {
  const scratch = mkdtempSync(path.join(tmpdir(), "passk-grader-"));
  try {
    const venv = given ?? path.join(scratch, "venv");
    if (!given) {
      execFileSync("python3", ["-m", "venv", venv]);
      execFileSync(path.join(venv, "bin/pip"), ["install", "--quiet", "math-verify"], {stdio: "inherit"});
    }
    const input = path.join(scratch, "sets.json");
    writeFileSync(input, JSON.stringify(sets));
    return JSON.parse(
      execFileSync(path.join(venv, "bin/python"), [here("run-math-verify.py"), input], {encoding: "utf8"})
    );
  } finally {
    rmSync(scratch, {recursive: true});
  }
}

// Both start cold and take the sets in one order, so the first set's time includes warming up.
const own = Object.fromEntries(Object.entries(sets).map(([name, cases]) => [name, ours(cases)]));
const {version, results} = mathVerify();
for (const [name, cases] of Object.entries(sets)) {
  const row = ({seconds, verdicts}) => ({
    "CPU seconds": +seconds.toFixed(3),
    "agree, %": +((100 * cases.filter(({correct}, i) => correct === verdicts[i]).length) / cases.length).toFixed(1),
    "wrong accepted": cases.filter(({correct}, i) => !correct && verdicts[i]).length,
    "right rejected": cases.filter(({correct}, i) => correct && !verdicts[i]).length
  });
  console.log(
    `\n${name}: ${cases.length} responses, ${(results[name].seconds / own[name].seconds).toFixed(0)} times the speed`
  );
  console.table({passk: row(own[name]), [`Math-Verify ${version}`]: row(results[name])});
}

let slowest = {seconds: 0, response: ""};
for (const response of monsters(2 ** 20)) {
  const {seconds} = ours([{gold: "x+1", response}]);
  if (seconds > slowest.seconds) slowest = {seconds, response};
}
console.log(
  `\nSlowest hostile input: ${slowest.seconds.toFixed(2)} s, ${JSON.stringify(slowest.response.slice(0, 40))}…`
);
