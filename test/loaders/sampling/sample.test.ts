import {appendFileSync, readdirSync, writeFileSync} from "node:fs";
import * as fs from "node:fs";
import {join, relative} from "node:path";
import {describe, expect, it, vi} from "vitest";
import {siteData} from "../../../loaders/site/data.js";
import {seededRandom} from "../../../src/lib/random.js";
import {range, serve} from "./serve.js";
import {newStudy, problemRows} from "./study.js";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return {...real, writeFileSync: vi.fn(real.writeFileSync)};
});

const never = new Promise(() => {});
const places = (samples) => samples.map(({problem, sample}) => `${problem}.${sample}`);
const grid = (problems, n) => range(problems).flatMap((i) => range(n).map((sample) => `p${i}.${sample}`));
const seedsAsked = ({requests}) => requests.flatMap(({seed, n}) => range(n).map((i) => seed + i));
const journalLines = (study) =>
  study
    .contents("sampling")
    .split("\n")
    .filter((line) => line.includes('"response"')).length;

/** Stops a run of 3 × 4 with everything in but sample 2 of the first problem, which is a long one. */
async function interrupted() {
  const server = await serve({latency: (body) => (body === server.requests[6] ? never : 0)});
  const study = newStudy(server, {base: {concurrency: 2}});
  const stopping = new AbortController();
  const running = study.sample({signal: stopping.signal, timeScale: 1e3}).catch((reason) => reason);
  await vi.waitUntil(() => server.requests.length === 12 && journalLines(study) === 11, {timeout: 60_000});
  stopping.abort("stop");
  expect(await running).toBe("stop");
  return {server, study};
}

describe("a run", () => {
  it("gets n graded samples of each problem, breadth first, each with its own seed", async () => {
    const server = await serve();
    const study = newStudy(server, {base: {concurrency: 1}});
    await study.sample();
    const samples = await study.samples();
    expect(places(samples)).toEqual(grid(3, 4));
    expect(server.requests.map(({prompt}) => prompt.at(-1)).join("")).toBe("012012012012");
    expect(new Set(samples.map(({seed}) => seed)).size).toBe(12);
    for (const {seed, response, correct, finish, tokens} of samples) {
      expect([response, correct, finish]).toEqual([`Seed ${seed} gives \\boxed{${seed % 4}}.`, seed % 4 === 1, "stop"]);
      expect(tokens).toBe(10 + `${seed}`.length);
    }
    expect(study.said).toMatch(/12\/12 samples, [\d,]+ tokens\/s, pass@1 25.0%/);
    expect(study.contents("store")).toContain("vllm 0.0-fake");
  });

  it("contacts no server when nothing is missing, and asks only for the rest when n is raised", async () => {
    const server = await serve();
    const study = newStudy(server, {base: {batch: 3}});
    await study.sample();
    const [before, contacts] = [await study.samples(), server.paths.length];
    await study.sample();
    expect(server.paths).toHaveLength(contacts);

    study.declare({base: {n: 9, batch: 5}});
    await study.sample();
    const after = await study.samples();
    expect(places(after)).toEqual(grid(3, 9));
    expect(after.filter(({sample}) => sample < 4)).toEqual(before);
    expect(seedsAsked(server).sort()).toEqual(after.map(({seed}) => seed).sort());
  });

  it("comes out the same through any faults, batches and replicas", async () => {
    const calm = newStudy(await serve(), {base: {n: 12}});
    await calm.sample();
    const random = seededRandom(1);
    const faulty = () =>
      serve({
        fault: () => random() < 0.2 && [500, 503, "reset", "garbage"][Math.floor(4 * random())],
        respond: ({seed}) =>
          random() < 0.1 ? {text: "Seed", finish: "abort"} : `Seed ${seed} gives \\boxed{${seed % 4}}.`
      });
    const servers = [await faulty(), await faulty()];
    const stormy = newStudy(servers[0], {base: {n: 12, batch: 3, server: servers.map(({url}) => url)}});
    await stormy.sample();
    expect(await stormy.samples()).toEqual(await calm.samples());
  });

  it("catches up on a problem that is added later", async () => {
    const server = await serve();
    const study = newStudy(server);
    await study.sample();
    study.write("sums.jsonl", problemRows(4));
    await study.sample();
    expect(places(await study.samples())).toEqual(grid(4, 4));
    expect(server.requests).toHaveLength(16);
  });

  it("takes turns with the others on its server, within one concurrency", async () => {
    const server = await serve({models: ["fake-model", "tuned"], latency: () => 1});
    const study = newStudy(server, {base: {n: 2, concurrency: 1}, rl: {n: 2, concurrency: 1, model: "tuned"}});
    await study.sample();
    expect(server.requests.map(({model}) => model[0]).join("")).toBe("ffftttfffttt");
    expect(server.mostInFlight).toBe(1);
    expect(places(await study.samples("rl"))).toEqual(grid(3, 2));
  });

  it("can be sampled alone, while another's model is not served", async () => {
    const server = await serve();
    const study = newStudy(server, {base: {}, rl: {model: "tuned"}});
    await expect(study.sample()).rejects.toThrow(/no model named “tuned”[^]*--run/);
    expect(server.requests).toEqual([]);
    await study.sample({runs: ["base"]});
    expect(await study.samples()).toHaveLength(12);
  });

  it("is sampled by the data loaders, unless they are told not to", async () => {
    const server = await serve();
    const study = newStudy(server);
    await siteData(study.dir, {sample: false});
    expect(server.paths).toEqual([]);
    const site = await siteData(study.dir, {sample: true});
    expect(JSON.parse(fs.readFileSync(join(site, "manifest.json"), "utf8")).runs).toMatchObject([{name: "base"}]);
    expect(study.contents(relative(study.dir, site))).not.toContain("127.0.0.1");
  });

  it("states its size in a dry run", async () => {
    const server = await serve();
    const lines = [];
    await newStudy(server, {base: {n: 1000}}).sample({dryRun: (line) => lines.push(line)});
    expect(lines).toEqual(["base on sums: 3,000 samples to go, at most 768,000 tokens"]);
    expect(server.paths).toEqual([]);
  });

  it("writes its key nowhere", async () => {
    const study = newStudy(await serve({key: "sk-very-secret", fault: (i) => i === 0 && 500}));
    await study.sample({env: {VLLM_API_KEY: "sk-very-secret"}});
    expect(await study.samples()).toHaveLength(12);
    expect(study.contents() + study.said).not.toContain("very-secret");
  });
});

