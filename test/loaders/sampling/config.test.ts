import {describe, expect, it} from "vitest";
import {fileStem, recipeOf, sampleSchema, samplingOrigin, settingsOf} from "../../../loaders/study/sample-config.js";
import {PRESETS} from "../../../loaders/study/presets.js";

const sample = {server: "http://127.0.0.1:8000/v1", model: "m", n: 4, template: "qwen-boxed"};
const origin = (changes = {}, benchmark = "b") =>
  samplingOrigin(sampleSchema.parse({...sample, ...changes}), benchmark);

describe("a run's origin", () => {
  it("stays the same from one version to the next, or every study would be sampled afresh", () => {
    expect(Object.fromEntries(Object.keys(PRESETS).map((template) => [template, origin({template})])))
      .toMatchInlineSnapshot(`
      {
        "abel": "cbb3bff8d5f6",
        "chat": "f081b2e35cc7",
        "humaneval": "1bf19a349dbe",
        "humaneval+": "fd11e59eddaf",
        "livecodebench": "826ad7839029",
        "mbpp+": "bdfc6f5a8311",
        "mbpp+-base": "dbdf754044a3",
        "qwen-boxed": "cf19f42c557d",
        "qwen25-math-cot": "2e8f58ec1054",
      }
    `);
  });

  it("ignores how the samples are fetched, and defaults that are written out", () => {
    expect(
      origin({n: 99, server: ["http://127.0.0.1:1"], concurrency: 2, batch: 8, timeout: 9, temperature: 0.6, top_k: -1})
    ).toBe(origin());
  });

  it("changes with each setting that changes the samples", () => {
    const changes = {
      ...{model: "n", template: "abel", temperature: 1, top_p: 1, top_k: 5, min_p: 0.1, max_tokens: 9, seed: 1},
      ...{
        repetition_penalty: 2,
        presence_penalty: 1,
        frequency_penalty: 1,
        stop: "x",
        stop_token_ids: [1],
        add_special_tokens: false
      }
    };
    const chats = [{}, {system: "S"}, {message: "{question}"}, {chat_template_kwargs: {enable_thinking: false}}];
    const origins = [
      origin(),
      ...Object.entries(changes).map(([key, value]) => origin({[key]: value})),
      ...chats.map((change) => origin({template: "chat", ...change}))
    ];
    expect(new Set(origins).size).toBe(origins.length);
  });

  it("changes only for the benchmark whose settings do", () => {
    const benchmarks = {a: {temperature: 1}, b: null};
    expect(origin({benchmarks}, "a")).toBe(origin({temperature: 1}));
    expect(origin({benchmarks}, "b")).toBe(origin());
  });
});

it.each([
  [{template: "qwen_boxed"}, /one of chat, qwen-boxed/],
  [{template: "constructor"}, /contains \{question\}/],
  [{server: "localhost:8000"}, /an address such as/],
  [{server: "http://me:secret@127.0.0.1/v1"}, /no password/],
  [{api_key_env: "sk-123"}, /not the key itself/],
  [{api_key_env: "HOME"}, /API_KEY/],
  [{system: "S"}, /only to a chat/],
  [{temprature: 1}, /temprature/]
])("refuses %o", (change, message) => {
  expect(() => sampleSchema.parse({...sample, ...change})).toThrow(message);
});

it("publishes only the end of a checkpoint's path", () => {
  const model = (name) => settingsOf(recipeOf({model: name})).model;
  expect(["/home/me/grpo/step_300/", "Qwen/Qwen2.5-7B", "C:\\models\\a"].map(model)).toEqual([
    "step_300",
    "Qwen/Qwen2.5-7B",
    "a"
  ]);
});

it("makes safe and distinct file names", () => {
  const stems = [
    ["../a", "b"],
    ["a/b", "c"],
    ["a b", "c"],
    ["A b", "c"]
  ].map((names) => fileStem(names));
  expect(stems.join("")).not.toContain("/");
  expect(new Set(stems.map((stem) => stem.toLowerCase())).size).toBe(4);
});
