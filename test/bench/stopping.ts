// What stopping early saves, and whether it biases anything, through the whole sampler. Its fake server has a process
// of its own, and takes twice as long over a wrong answer.
//   npx tsx test/bench/stopping.ts saving COUNTS.csv [n=128] [milliseconds a right response=600]
//   npx tsx test/bench/stopping.ts bias COUNTS.csv [benchmarks=40]
// What it costs in the band's width, and how good a dry run's forecast is, need no server:
//   npx tsx test/bench/stopping.ts price COUNTS.csv [n=128]
// COUNTS.csv has the columns model, idx, n and correct, for two models. Each problem's success rate is correct / n.
import {fork} from "node:child_process";
import {once} from "node:events";
import {readFileSync} from "node:fs";
import {mkdtemp, rm, writeFile} from "node:fs/promises";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {csvParse, deviation, groups, mean, range, sum} from "d3";
import OpenAI from "openai";
import {expectedSamples} from "../../loaders/sampling/need.js";
import {openReport} from "../../loaders/site/report.js";
import {updateStudy} from "../../loaders/site/update.js";
import {sha256} from "../../loaders/sha256.js";
import {seededRandom} from "../../src/lib/random.js";
import {allSamples, countsOf} from "../../src/lib/report/rows.js";
import {compareCounts} from "../../src/lib/stats/compare.js";
import {meanPassAtRates, passAtRate, passOf} from "../../src/lib/stats/pass.js";
import {settledAt, stoppedCount} from "../../src/lib/stats/stopping.js";
import {fakeVllm} from "../support/fake-vllm.js";

const [mode, file, size, slowness] = process.argv.slice(2);
const RUNS = ["base", "trained"];
const CONCURRENCY = 256;
const rates = groups(csvParse(readFileSync(file, "utf8")), ({model}) => model).map(([, rows]) =>
  rows.map(({n, correct}) => Number(correct) / Number(n))
);
const latency = mode === "saving" ? Number(slowness ?? 600) : 20;

if (process.send) await serve();
else if (mode === "price") price();
else {
  const child = fork(new URL(import.meta.url), process.argv.slice(2));
  const dir = await mkdtemp(join(tmpdir(), "passk-bench-"));
  try {
    const [url] = await once(child, "message");
    const log = async () => (child.send("log"), (await once(child, "message"))[0] as Logged[]);
    await (mode === "saving" ? saving(dir, url, log) : bias(dir, url));
  } finally {
    child.kill();
    await rm(dir, {recursive: true});
  }
}

/** When a request arrived, and how long the server took over it. */
type Logged = [time: number, takes: number];

async function serve() {
  const draw = (...what) => parseInt(sha256(what.join()).slice(0, 8), 16) / 2 ** 32;
  const isRight = ({model, prompt, seed}) => draw(model, prompt, seed) < rates[RUNS.indexOf(model)][parseInt(prompt)];
  const log: Logged[] = [];
  const server = await fakeVllm({
    models: RUNS,
    respond: ({body}) => `Seed ${body.seed} gives \\boxed{${isRight(body) ? 1 : 2}}.`,
    latency(body) {
      server.requests.length = 0;
      const takes = latency * (0.5 + draw(body.seed)) * (isRight(body) ? 1 : 2);
      log.push([performance.now(), takes]);
      return takes;
    }
  });
  process.on("message", () => process.send(log.splice(0)));
  process.send(server.url);
}

/** Samples both runs. Each problem is given as its row of `rates`. */
async function sample(dir: string, server: string, rows: number[], n: number, stop_after: object) {
  const problems = rows.map((row, id) => JSON.stringify({id, question: `${row} is problem ${id}`, answer: "1"}));
  await writeFile(join(dir, "problems.jsonl"), problems.join("\n"));
  const runs = RUNS.map((model) => [model, {sample: {server, model, n, stop_after, template: "{question}"}}]);
  const study = {benchmarks: {bench: {problems: "problems.jsonl"}}, runs: Object.fromEntries(runs)};
  await writeFile(join(dir, "study.yaml"), JSON.stringify(study));
  await updateStudy(dir, {sample: {output: {write: () => true}}});
}

/** The mean number of requests that the server was working on between two times. */
function load(log: Logged[], from: number, to: number): number {
  return sum(log, ([time, takes]) => Math.max(0, Math.min(to, time + takes) - Math.max(from, time))) / (to - from);
}

