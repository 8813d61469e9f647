import {cpSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {describe, expect, it} from "vitest";
import {firstAnswer} from "../../../loaders/measures/guess.js";
import {addScores} from "../../../loaders/measures/imported.js";
import {scorings} from "../../../loaders/measures/perplexity.js";
import {measureFiles, problemColumns} from "../../../loaders/measures/site.js";
import {BUNDLED_STUDY} from "../../../loaders/package.js";
import {Study} from "../../../loaders/study/study.js";
import {surpriseSpans, traceSurprise} from "../../../src/lib/measures/surprise.js";
import {failure} from "../../support/fake-hosted.js";
import {scratch} from "../../support/study.js";
import {range, serve} from "../sampling/serve.js";
import {newStudy, problemRows} from "../sampling/study.js";

async function published(study) {
  const files = await measureFiles(await study.open());
  const attachment = async (name) => (files.has(name) ? JSON.parse(Buffer.from(files.get(name)).toString()) : null);
  const measures = await attachment("measures.json");
  const scores = measures?.perplexity[0] && (await attachment(measures.perplexity[0].file));
  return {files, attachment, ...measures, scores};
}

const scoring = ({requests}) => requests.filter(({echo}) => echo);

describe("perplexity", () => {
  const measures = {perplexity: [{run: "base", of: ["base", "rl", "solutions"], problems: ["p1"], samples: 2}]};
  // The fake gives a word −0.5, and each byte of anything else −2. "≤" has three.
  const respond = ({body}) => (body.model === "tuned" ? " so it is" : " so≤");
  const setUp = async (options = {}, block = {}) => {
    const server = await serve({models: ["fake-model", "tuned"], respond, ...options});
    const study = newStudy(server, {base: block, rl: {model: "tuned"}}, {measures});
    study.write(
      "sums.jsonl",
      problemRows(3).map((row) => ({...row, solution: "Add 1"}))
    );
    return {server, study};
  };

  it.each([
    ["vllm", "{question}"],
    ["vllm", "chat"],
    ["sglang", "{question}"],
    ["sglang", "chat"]
  ])("counts the response's tokens and not the prompt's (%s, %s)", async (software, template) => {
    const {server, study} = await setUp({software}, {template});
    await study.sample();
    const site = await published(study);
    expect(site.scores).toEqual([
      ...range(2).map((sample) => ({run: "base", problem: "p1", sample, tokens: 4, perplexity: Math.exp(6.5 / 4)})),
      ...range(2).map((sample) => ({run: "rl", problem: "p1", sample, tokens: 3, perplexity: Math.exp(0.5)})),
      {run: "solutions", problem: "p1", sample: 0, tokens: 3, perplexity: Math.exp(4.5 / 3)}
    ]);
    const [scored] = await traceSurprise(site, "sums", (await study.samples())[4]);
    expect(surpriseSpans(scored)).toEqual([
      {start: 0, end: 3, surprise: 0.5},
      {start: 3, end: 4, surprise: 6}
    ]);
    expect(scoring(server).map(({model}) => model)).toEqual(Array(3).fill("fake-model"));

    const contacts = server.paths.length;
    await study.sample();
    expect(server.paths).toHaveLength(contacts);
    expect(Buffer.concat([...site.files.values()]).toString()).not.toMatch(/127\.0\.0\.1|checkpoints|passk-sampling/);
  });

  it.each(["vllm", "sglang"])("leaves out a <think> that the chat template wrote (%s)", async (software) => {
    const block = {template: "chat", chat_template_kwargs: {enable_thinking: true}};
    const {study} = await setUp({software, respond: () => ({reasoning: "Well", text: "Yes"})}, block);
    await study.sample();
    const sample = (await study.samples())[4];
    const [scored] = await traceSurprise(await published(study), "sums", sample);
    expect(sample.response).toBe("<think>Well</think>Yes");
    expect(surpriseSpans(scored)[0]).toEqual({start: 7, end: 11, surprise: 0.5});
  });

  it("shows a run's scores of a problem only once it has them all", async () => {
    let drawn = 0;
    const {study} = await setUp({respond: () => ` so ${drawn++}`});
    await study.sample();
    const [{path, wanted}] = await scorings(await study.open());
    const lines = readFileSync(path, "utf8").split("\n");
    writeFileSync(path, lines.filter((line) => !line.includes(wanted[1].trace)).join("\n"));
    expect((await published(study)).scores.map(({run}) => run)).toEqual(["rl", "rl", "solutions"]);
  });

  it("never averages an impossible token, or part of a response", async () => {
    const {study} = await setUp({context: 300, logprob: (token) => (token === " it" ? -Infinity : -1)});
    study.write(
      "sums.jsonl",
      problemRows(3).map((row) => ({...row, solution: "1".repeat(300)}))
    );
    await study.sample();
    const {scores} = await published(study);
    expect(scores.map(({tokens, perplexity}) => [tokens, perplexity])).toEqual([
      [4, Math.E],
      [4, Math.E],
      [3, null],
      [3, null],
      [0, null]
    ]);
    expect(study.said).toContain("do not fit the context of 300 tokens");
  });

  it.each([{software: "llama.cpp"}, {software: "hosted"}, {without: ["/tokenize"]}, {logprob: () => NaN}])(
    "is refused by a server that cannot score (%o)",
    async (options) => {
      const {study} = await setUp(options);
      await expect(study.sample()).rejects.toThrow(/cannot score a prompt[^]*passk add --scores/);
      expect((await published(study)).files.size).toBe(0);
      expect(await study.samples()).toHaveLength(12);
    }
  );

  it("says what is missing when the scoring model is not a sampled run", async () => {
    const study = newStudy(await serve(), {base: {}}, {measures: {perplexity: [{run: "big", of: ["base"]}]}});
    await expect(study.sample()).rejects.toThrow(/“big” is not a run[^]*`server`, a `model`/);
  });
});

describe("imported scores", () => {
  async function importing(rows) {
    const study = newStudy(await serve({respond: () => "It is"}), {base: {n: 2}});
    await study.sample();
    const add = async () =>
      addScores(await study.open(), [join(study.dir, "scores.jsonl")], {run: "base", scoredBy: "/models/big"});
    study.write("scores.jsonl", rows);
    return {study, add};
  }
  const row = {problem: "p0", response: "It is", logprobs: [-1, -3], tokens: ["It", " is"]};

  it("are tied to traces, once however often they are added, and go when the traces do", async () => {
    const {study, add} = await importing([row, row, {problem: "p2", sample: 1, logprobs: [-1]}]);
    await add();
    await add();
    const site = await published(study);
    expect(site.perplexity).toMatchObject([{scoredBy: "big", imported: true}]);
    expect(site.scores.map(({problem, sample, perplexity}) => [problem, sample, Math.log(perplexity)])).toEqual([
      ["p0", 0, 2],
      ["p0", 1, 2],
      ["p2", 1, 1]
    ]);
    expect(await traceSurprise(site, "sums", (await study.samples())[0])).toMatchObject([
      {lengths: [2, 3], surprise: [1, 3]}
    ]);

    study.declare({base: {temperature: 1}});
    expect((await published(study)).files.size).toBe(0);
  });

  it.each([
    [{response: "It is."}, /no such response/],
    [{response: undefined}, /no `response`, `trace` or `sample`/],
    [{logprobs: [1, 3]}, /must not be above 0/],
    [{logprobs: [null, -1]}, /logprobs.0/],
    [{logprobs: [-1]}, /2 tokens and 1 logprobs/],
    [{tokens: ["Question", " 0"]}, /do not spell/]
  ])("are all refused for one bad row: %o", async (change, message) => {
    const {study, add} = await importing([row, {...row, ...change}]);
    const error = await add().catch((error) => error);
    expect(error.message).toMatch(message);
    expect(error.where).toMatch(/scores.jsonl, line 2$/);
    expect((await published(study)).files.size).toBe(0);
  });
});

describe("entropy", () => {
  const measures = {entropy: [{run: "base", problems: 2, samples: 2, sweep: [1, 0.6]}]};
  /** Of probabilities that fall by a constant ratio r, as the fake's do. The first 20 hold nearly all. */
  const geometric = (r) => -Math.log(1 - r) - (r * Math.log(r)) / (1 - r);

  it.each([
    [{}, "{question}"],
    [{}, "chat"],
    [{software: "llama.cpp"}, "{question}"]
  ])("is that of the tempered distribution (%o, %s)", async (options, template) => {
    const server = await serve(options);
    const study = newStudy(server, {base: {template, n: 1}}, {measures});
    await study.sample();
    const near = (value) => Array(2).fill(expect.closeTo(value, 4));
    expect((await published(study)).entropy).toMatchObject([
      {temperature: 0.6, own: true, samples: 2, problems: ["p0", "p2"], entropy: near(geometric(0.5 ** (1 / 0.6)))},
      {temperature: 1, own: false, entropy: near(2 * Math.LN2), coverage: expect.closeTo(1 - 2 ** -20, 9)}
    ]);
    expect(await study.samples()).toHaveLength(3);
  });

  it("assumes no temperature for a model that is not a sampled run", async () => {
    const server = await serve();
    const entropy = [{run: "other", server: server.url, model: "fake-model", template: "chat"}];
    await expect(newStudy(server, {}, {measures: {entropy}}).sample()).rejects.toThrow(
      /temperature of “other” is unknown/
    );
  });

  it.each(["processed_logprobs", "raw_logits"])("is refused where the server reports %s", async (logprobsMode) => {
    await expect(newStudy(await serve({logprobsMode}), {base: {n: 1}}, {measures}).sample()).rejects.toThrow(
      /--logprobs-mode raw_logprobs/
    );
  });

  it.each([
    [{software: "ollama"}, /Use vLLM or llama-server/],
    [{software: "hosted", answer: () => failure(404, "This is a chat model.")}, /Use vLLM or llama-server/],
    [{software: "sglang", logprobsMode: "processed_logprobs"}, /SGLANG_RETURN_ORIGINAL_LOGPROB=1/]
  ])("is refused with advice for the server at hand, case %#", async (options, advice) => {
    const server = await serve(options);
    const entropy = [{run: "other", server: server.url, model: "fake-model", template: "chat", temperature: 1}];
    await expect(newStudy(server, {}, {measures: {entropy}}).sample()).rejects.toThrow(advice);
  });
});

describe("the guess probe", () => {
  it.each([
    [{}, "{question}"],
    [{}, "chat"],
    [{software: "llama.cpp"}, "chat"]
  ])("marks what is rarely right, and tops up (%o, %s)", async (options, template) => {
    const respond = ({prompt, seed}) => {
      if (!prompt.endsWith("The final answer is \\boxed{")) return "Reasoning";
      const right = prompt.includes("Question 2") || (prompt.includes("Question 1") && seed % 24 === 0);
      return right ? "1}." : "7}, or rather \\boxed{1}";
    };
    const server = await serve({...options, respond});
    const study = newStudy(server, {base: {template, n: 1, batch: 4}}, {measures: {guess: {run: "base", n: 8}}});
    await study.sample();
    expect((await problemColumns(await study.open(), "sums")).size).toBe(0);

    study.declare({base: {template, n: 1, batch: 4}}, {measures: {guess: {run: "base", n: 24}}});
    await study.sample();
    expect(server.requests).toHaveLength(3 + (3 * 24) / 4);
    expect((await published(study)).guess).toMatchObject([{n: 24, c: [0, 1, 24]}]);
    expect(Object.fromEntries(await problemColumns(await study.open(), "sums"))).toEqual({
      p0: {guessable: false},
      p1: {guessable: true},
      p2: {guessable: false}
    });
  });

  it.each([
    ["\\boxed{", {text: "42}"}, 2],
    ["\\boxed{", {text: "42} = 35+7", finish: "length"}, 2],
    ["\\boxed{", {text: "35+7}"}, 0],
    ["\\boxed{", {text: "35+7=42}"}, 0],
    ["\\boxed{", {text: "42", finish: "length"}, 0],
    ["The answer is", {text: " 42."}, 2],
    ["The answer is", {text: " 42", finish: "length"}, 0],
    ["The answer is", {text: " 6 * 7 = 42."}, 0]
  ])("counts only a finished answer with no working: %s%o", async (lead_in, said, c) => {
    const guess = {run: "base", n: 2, lead_in, max_tokens: 9};
    const study = newStudy(await serve({respond: () => said}), {base: {n: 1, max_tokens: 9}}, {measures: {guess}});
    study.write("sums.jsonl", [{id: "p", question: "How many?", answer: "42"}]);
    await study.sample();
    expect((await published(study)).guess).toMatchObject([{n: 2, c: [c]}]);
  });

  it("finds in the bundled study's stored answers what its README says", async () => {
    const dir = join(scratch(), "study");
    cpSync(BUNDLED_STUDY, dir, {recursive: true, filter: (path) => !path.endsWith(".cache")});
    const columns = await problemColumns(await Study.open(dir), "word-problems");
    const count = [...columns.values()].filter(({guessable}) => guessable).length;
    expect(readFileSync(join(dir, "README.md"), "utf8")).toContain(`the guess probe finds ${count} problems`);
    // Its only right answer is 35+7.
    expect(columns.get("gain-4")).toEqual({guessable: false});
  });

  it("reads to the brace that closes the lead-in", () => {
    expect(firstAnswer("\\boxed{", "<think>\\frac{1}{2}\\}} so \\boxed{3}")).toBe("\\boxed{\\frac{1}{2}\\}}");
    expect(firstAnswer("Answer:", "[THINK] 12[/THINK]")).toBe("Answer: 12");
    expect(firstAnswer("Answer:", " 12")).toBe("Answer: 12");
  });
});
