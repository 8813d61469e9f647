import {readFileSync} from "node:fs";
import {zipSync} from "fflate";
import {describe, expect, it, vi} from "vitest";
import {unzstd} from "../../../src/lib/dumps/containers/compression.js";
import {fixture, FIXTURES, memoryFile, read} from "./support.js";

const open = async (name, options) => read(await fixture(name), options);
const rowsOf = (name) =>
  readFileSync(FIXTURES + name, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const SUMS = "lm-eval/samples_toy_sums_2025-01-01T00-00-00.000000.jsonl";
const ONCE = "lm-eval/samples_toy_once_2025-01-01T00-00-01.000000.jsonl";
const SEED = "math-eval/eval_results/global_step_0/sums/test_qwen-boxed_-1_seed1_t0.6_s0_e-1.jsonl";

// prettier-ignore
it.each([
  [SEED, "math_eval (the paper's harness)", [[2, 1], [2, 0]]],
  ["verl-rollouts.jsonl", "verl rollouts", [[3, 2], [3, 0]]],
  [ONCE, "lm-evaluation-harness", [[1, 1], [1, 0]]],
  ["lighteval-flat.parquet", "lighteval", [[1, 1], [1, 0]]],
  ["inspect.eval", "Inspect log", [[3, 2], [2, 0]]],
  ["inspect.json", "Inspect log", [[3, 2], [2, 0]]],
  ["nemo-skills/output-rs0.jsonl", "NeMo-Skills", [[1, 1], [1, 0]]],
  ["human-eval/samples.jsonl_results.jsonl", "human-eval", [[3, 2], [3, 0]]],
  ["evalplus.json", "EvalPlus", [[3, 2], [3, 0]]],
  ["evalplus-early.json", "EvalPlus", [[3, 2], [3, 0]]],
  ["Scenario.codegeneration_3_0.2_eval_all.json", "LiveCodeBench", [[3, 2], [3, 0]]],
  ["mathvista.json", "MathVista", [[1, 1], [1, 0]]],
  ["mathvision.jsonl", "JSON Lines table", [[1, 1], [1, 0]]],
  ["lists.arrow", "Arrow table", [[3, 2], [3, 0]]],
  ["lists.parquet", "Parquet table", [[3, 2], [3, 0]]]
])("gives the verdicts of %s", async (name, format, counts) => {
  expect(await open(name)).toMatchObject({format, counts});
});

it.each([
  "verl-generation.parquet",
  SUMS,
  "lighteval.parquet",
  "lighteval-repeats.parquet",
  "batch.jsonl",
  "vllm-batch.jsonl",
  "answers.jsonl",
  "human-eval/samples.jsonl"
])("keeps every repeat of %s, and makes up no verdict", async (name) => {
  const {counts, samples} = await open(name);
  expect(counts.map(([n]) => n)).toEqual([3, 3]);
  expect(samples.filter((sample) => "correct" in sample)).toEqual([]);
});

it.each([
  SEED,
  "verl-generation.parquet",
  "verl-rollouts.jsonl",
  SUMS,
  "lighteval.parquet",
  "lighteval-flat.parquet",
  "inspect.eval"
])("gives the bare question and the raw gold of %s", async (name) => {
  expect((await open(name)).problems[1]).toMatchObject({question: "What is 6 × 7?", gold: "42"});
});

describe("the paper's harness", () => {
  it("takes the benchmark and the settings from its layout", async () => {
    const dump = await open(SEED);
    expect(dump).toMatchObject({benchmark: "sums", settings: {template: "qwen-boxed", temperature: 0.6}});
    expect(dump.samples[1]).toEqual({
      response: "So it is \\boxed{6}.",
      answer: "6",
      correct: false,
      finish: "stop",
      seed: 1
    });
    expect([dump.problems[0].columns, dump.records[0].step]).toEqual([{level: 1}, 0]);
  });
  it("guesses no benchmark from any other folder", async () => {
    expect((await read({...(await fixture(SEED)), name: "aime24/x.jsonl"})).benchmark).toBeUndefined();
  });
  it("takes the gold from the solution's box, and else from gt", async () => {
    const row = {idx: 0, question: "Q", gt: "4:30p..", code: ["a"], score: [true]};
    expect((await read([{...row, solution: "At \\boxed{4:30 p.m.}"}])).problems[0].gold).toBe("4:30 p.m.");
    expect((await read([{...row, solution: ["First \\boxed{1}, then more."]}])).problems[0].gold).toBe("4:30p..");
  });
});

describe("verl", () => {
  it("prefers acc to the reward, and names the step", async () => {
    const {records, columns} = await open("verl-rollouts.jsonl");
    expect([records[0].step, columns.correct]).toEqual([20, "acc"]);
  });
  it("pools the copies of a repeated data set, and parts problems that are all numbered 0", async () => {
    const row = (text, index) => ({
      prompt: [{role: "user", content: text}],
      responses: ["x"],
      reward_model: {ground_truth: "1"},
      extra_info: {index}
    });
    expect((await read([row("A", 0), row("B", 1), row("A", 2), row("B", 3)])).counts).toEqual([
      [2, 0],
      [2, 0]
    ]);
    expect((await read([row("A", 0), row("B", 0)])).counts).toHaveLength(2);
  });
});

describe("lm-evaluation-harness", () => {
  it("reports the task and the settings", async () => {
    const settings = {model: "toy/scripted", temperature: 0.7, topP: 0.9, maxTokens: 64};
    expect(await open(SUMS)).toMatchObject({benchmark: "toy_sums", settings});
  });
  it("gives another filter's verdicts on request", async () => {
    expect((await open(ONCE)).said).toContain("only the rows of “strict-match”");
    expect((await open(ONCE, {scorer: "flexible-extract"})).counts).toEqual([
      [1, 1],
      [1, 1]
    ]);
    await expect(open(ONCE, {scorer: "loose"})).rejects.toThrow(/no filter or metric “loose”.*\n.*flexible-extract/);
  });
  it("counts a row once where filters are not named", async () => {
    const rows = rowsOf(SUMS).map(({filter, ...row}) => row);
    expect((await read(rows)).samples).toHaveLength(6);
  });
  it("refuses a task scored by log-likelihood", async () => {
    await expect(read([{doc_id: 0, resps: [[["-1.5", "False"]], [["-2", "False"]]], acc: 1}])).rejects.toThrow(
      /log-likelihood/
    );
  });
});

describe("Inspect", () => {
  const log = () => JSON.parse(readFileSync(`${FIXTURES}inspect.json`, "utf8"));
  const scored = (value) => {
    const {samples, ...header} = log();
    return JSON.stringify({...header, samples: [{...samples[0], scores: {match: {value}}}]});
  };

  it("reads the same samples from both kinds of log, and says what it assumed", async () => {
    const [zip, json] = [await open("inspect.eval"), await open("inspect.json")];
    expect(zip.samples[1]).toEqual({
      response: "<think>Let me see.</think>It is 6",
      answer: "6",
      correct: false,
      tokens: 8,
      finish: "length",
      columns: {epoch: 2, total_time: 0.016, working_time: 0.016, turn_count: 1}
    });
    expect(json.samples).toMatchObject(zip.samples.map(({columns, ...sample}) => sample));
    expect(zip.said).toMatch(/those of “match”.*\n.*ended in an error.*\n.*declares 3 epochs/);
    expect(zip.settings).toEqual({model: "mockllm/model", temperature: 0.7, topP: 0.9, maxTokens: 64});
  });
  it("gives another scorer's verdicts, and not its whole-response answers", async () => {
    const {counts, columns} = await open("inspect.eval", {scorer: "includes"});
    expect([counts, columns.answer]).toEqual([
      [
        [3, 2],
        [2, 1]
      ],
      undefined
    ]);
  });
  it("counts partial credit as wrong, and asks which of several values to use", async () => {
    expect((await read(scored("P"))).counts).toEqual([[1, 0]]);
    await expect(read(scored({format: "C", value: "I"}))).rejects.toThrow("--scorer match.format");
    expect((await read(scored({format: "C", value: "I"}), {scorer: "match.value"})).counts).toEqual([[1, 0]]);
  });
  it("goes to the file far less often than it has samples, and takes no larger window than an entry needs", async () => {
    const {samples, eval: spec} = log();
    const bytes = (value) => Buffer.from(JSON.stringify(value));
    const entries = Array.from({length: 300}, (_, id) => [
      `samples/${id}_epoch_1.json`,
      bytes({...samples[0], id, input: `Q ${id}`})
    ]);
    const file = memoryFile(zipSync({"header.json": bytes({eval: spec}), ...Object.fromEntries(entries)}));
    const slice = vi.spyOn(file, "slice");
    expect((await read(file)).samples).toHaveLength(300);
    expect(slice.mock.calls.length).toBeLessThan(50);
    // One raw byte, in a frame that asks for a window of 1 GB.
    const frame = Buffer.from("28b52ffd00a009000041", "hex");
    expect((await unzstd([frame], file, 1).next()).value).toEqual(Uint8Array.of(0x41));
  });
  it("reads the deflated log of a task that is still running", async () => {
    const {samples, eval: spec} = log();
    const bytes = (value) => Buffer.from(JSON.stringify(value));
    const dump = await read(
      zipSync({"_journal/start.json": bytes({eval: spec}), "samples/1_epoch_1.json": bytes(samples[0])})
    );
    expect([dump.counts, dump.said]).toEqual([[[1, 1]], expect.stringContaining("may lack samples")]);
  });
});

describe("code", () => {
  it.each(["evalplus.json", "evalplus-early.json"])("gives the base verdicts of %s on request", async (name) => {
    expect(await open(name, {scorer: "base"})).toMatchObject({
      kind: "code",
      counts: [
        [3, 3],
        [3, 0]
      ]
    });
  });
  it("keeps each harness's account of a failure", async () => {
    expect((await open("evalplus.json")).samples[1]).toMatchObject({
      outcome: "wrong",
      reason: "fails the plus tests, on [0]"
    });
    expect((await open("human-eval/samples.jsonl_results.jsonl")).samples[1].outcome).toBe("timeout");
    const {samples, settings} = await open("Scenario.codegeneration_3_0.2_eval_all.json");
    expect([samples[1].outcome, samples[3].reason, settings]).toEqual([
      "timeout",
      "Wrong Answer, on 1",
      {temperature: 0.2}
    ]);
  });
});

describe("batch output", () => {
  const request = (id, body) => ({custom_id: id, response: {body}});
  it("leaves out failed requests, and gives no choice the tokens of all", async () => {
    const {samples, said, settings} = await open("batch.jsonl");
    expect(samples[0]).toEqual({response: "<think>Hm.</think>So it is \\boxed{5}.", finish: "stop"});
    expect([said, settings]).toEqual(["Requests that failed were left out (at line 1).", {model: "toy"}]);
  });
  it("pools requests that are numbered as samples, or that --map says are", async () => {
    const rows = (ids) => ids.map((id) => request(id, {choices: [{text: "x"}]}));
    expect((await read(rows(["q1-sample-0", "q1-sample-1"]))).problems).toEqual([{id: "q1", columns: {}}]);
    expect((await read(rows(["sample-0", "sample-1"]))).problems).toHaveLength(2);
    expect((await read(rows(["1_0", "1_1"]), {map: {problem: "custom_id~(.*)_"}})).counts).toEqual([[2, 0]]);
  });
  it("reads the Responses API", async () => {
    const output = [
      {type: "reasoning", summary: [{text: "Hm."}]},
      {type: "message", content: [{text: "5"}]}
    ];
    const body = {output, incomplete_details: {reason: "max_output_tokens"}, usage: {output_tokens: 7}};
    expect((await read([request("a", body), request("b", body)])).samples[0]).toEqual({
      response: "<think>Hm.</think>5",
      finish: "length",
      tokens: 7
    });
  });
});

it("keeps MathVista's problems apart though they share a question", async () => {
  const {kind, problems} = await open("mathvista.json");
  expect(kind).toBe("visual");
  expect(problems).toMatchObject([
    {id: "1", precision: 1, images: ["images/1.png"], columns: {question_type: "free_form", split: "toy"}},
    {id: "2", choices: ["3", "4"], gold: "4"}
  ]);
});

it("keeps null answers", async () => {
  expect((await open("answers.jsonl")).samples[1]).toEqual({answer: null, tokens: 101});
  expect((await open("nemo-skills/output-rs2.jsonl")).samples[1]).toMatchObject({answer: null, seed: 2, tokens: 9});
});

it("refuses an Arrow file whose list of columns is longer than the file", async () => {
  const bytes = readFileSync(`${FIXTURES}lists.arrow`);
  bytes[51] = 127;
  await expect(read(bytes)).rejects.toThrow("damaged");
});