async function saving(dir: string, url: string, log: () => Promise<Logged[]>) {
  const [n, problems] = [Number(size ?? 128), rates[0].length];
  const api = new OpenAI({baseURL: url, apiKey: "none"});
  let seed = 0;
  const loop = async () => {
    while (seed < 12 * CONCURRENCY)
      await api.completions.create({model: RUNS[0], prompt: `${seed % problems}`, seed: seed++});
  };
  await Promise.all(range(CONCURRENCY).map(loop));
  const bare = await log();
  await sample(dir, url, range(problems), n, {correct: 8, at_least: 16});
  const ours = await log();

  const {runs} = await (await openReport(dir)).summary("bench");
  const counted = sum(runs, ({n: each, c}) =>
    sum(each, (size, i) => size + Number(size < n && size >= 16 && c[i] === 7))
  );
  const share = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;
  console.log(`n = ${n}: asked for ${ours.length} samples, ${share(ours.length, 2 * problems * n)} of them all.`);
  console.log(`${share(ours.length - counted, ours.length)} of those came after their problem was settled.`);
  // Wrong answers are slower and grow commoner, so throughput is compared as the server's load, and not in samples.
  const bareLoad = load(bare, bare[3 * CONCURRENCY][0], bare.at(-1)[0]);
  const ourLoad = load(ours, ours[0][0], ours.at(-1)[0]);
  console.log(`From its first request to its last, the server worked on ${ourLoad.toFixed(1)} at a time.`);
  console.log(`That is ${share(ourLoad, bareLoad)} of the ${bareLoad.toFixed(1)} of a bare loop in its steady state.`);
}

async function bias(dir: string, url: string) {
  const [benchmarks, each, n, random] = [Number(size ?? 40), 30, 32, seededRandom(1)];
  const rows = range(benchmarks * each).map(() => Math.floor(random() * rates[0].length));
  await sample(dir, url, rows, n, {correct: 2, at_least: 4});
  const {runs} = await (await openReport(dir)).summary("bench");

  const errors = (estimate, k: number) => {
    const all = runs.flatMap((run, i) => rows.map((row, at) => estimate(run, at) - passAtRate(rates[i][row], k)));
    return `${(100 * mean(all)).toFixed(2)} ± ${((100 * deviation(all)) / Math.sqrt(all.length)).toFixed(2)}`;
  };
  console.log("The mean error in points, with its standard error:");
  for (const k of [1, 2, 4, 8, 16, 32])
    console.log(`  pass@${k}: ${errors((run, at) => passOf(countsOf(run, [at])[0], k), k)}`);
  console.log(`  raw c/n: ${errors((run, at) => allSamples(run).c[at] / allSamples(run).n[at], 1)}`);

  const [before, after] = rates.map((own) => meanPassAtRates(own, range(1, n + 1)));
  const held = range(benchmarks).filter((b) => {
    const [parent, run] = runs.map((own) => countsOf(own, range(b * each, (b + 1) * each)));
    const {lower, upper} = compareCounts(parent, run).band;
    return after.every((pass, i) => lower[i] <= pass - before[i] && pass - before[i] <= upper[i]);
  });
  console.log(
    `The paired band held the true difference at every k on ${held.length} of ${benchmarks} benchmarks of ${each} problems.`
  );
}

function price() {
  const [rule, random] = [{correct: 8, atLeast: 16, n: Number(size ?? 128)}, seededRandom(1)];
  const countOf = (outcomes: boolean[]) => ({n: outcomes.length, c: outcomes.filter(Boolean).length});
  const rounds = range(10).map(() => {
    const runs = rates.map((own) => own.map((rate) => range(rule.n).map(() => random() < rate)));
    const [full, stopped] = [countOf, (outcomes) => stoppedCount(outcomes, rule)].map((count) => {
      const {lower, upper} = compareCounts(runs[0].map(count), runs[1].map(count)).band;
      return upper.map((value, i) => value - lower[i]);
    });
    const forecast = sum(runs.flat(), (outcomes) => {
      const first = countOf(outcomes.slice(0, rule.atLeast));
      return expectedSamples(first, first, rule);
    });
    const needed = sum(runs.flat(), (outcomes) => (settledAt(outcomes, rule) ?? rule.n) - rule.atLeast);
    return [stopped[0] / full[0], stopped.at(-1) / full.at(-1), forecast / needed];
  });
  const [first, last, forecast] = range(3).map((i) => `${(100 * mean(rounds, (ratios) => ratios[i] - 1)).toFixed(1)}%`);
  console.log(`Over 10 simulations, the paired band was ${first} wider at k = 1, and ${last} at k = ${rule.n}.`);
  console.log(`The forecast of the further samples, from the first ${rule.atLeast}, was off by ${forecast}.`);
}
