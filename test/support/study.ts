// Small studies of made-up samples.
import {spawn} from "node:child_process";
import {mkdirSync, readFileSync, writeFileSync} from "node:fs";
import {dirname, join} from "node:path";
import {globSync} from "tinyglobby";
import {PACKAGE_ROOT} from "../../loaders/package.js";
import {addDumps} from "../../loaders/study/add.js";
import {scratch} from "./scratch.js";

export {scratch};

/** Writes rows as JSON Lines, or a text as it is. */
export function writeDump(path, rows) {
  mkdirSync(dirname(path), {recursive: true});
  writeFileSync(path, typeof rows === "string" ? rows : rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  return path;
}

/** One row a sample. Problem i asks for i + 10, and `correct[i]` of its n samples are right. */
export function sampleRows(correct, n, tag = "") {
  return correct.flatMap((c, i) =>
    Array.from({length: n}, (_, j) => ({
      id: `p${i}`,
      question: `What is ${i} + 10?`,
      gold: `${i + 10}`,
      level: (i % 3) + 1,
      response: `Try ${tag}${j}: ${i} + 10 is $\\boxed{${j < c ? i + 10 : 100 + (j % 3)}}$.`,
      correct: j < c
    }))
  );
}

/** A study with a run for each key, the first being the base. Each value lists its problems' correct samples. */
export async function simulatedStudy(runs, n) {
  const folder = scratch();
  const dir = join(folder, "study");
  writeDump(join(dir, "study.yaml"), "title: Simulated samples\nsimulated: true\n");
  for (const [i, [run, correct]] of Object.entries(runs).entries()) {
    const dump = writeDump(join(folder, `${run}.jsonl`), sampleRows(correct, n, run));
    await addDumps(dir, [dump], {run, role: i === 0 ? "base" : "rl", benchmark: "sums", notify() {}});
  }
  return dir;
}

/** The content of every file of a study, but for its cache. */
export function snapshot(dir) {
  const names = globSync("**", {cwd: dir, dot: true, ignore: ".cache/**"}).sort();
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(dir, name), "latin1")]));
}

/** Starts the built command. */
export function startPassk(args, options = {}) {
  const child = spawn(process.execPath, [join(PACKAGE_ROOT, "dist/cli/passk.js"), ...args], options);
  const output = {stdout: "", stderr: ""};
  for (const name of ["stdout", "stderr"]) child[name].on("data", (data) => (output[name] += data));
  const done = new Promise((resolve) => child.on("close", (status) => resolve({status, ...output})));
  return {child, output, done};
}

export function passk(args, options) {
  return startPassk(args, options).done;
}
