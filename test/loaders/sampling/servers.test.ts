// Where servers depart from plain vLLM. Each either works, or is refused with advice that the test then follows.
import {readdirSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {describe, expect, it} from "vitest";
import {failure, openAi, openAiReasoner} from "../../support/fake-hosted.js";
import {connect, draw, range, serve} from "./serve.js";
import {newStudy} from "./study.js";

const chat = [{role: "user", content: "Q"}];
const rambling = () => "So \\boxed{1}." + " word".repeat(500);

describe("a reasoning parser", () => {
  const opened = {chat_template_kwargs: {enable_thinking: true}};

  it.each([{}, {without: ["/detokenize"]}])("does not cost a base model its answers (%o)", async (options) => {
    const server = await serve({parser: true, respond: () => "So \\boxed{1}.", ...options});
    const study = newStudy(server, {base: {template: "chat", n: 1}});
    await study.sample();
    expect(await study.samples()).toMatchObject(Array(3).fill({response: "So \\boxed{1}.", correct: true}));
  });

  describe.each(["vllm", "sglang"])("on %s", (software) => {
    it.each([
      ["a base model that runs on", "Four it is", {max_tokens: 2}, "Four it"],
      ["thinking that is cut off", "<think>Four it is", {max_tokens: 5}, "<think>Four it"],
      ["the same, opened by the prompt", "Four it is", {max_tokens: 2, ...opened}, "<think>Four it"],
      ["thinking with nothing after it", "Four</think>", opened, "<think>Four</think>"]
    ])("keeps %s", async (_, written, config, response) => {
      const client = await connect(await serve({software, parser: true, respond: () => written}));
      expect(await draw(client, [0], config, chat)).toMatchObject([{response}]);
    });
  });
});

describe("a LoRA adapter", () => {
  it.each(["fake-model", "/an/unserved/path"])("has the context of the model under it (parent %s)", async (parent) => {
    const server = await serve({context: 100, adapters: {tuned: parent}});
    await newStudy(server, {base: {model: "tuned", n: 1}}).sample();
    expect(server.requests).toMatchObject(Array(3).fill({model: "tuned", max_tokens: 96}));
  });

  it("is named to SGLang with its parent, and never tops up samples that were drawn without", async () => {
    const server = await serve({software: "sglang", adapters: {tuned: "fake-model"}});
    const study = newStudy(server, {base: {model: "tuned", n: 1}});
    await study.sample();
    expect(server.requests).toMatchObject(Array(3).fill({model: "fake-model:tuned"}));

    const noted = join(study.dir, "sampling", readdirSync(join(study.dir, "sampling"))[0]);
    writeFileSync(noted, readFileSync(noted, "utf8").replace("32768", "null"));
    study.declare({base: {model: "tuned", n: 2}});
    await expect(study.sample()).rejects.toThrow(/without the adapter.\nChange its `seed`/);
    study.declare({base: {model: "tuned", n: 2, seed: 1}});
    await study.sample();
    expect(await study.samples()).toHaveLength(6);
  });
});

describe("SGLang", () => {
  it("is left the tokens that it reserves, also where a reply is begun for it", async () => {
    const server = await serve({software: "sglang", context: 200, respond: rambling});
    const study = newStudy(server, {base: {template: "chat", n: 1}}, {measures: {guess: {run: "base", n: 1}}});
    await study.sample();
    expect(server.requests).toHaveLength(6);
  });

  it("adds no second start token", async () => {
    const client = await connect(await serve({software: "sglang", respond: ({prompt}) => prompt}));
    expect(await draw(client, [0], {template: "<s>{question}", stop: "#"}, "<s>Q")).toMatchObject([{response: "<s>Q"}]);
  });
});

describe("Ollama", () => {
  const modelfile = ["PARAMETER top_k 0", "PARAMETER min_p 0", "PARAMETER repeat_penalty 1"];
  const block = {template: "chat", n: 2, batch: 2, max_tokens: 20};

  it("is sampled within the token limit, once it has the Modelfile that the refusal gives", async () => {
    const server = await serve({software: "ollama", modelfile, respond: rambling});
    const study = newStudy(server, {base: {...block, top_k: 20}});
    const {fix} = await study.sample().catch((error) => error);
    expect(server.requests).toEqual([]);
    server.options.modelfile = fix.match(/^PARAMETER .*/gm);
    expect(server.options.modelfile).toEqual(modelfile.with(0, "PARAMETER top_k 20"));
    await study.sample();
    expect(await study.samples()).toMatchObject(Array(6).fill({tokens: 20, finish: "length"}));
  });

  it("is asked for no more than its context holds", async () => {
    const server = await serve({software: "ollama", modelfile, context: 100});
    const study = newStudy(server, {base: {...block, max_tokens: 500}});
    await study.sample();
    expect(server.requests.at(-1).max_tokens).toBeLessThan(100);
  });

  it.each([
    [{template: "abel"}, {}, /wraps a raw prompt[^]*`template: chat`/],
    [{stop_token_ids: [2]}, {}, /ignores `stop_token_ids`/],
    [{chat_template_kwargs: {enable_thinking: false}}, {}, /ignores `chat_template_kwargs`/],
    [{}, {measures: {guess: {run: "base"}}}, /Remove `guess`/]
  ])("is refused what it would get wrong: %o %o", async (change, more, message) => {
    const study = newStudy(await serve({software: "ollama", modelfile}), {base: {...block, ...change}}, more);
    await expect(study.sample()).rejects.toThrow(message);
  });

  it("is refused behind a proxy that hides its settings", async () => {
    const client = await connect(await serve({software: "ollama", without: ["/api/version"]}));
    await expect(draw(client, [0], {}, chat)).rejects.toThrow(/Ollama's own address/);
  });
});

describe("OpenAI", () => {
  it("is sent no field that it rejects, unless that field does something", async () => {
    const server = await serve({software: "hosted", answer: openAi});
    const client = await connect(server);
    const samples = await Promise.all([0, 2].map((seed) => draw(client, [seed, seed + 1], {}, chat)));
    expect(samples.flat().map(({seed}) => seed)).toEqual(range(4));
    expect(server.requests.at(-1)).toMatchObject({temperature: 0.6, top_p: 0.95, max_tokens: 64});
    await expect(draw(client, [0], {top_k: 20}, chat)).rejects.toThrow(/top_k\nSet `top_k: 0` in study.yaml.$/);
    await expect(draw(client, [0], {stop_token_ids: [2]}, chat)).rejects.toThrow(/Remove `stop_token_ids`/);
    await expect(draw(client, [0], {}, [...chat, {role: "assistant", content: "It is"}])).rejects.toThrow(/`guess`/);
  });

  it("samples a reasoning model at the settings that the refusal names", async () => {
    const server = await serve({software: "hosted", answer: openAiReasoner, respond: () => "Four END five"});
    const client = await connect(server);
    await expect(draw(client, [0], {}, chat)).rejects.toThrow(/`temperature: 1`.*`top_p: 1`/);
    expect(await draw(client, [0], {temperature: 1, top_p: 1, stop: " END"}, chat)).toMatchObject([{response: "Four"}]);
    expect(server.requests.at(-1).max_completion_tokens).toBe(64);
  });
});

describe("a hosted API's failure", () => {
  const inside = ({json}) => ({json});

  it.each([
    [failure(429, "You exceeded your current quota.", {code: "insufficient_quota"}), /quota is used up/],
    [failure(402, "Insufficient credits."), /quota is used up/],
    [inside(failure(402, "Insufficient credits.")), /quota is used up/],
    [failure(403, "This input was flagged by moderation."), /^base on sums, problem p0: .*\nLeave the problem out/],
    [failure(404, "This is a chat model and not supported in the v1/completions endpoint."), /`template: chat`/],
    [failure(403, "Not available in your region."), /Not available in your region/]
  ])("stops the run at once, case %#", async (answer, message) => {
    const server = await serve({software: "hosted", answer: () => answer});
    await expect(newStudy(server, {base: {concurrency: 1}}).sample()).rejects.toThrow(message);
    expect(server.requests).toHaveLength(1);
  });

  it.each([
    {...failure(402, "Too much spending is in flight."), headers: {"retry-after": "1"}},
    inside(failure(502, "The provider is overloaded.")),
    {json: {choices: [{index: 0, text: "Se", finish_reason: "error", ...failure(502, "Disconnected.").json}]}}
  ])("is waited out, case %#", async (answer) => {
    const server = await serve({software: "hosted", answer: (_, i) => i < 13 && answer});
    expect(await draw(await connect(server), [1])).toMatchObject([{response: "Seed 1 gives \\boxed{1}."}]);
  });
});
