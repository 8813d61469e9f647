// Uses an installed `passk` as a new user would. Root ignores permissions, so under root it runs as nobody.
import assert from "node:assert/strict";
import {execFile, spawn} from "node:child_process";
import {once} from "node:events";
import {chmodSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {promisify} from "node:util";
import {fakeVllm} from "../support/fake-vllm.js";

const NOBODY = 65534;
const bin = process.argv[2];
const cwd = mkdtempSync(join(tmpdir(), "passk-user-"));
const options = {
  cwd,
  env: {...process.env, HOME: cwd, TMPDIR: cwd},
  ...(process.getuid?.() === 0 && {uid: NOBODY, gid: NOBODY})
};
const passk = async (...args) => (await promisify(execFile)(bin, args, options)).stdout;

async function served(...args) {
  const child = spawn(bin, ["serve", ...args, "--port", "0"], {...options, stdio: ["ignore", "pipe", "inherit"]});
  try {
    const [url] = /http\S+/.exec(await Promise.race([once(child.stdout, "data"), once(child, "exit")]));
    assert.match(await (await fetch(url)).text(), /<main/);
    return await (await fetch(`${url}data/manifest.json`)).json();
  } finally {
    child.kill();
  }
}

const server = await fakeVllm({respond: ({seed}) => `Simulated try ${seed}: \\boxed{${seed % 2 ? 4 : 5}}`});
try {
  mkdirSync(join(cwd, "study"));
  for (const folder of [cwd, join(cwd, "study")]) chmodSync(folder, 0o777);
  writeFileSync(join(cwd, "study/sums.jsonl"), '{"id": "a", "question": "What is 2 + 2?", "answer": "4"}\n');
  writeFileSync(join(cwd, "rl.csv"), "id,response\na,The answer is 4.\na,So the answer is 4.\n");
  const sample = `{server: "${server.url}", model: fake-model, n: 4, template: "Q: {question}", max_tokens: 32}`;
  writeFileSync(
    join(cwd, "study/study.yaml"),
    `simulated: true\nbenchmarks: {sums: {problems: sums.jsonl}}\nruns: {base: {role: base, sample: ${sample}}}\n`
  );

  await passk("sample", "study");
  await passk("add", "study", "rl.csv", "--run", "rl", "--role", "rl");
  const {runs} = JSON.parse(await passk("stats", "study", "--json"));
  assert.deepEqual(
    runs.map(({run, samples, pass}) => [run, samples, pass[0]]),
    [
      ["base", 4, 0.5],
      ["rl", 2, 1]
    ]
  );
  await passk("figure", "study", "curves", "--out", "curves.pdf");
  assert.match(readFileSync(join(cwd, "curves.pdf"), "latin1"), /^%PDF.*\/FontFile2/s);
  const query = "SELECT count(*) AS n FROM samples JOIN traces USING (trace), (FROM paper_curves LIMIT 1)";
  assert.equal(await passk("sql", "study", query), "n\n6\n");
  const script = `import {openStudy} from "passk-explorer"; console.log((await (await openStudy("${cwd}/study")).sql("${query}"))[0].n + "")`;
  const beside = {...options, cwd: join(bin, "../../..")};
  assert.equal(
    (await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], beside)).stdout,
    "6\n"
  );
  assert.equal((await served("study")).runs.length, 2);

  mkdirSync(join(cwd, "study/notebooks"));
  writeFileSync(
    join(cwd, "study/notebooks/mine.md"),
    "# My finding\n\n```js\ncurvesFigure(await study.comparison())\n```\n"
  );
  await passk("build", "study", "--out", "site");
  assert.match(readFileSync(join(cwd, "site/notebooks/mine.html"), "utf8"), /<h1>My finding<\/h1>/);
  await passk("build", "study", "--out", "site", "--traces", "none");
  assert(existsSync(join(cwd, "site/traces.html")));
  assert.equal(JSON.parse(readFileSync(join(cwd, "site/data/manifest.json"), "utf8")).traces, "none");

  const bundled = await served();
  assert(bundled.bundled && bundled.runs.length >= 2, "The bundled study is missing.");
} finally {
  await server.close();
  rmSync(cwd, {recursive: true, force: true});
}
