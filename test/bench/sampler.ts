// The sampler beside a bare loop of requests at the same concurrency, against a fake server in a process of its own.
//   npx tsx test/bench/sampler.ts [problems=64] [n=256] [concurrency=256] [milliseconds a response=1000]
// The sampler's time is the whole of bringing the study up to date: journal, grading and Parquet included.
import {fork} from "node:child_process";
import {once} from "node:events";
import {mkdtemp, rm, writeFile} from "node:fs/promises";
import {tmpdir} from "node:os";
import {join} from "node:path";
import OpenAI from "openai";
import {Study} from "../../loaders/study/study.js";
import {updateStudy} from "../../loaders/site/update.js";
import {fakeVllm} from "../support/fake-vllm.js";

const [problems = 64, n = 256, concurrency = 256, latency = 1000] = process.argv.slice(2).map(Number);
const total = problems * n;

if (process.send) {
  // About 500 tokens each, so by default this plays a server that makes over 100,000 tokens a second.
  const respond = ({seed}) => `${"Therefore the remainder follows. ".repeat(80)}${seed} gives \\boxed{${seed % 7}}.`;
  let count = 0;
  const server = await fakeVllm({respond, latency: () => latency * (0.5 + ((count++ * 0.618) % 1))});
  process.send(server.url);
} else {
  const child = fork(new URL(import.meta.url), process.argv.slice(2));
  const dir = await mkdtemp(join(tmpdir(), "passk-bench-"));
  try {
    const [url] = await once(child, "message");
    // Otherwise whichever goes first pays for warming up the server and the client.
    await bareLoop(url, 2 * concurrency);
    const bare = await measure(() => bareLoop(url, total));
    const ours = await measure(await sampler(dir, url));
    const stored = (await (await Study.open(dir)).samples("bench", "base")).length;
    if (stored !== total) throw new Error(`${stored} samples were stored, not ${total}.`);
    console.table({"bare loop": bare, passk: ours});
    const share = ours["samples/s"] / bare["samples/s"];
    console.log(
      `${total} samples, ${concurrency} at a time: ${(100 * share).toFixed(1)}% of the bare loop's throughput`
    );
  } finally {
    child.kill();
    await rm(dir, {recursive: true});
  }
}

async function measure(work: () => Promise<unknown>) {
  const [began, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const {user, system} = process.cpuUsage(cpu);
  const rate = (1000 * total) / (performance.now() - began);
  return {"samples/s": +rate.toFixed(1), "CPU ms a sample": +((user + system) / 1000 / total).toFixed(2)};
}

function bareLoop(baseURL: string, requests: number) {
  const api = new OpenAI({baseURL, apiKey: "none"});
  let seed = 0;
  const work = async () => {
    while (seed < requests)
      await api.completions.create({model: "fake-model", prompt: "Q", max_tokens: 4096, seed: seed++});
  };
  return Promise.all(Array.from({length: concurrency}, work));
}

async function sampler(dir: string, server: string) {
  const lines = Array.from({length: problems}, (_, id) =>
    JSON.stringify({id, question: `Question ${id}`, answer: "3"})
  );
  await writeFile(join(dir, "problems.jsonl"), lines.join("\n"));
  const sample = {server, model: "fake-model", n, concurrency, template: "{question}", max_tokens: 4096};
  await writeFile(
    join(dir, "study.yaml"),
    JSON.stringify({benchmarks: {bench: {problems: "problems.jsonl"}}, runs: {base: {sample}}})
  );
  return () => updateStudy(dir, {sample: {output: {write: () => true}}});
}
