import {describe, expect, it} from "vitest";
import {MOST_SAMPLES, recipeOf} from "../../../loaders/study/sample-config.js";
import {roomFor} from "../../../loaders/sampling/context.js";
import {firstSeed} from "../../../loaders/sampling/request.js";
import {connect, draw, range, serve} from "./serve.js";

const chat = [{role: "user", content: "Q"}];
const words = ({seed}) => " word".repeat(seed + 1);

describe("what is sent", () => {
  it("leaves no sampling parameter to the server", async () => {
    const server = await serve();
    await draw(await connect(server), [7], {max_tokens: undefined});
    expect(server.requests).toEqual([
      {
        ...{model: "fake-model", prompt: "Q", add_special_tokens: true, n: 1, seed: 7, max_tokens: 16384},
        ...{temperature: 0.6, top_p: 0.95, top_k: 0, min_p: 0},
        ...{repetition_penalty: 1, presence_penalty: 0, frequency_penalty: 0}
      }
    ]);
  });

  it("gives llama-server vLLM's order of temperature and truncation, and its own name for the penalty", async () => {
    const server = await serve({software: "llama.cpp"});
    await draw(await connect(server), [0], {repetition_penalty: 1.1});
    expect(server.requests[0]).toMatchObject({
      repeat_penalty: 1.1,
      samplers: ["penalties", "temperature", "top_k", "top_p", "min_p"]
    });
  });

  it("adds no second start token", async () => {
    const client = await connect(await serve({respond: ({prompt}) => `${prompt.split("<s>").length - 1}`}));
    expect((await draw(client, [0], {template: "<s>{question}"}, "<s>Q"))[0].response).toBe("1");
    expect((await draw(client, [0], {template: "{question}"}, "Q"))[0].response).toBe("1");
  });
});

describe("seeds", () => {
  it("stay within 31 bits for every sample", () => {
    const seeds = range(5000).map((i) => firstSeed("run", "benchmark", 0, `${i}`));
    expect(Math.min(...seeds)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...seeds) + MOST_SAMPLES).toBeLessThan(2 ** 31);
  });

  it.each([
    ["vllm", {}, [6]],
    ["vllm", {temperature: 0}, [1, 1, 1, 1, 1, 1]],
    ["llama.cpp", {}, [4, 2]],
    ["sglang", {}, [1, 1, 1, 1, 1, 1]]
  ])("are those that %s used, as are the token counts (%o)", async (software, config, sizes) => {
    const server = await serve({software, respond: words});
    const samples = await draw(await connect(server), range(6), config);
    expect(samples).toMatchObject(range(6).map((seed) => ({seed, response: words({seed}), tokens: seed + 1})));
    expect(server.requests.map(({n}) => n)).toEqual(sizes);
  });

  it("with a gap are not batched across it", async () => {
    const server = await serve();
    await draw(await connect(server), [0, 1, 3]);
    expect(server.requests).toMatchObject([
      {seed: 0, n: 2},
      {seed: 3, n: 1}
    ]);
  });

  it("go one at a time if the batch is larger than the server's queue", async () => {
    expect(await draw(await connect(await serve({queue: 2})), range(4))).toHaveLength(4);
  });
});

