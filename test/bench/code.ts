// `passk add --execute` beside EvalPlus from PyPI: the same samples, the same cores, by the clock.
//
//   npx tsx test/bench/code.ts PUBLIC_FOLDER [VENV] [--tasks N]
//
// Both first compute the expected answers and keep them. The second row is new programs against those kept answers.
// Without VENV, a Python environment with EvalPlus is made in a temporary folder. Run `npm run build:command` first.
import {execFileSync} from "node:child_process";
import {mkdtempSync, readFileSync, rmSync, statSync, writeFileSync} from "node:fs";
import {availableParallelism, tmpdir} from "node:os";
import {join} from "node:path";
import {parseArgs} from "node:util";
import {gunzipSync} from "node:zlib";
import {PACKAGE_ROOT} from "../../loaders/package.js";
import {Study} from "../../loaders/study/study.js";

const {values, positionals} = parseArgs({allowPositionals: true, options: {tasks: {type: "string", default: "164"}}});
const [folder, given] = positionals;
if (!folder) throw new Error("usage: npx tsx test/bench/code.ts PUBLIC_FOLDER [VENV] [--tasks N]");

const work = mkdtempSync(join(tmpdir(), "passk-code-"));
process.on("exit", () => rmSync(work, {recursive: true, force: true}));
const venv = given ?? join(work, "venv");
if (!given) {
  // The rest of what it asks for is for sampling from models.
  const needs =
    "wget tempdir multipledispatch appdirs numpy tqdm termcolor fire rich psutil datasets tree-sitter tree-sitter-python";
  execFileSync("/usr/bin/env", ["python3", "-m", "venv", venv]);
  execFileSync(join(venv, "bin/pip"), ["install", "--quiet", ...needs.split(" ")], {stdio: "inherit"});
  execFileSync(join(venv, "bin/pip"), ["install", "--quiet", "--no-deps", "evalplus==0.3.1"], {stdio: "inherit"});
}

const firstLines = (bytes) => bytes.toString().trim().split("\n").slice(0, Number(values.tasks));
const problems = join(work, "problems.jsonl");
writeFileSync(
  problems,
  firstLines(gunzipSync(readFileSync(join(folder, "problems/HumanEvalPlus.jsonl.gz")))).join("\n")
);
const rows = firstLines(readFileSync(join(folder, "evalplus/generated.jsonl"))).map((line) => JSON.parse(line));
const cores = `${availableParallelism()}`;

/** Until it ends, or until it writes `result`: EvalPlus lingers for up to 20 s after that, which is not counted. */
function seconds(command, args, env = {}, result = undefined) {
  const start = Date.now();
  execFileSync(command, args, {cwd: work, env: {...process.env, ...env}, stdio: "pipe", maxBuffer: 2 ** 28});
  return +(((result ? statSync(result).mtimeMs : Date.now()) - start) / 1000).toFixed(1);
}

const table = {};
for (const [run, name] of Object.entries({first: "first run", next: "expected answers kept"})) {
  // The comment makes each program new, so that no verdict comes from the cache.
  const samples = join(work, `${run}.jsonl`);
  writeFileSync(
    samples,
    rows.map((row) => `${JSON.stringify({...row, completion: `${row.completion}\n# ${run}`})}\n`).join("")
  );
  const passk = seconds(process.execPath, [
    ...[join(PACKAGE_ROOT, "dist/cli/passk.js"), "add", "study", samples, "--run", run, "--benchmark", "he"],
    ...["--problems", problems, "--execute", "--jobs", cores]
  ]);
  const results = join(work, `${run}_eval_results.json`);
  const evalPlus = seconds(
    join(venv, "bin/python"),
    ["-m", "evalplus.evaluate", "--dataset", "humaneval", "--samples", samples, "--parallel", cores],
    {HUMANEVAL_OVERRIDE_PATH: problems, XDG_CACHE_HOME: join(work, "cache")},
    results
  );
  const theirs = JSON.parse(readFileSync(results, "utf8")).eval;
  const passes = (id) => theirs[id][0].base_status === "pass" && theirs[id][0].plus_status === "pass";
  const ours = await (await Study.open(join(work, "study"))).samples("he", run);
  const differing = ours.filter(({problem, correct}) => correct !== passes(problem)).map(({problem}) => problem);
  table[name] = {"passk, s": passk, "EvalPlus, s": evalPlus, "verdicts that differ": differing.join(" ") || "none"};
}
console.log(`${rows.length} samples of HumanEval+, on ${cores} cores`);
console.table(table);