describe("a half-finished run", () => {
  it("shows whole rounds only, and goes on with just what is missing", async () => {
    const {server, study} = await interrupted();
    expect(places(await study.samples())).toEqual(grid(3, 2));
    await study.sample();
    expect(server.requests.slice(12)).toEqual([server.requests[6]]);
    expect(places(await study.samples())).toEqual(grid(3, 4));
    expect(journalLines(study)).toBe(0);
  });

  it("survives a torn last line", async () => {
    const {study} = await interrupted();
    const journal = readdirSync(join(study.dir, "sampling")).find((name) => name.endsWith(".jsonl"));
    appendFileSync(join(study.dir, "sampling", journal), '{"problem":"p0","sample":2,"response":"Se');
    await study.sample();
    expect(places(await study.samples())).toEqual(grid(3, 4));
  });

  it("stops at a full disk, and keeps what was written", async () => {
    const server = await serve();
    const study = newStudy(server, {base: {concurrency: 1}});
    const write = vi.mocked(fs.writeFileSync).getMockImplementation();
    vi.mocked(fs.writeFileSync).mockImplementation((file, text) => {
      if (server.requests.length < 8) return write(file, text);
      write(file, text.slice(0, 20));
      throw Object.assign(new Error("no space left on device"), {code: "ENOSPC"});
    });
    await expect(study.sample()).rejects.toThrow(/The disk is full.\nFree some space/);
    vi.mocked(fs.writeFileSync).mockImplementation(write);
    await study.sample();
    expect(places(await study.samples())).toEqual(grid(3, 4));
    expect(server.requests).toHaveLength(13);
  });

  it("finishes the rest when one request always fails, and scores nothing for it", async () => {
    const server = await serve({fault: (i, {seed}) => i > 2 && seed === server.requests[0].seed + 3 && 500});
    const study = newStudy(server, {base: {concurrency: 1}});
    await expect(study.sample()).rejects.toThrow(/failed 12 times/);
    expect(places(await study.samples())).toEqual(grid(3, 3));
    expect(journalLines(study)).toBe(2);
  });
});

describe("changed conditions", () => {
  it("start afresh for new settings, and bring the old samples back with the old ones", async () => {
    const server = await serve({respond: ({body}) => `At ${body.temperature}`});
    const study = newStudy(server);
    const texts = async (block) => {
      study.declare({base: block});
      await study.sample();
      return (await study.samples()).map(({response}) => response);
    };
    expect(await texts({})).toEqual(Array(12).fill("At 0.6"));
    expect(await texts({temperature: 1, n: 2})).toEqual(Array(6).fill("At 1"));
    expect(await texts({})).toEqual(Array(12).fill("At 0.6"));
    expect(server.requests).toHaveLength(18);
  });

  it("fit max_tokens to the context with a warning, and refuse another context later", async () => {
    const server = await serve({context: 100});
    const study = newStudy(server, {base: {max_tokens: undefined}});
    await study.sample();
    expect(new Set(server.requests.map(({max_tokens}) => max_tokens))).toEqual(new Set([96]));
    expect(study.said).toContain("max_tokens is 16,384, but the server's context is 100 tokens");
    expect((await study.open()).shownParts("sums", "base")[0].settings.maxTokens).toBe(100);

    server.options.context = 200;
    study.declare({base: {max_tokens: undefined, n: 5}});
    await expect(study.sample()).rejects.toThrow(/context of 100 tokens and the server now has 200/);
  });

  it("refuse an edited question", async () => {
    const study = newStudy(await serve());
    await study.sample();
    study.write("sums.jsonl", problemRows(3).with(1, {id: "p1", question: "Question 1, put differently", answer: "1"}));
    await expect(study.sample()).rejects.toThrow(/p1/);
  });
});

describe("before any server is contacted", () => {
  it("a problem with no gold is refused", async () => {
    const server = await serve();
    const study = newStudy(server);
    study.write("sums.jsonl", [...problemRows(2), {id: "bare", question: "Why?"}]);
    await expect(study.sample()).rejects.toThrow(/gold/);
    expect(server.paths).toEqual([]);
  });

  it("a missing image is refused, and once it is there it is sent", async () => {
    const server = await serve();
    const study = newStudy(server, {base: {template: "chat", n: 1}});
    study.write("sums.jsonl", [
      {id: "p0", question: "Count <image1> these.", answer: "B", options: ["0", "1"], image: "p0.png"}
    ]);
    await expect(study.sample()).rejects.toThrow(/p0.png is missing/);
    expect(server.paths).toEqual([]);

    const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
    writeFileSync(join(study.dir, "p0.png"), Buffer.from(png, "base64"));
    await study.sample();
    expect(server.requests[0].messages[0].content).toEqual([
      {type: "text", text: "Count "},
      {type: "image_url", image_url: {url: `data:image/png;base64,${png}`}},
      {type: "text", text: expect.stringContaining(" these.\nChoices:\n(A) 0\n(B) 1\n")}
    ]);
  });
});