describe("what comes back", () => {
  it("asks again for an aborted choice, and for that one alone", async () => {
    const server = await serve({
      respond: ({seed, body}) => (seed === 1 && body.n > 1 ? {text: "It is", finish: "abort"} : "Done")
    });
    expect((await draw(await connect(server), range(3))).map(({response}) => response)).toEqual([
      "Done",
      "Done",
      "Done"
    ]);
    expect(server.requests).toMatchObject([
      {seed: 0, n: 3},
      {seed: 1, n: 1}
    ]);
  });

  it.each(["cut", "stream error"])("keeps no unfinished choice of a stream (%s)", async (fault) => {
    const server = await serve({software: "llama.cpp", respond: words, fault: (i) => !i && fault});
    expect(await draw(await connect(server), range(3))).toMatchObject(
      [1, 2, 3].map((tokens) => ({tokens, finish: "stop"}))
    );
    expect(server.requests).toHaveLength(2);
  });

  it.each(["reasoning", "reasoning_content"])("keeps %s, left open where it was cut off", async (reasoningField) => {
    const client = await connect(
      await serve({reasoningField, respond: () => ({reasoning: "Let me see", text: "Four"})})
    );
    expect(await draw(client, [0], {}, chat)).toMatchObject([
      {response: "<think>Let me see</think>Four", finish: "stop", tokens: 4}
    ]);
    expect(await draw(client, [0], {max_tokens: 2, chat_template_kwargs: {enable_thinking: true}}, chat)).toMatchObject(
      [{response: "<think>Let me", finish: "length"}]
    );
  });

  it("stops at a special token", async () => {
    const client = await connect(await serve({respond: () => "Four<|im_end|>user again"}));
    expect((await draw(client, [0], {template: "qwen-boxed"}))[0].response).toBe("Four");
  });

  it("cuts at the stop strings that the server will not take", async () => {
    const server = await serve({respond: () => "one two END three four"});
    const client = await connect(server);
    const config = {stop: ["#1", "#2", "#3", "#4", " three", " END"], max_tokens: 4};
    expect(await draw(client, [0, 1], config)).toMatchObject(
      Array(2).fill({response: "one two", finish: "stop", tokens: 2})
    );
    expect(server.requests.map(({stop}) => stop.length)).toEqual([6, 4]);
    expect(client.warnings).toEqual([expect.stringContaining("VLLM_MAX_STOP_STRINGS")]);
  });

  it("cuts at stop strings that the server ignores, but not within a lead-in that it repeats", async () => {
    const client = await connect(await serve({software: "llama.cpp", ignores: ["stop"], respond: () => "4\nOr 5"}));
    const begun = [...chat, {role: "assistant", content: "Well.\nIt is "}];
    expect(await draw(client, [0], {stop: "\n"}, begun)).toMatchObject([{response: "Well.\nIt is 4", finish: "stop"}]);
  });

  it.each(["vllm", "hosted"])("is refused where %s cuts it short, until the limit is lowered", async (software) => {
    const client = await connect(await serve({software, ceiling: 3}));
    await expect(draw(client, [0])).rejects.toThrow(/cut a response at 3 tokens[^]*`max_tokens` to 3 or less/);
    expect(await draw(client, [0], {max_tokens: 3})).toMatchObject([{tokens: 3, finish: "length"}]);
  });

  it("is refused where it is longer than was allowed", async () => {
    const server = await serve({ignores: ["max_completion_tokens"], respond: words});
    await expect(draw(await connect(server), [99], {}, chat)).rejects.toThrow(/wrote 100 tokens where 64 were allowed/);
    expect(server.requests).toHaveLength(1);
  });

  it("is asked for one at a time, with no fault, from a server that ignores n", async () => {
    const server = await serve({software: "hosted", ignores: ["n"], respond: words});
    const client = await connect(server);
    expect((await draw(client, range(3))).map(({tokens}) => tokens)).toEqual([1, 2, 3]);
    expect([server.requests.map(({n}) => n), client.warnings]).toEqual([[3, 1, 1], []]);
  });
});

describe("fitting the context", () => {
  const recipe = recipeOf({model: "fake-model", template: "{question}"});

  it.each([{}, {software: "llama.cpp"}, {without: ["/tokenize"]}])(
    "leaves exactly what the prompt does not use (%o)",
    async (options) => {
      const client = await connect(await serve({context: 100, ...options}));
      expect(await roomFor(client, recipe, "three words here", "")).toBe(96);
      expect(await roomFor(client, recipe, chat, "")).toBe(90);
    }
  );

  it("asks nothing where there is plainly room", async () => {
    const server = await serve();
    expect(await roomFor(await connect(server), recipe, "Q", "")).toBe(16384);
    expect(server.paths).not.toContain("/tokenize");
  });

  it("refuses a prompt that leaves none", async () => {
    const client = await connect(await serve({context: 4}));
    await expect(roomFor(client, recipe, "three words here", "problem 7")).rejects.toThrow(
      /^problem 7: Its prompt has 4 tokens/
    );
  });
});
