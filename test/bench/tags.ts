// npx tsx test/bench/tags.ts [DUMPS] [--without-slips]: what tags cost at the paper's size.
import {spawn} from "node:child_process";
import {once} from "node:events";
import {mkdirSync, mkdtempSync, rmSync, writeFileSync, readFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {parseArgs} from "node:util";
import {addBoth, measure, PASSK} from "./commands.js";
import {writeWorkload} from "./workload.js";

const TAGS = {waits: "{match: '\\bwait\\b'}", loops: "{builtin: loops}", slips: "{builtin: slips}"};
const {values, positionals} = parseArgs({allowPositionals: true, options: {"without-slips": {type: "boolean"}}});
const work = mkdtempSync(join(tmpdir(), "passk-bench-"));
const [dumps = join(work, "dumps")] = positionals;

function declare(study, names) {
  const path = join(study, "study.yaml");
  const rest = readFileSync(path, "utf8").replace(/^tags: .*\n/m, "");
  writeFileSync(path, `tags: {${names.map((name) => `${name}: ${TAGS[name]}`).join(", ")}}\n${rest}`);
}

/** From starting the server with no cache to holding what a first chart is drawn from. */
async function firstSummary(study) {
  rmSync(join(study, ".cache"), {recursive: true, force: true});
  const start = performance.now();
  const server = spawn(process.execPath, [PASSK, "serve", study, "--port", "0"], {stdio: ["ignore", "pipe", "ignore"]});
  try {
    const [url] = /http:\S+\//.exec(await once(server.stdout, "data"));
    const {benchmarks} = await (await fetch(`${url}data/manifest.json`)).json();
    await (await fetch(`${url}data/${benchmarks[0].folder}/summary.json`)).json();
    return {seconds: (performance.now() - start) / 1000};
  } finally {
    server.kill();
    await once(server, "exit");
  }
}

try {
  if (positionals.length === 0) await writeWorkload(dumps);
  const rows = {};
  const study = join(work, "study");
  for (const names of [[], Object.keys(TAGS)]) {
    rmSync(study, {recursive: true, force: true});
    mkdirSync(study);
    writeFileSync(join(study, "study.yaml"), "title: Bench\n");
    declare(study, names);
    rows[`add, ${names.length} tags`] = measure(...addBoth(study, dumps));
    rows[`serve, ${names.length} tags`] = await firstSummary(study);
  }
  for (const name of Object.keys(TAGS).filter((name) => !(name === "slips" && values["without-slips"]))) {
    declare(study, [name]);
    const query = [PASSK, "sql", study, `SELECT run, avg(${name}) FROM samples GROUP BY run`];
    rows[`sql on ${name}`] = measure(query);
    rows[`sql on ${name}, again`] = measure(query);
  }
  console.table(rows);
} finally {
  rmSync(work, {recursive: true, force: true});
}
