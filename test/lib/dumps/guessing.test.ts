// The general reader, on files whose names and shapes it does not know.
import {describe, expect, it} from "vitest";
import {benchmarkName} from "../../../src/lib/dumps/benchmarks.js";
import {read} from "./support.js";

const many = (length, row) => Array.from({length}, (_, i) => row(i));
/** Twelve problems with two samples each, of which the first is right. */
const SAMPLES = many(24, (i) => {
  const [p, right] = [i >> 1, i % 2 === 0];
  const answer = `${right ? p : 99}`;
  return {p, right, question: `What is ${p} + 0?`, gold: `${p}`, answer, text: `It is \\boxed{${answer}}.`};
});
const rows = (row) => SAMPLES.map(row);
const HALF = many(12, () => [2, 1]);
const PLAIN = rows(({question, gold, text, right}) => ({question, gold, response: text, correct: right}));

describe("finds the records", () => {
  it.each([
    ["deep in a document", JSON.stringify({id: "x", a: {b: {total: 24, list: PLAIN}}})],
    ["beside other lists", JSON.stringify({name: "x", log: [{t: 1}], out: PLAIN})],
    ["between a header and a summary", [{model: "m", prompt: "Solve."}, ...PLAIN, {accuracy: 0.5}]]
  ])("%s", async (_, source) => expect((await read(source)).counts).toEqual(HALF));

  it("by their golds, where nothing else says that they are of several problems", async () => {
    const items = rows(({p, gold, text}) => ({puzzle_name: `p${p}`, standard_answer: gold, response: text}));
    await expect(read(JSON.stringify({id: "run-1", items}))).rejects.toThrow("--map problem=puzzle_name");
  });
  it("and publishes no column of its own making", async () => {
    expect((await read(JSON.stringify({id: "x", a: {list: PLAIN}}))).problems[0].columns).toEqual({});
  });
  it("but not a row of totals under the questions", async () => {
    expect((await read([...PLAIN, {question: "Total", gold: 66, response: null, correct: 0.5}])).counts).toEqual(HALF);
  });
  it("of each step, and keeps two unnamed lists apart", async () => {
    const {records} = await read([10, 20].map((step) => ({step, results: PLAIN})));
    expect([records[0].step, records[24].step]).toEqual([10, 20]);
    const two = JSON.stringify({name: "x", base: {results: PLAIN}, rl: {results: PLAIN}});
    await expect(read(two)).rejects.toThrow("“base”, “rl”");
    expect((await read(two, {run: "rl"})).counts).toEqual(HALF);
  });
  it("but excuses no odd record in the middle", async () => {
    await expect(read(PLAIN.toSpliced(5, 0, {accuracy: 0.5}))).rejects.toThrow("line 6");
  });
});

describe("finds the fields", () => {
  it("at any depth, and says where", async () => {
    const {columns, counts, said} = await read(
      rows((s) => ({
        item: {problemText: s.question, goldLabel: s.gold},
        llm: {reply: {text: s.text}},
        evaluation: {answerCorrect: s.right, formatCorrect: true}
      }))
    );
    expect(columns).toEqual({
      question: "item.problemText",
      gold: "item.goldLabel",
      response: "llm.reply.text",
      correct: "evaluation.answerCorrect"
    });
    expect([counts, said]).toEqual([HALF, expect.stringContaining("response in “llm.reply.text”")]);
  });
  it("under any name, where texts that end on answers differ within a problem", async () => {
    expect((await read(rows(({question, gold, text}) => ({question, gold, zz: text})))).columns.response).toBe("zz");
  });
  it("but never takes a data set's worked solution for a response", async () => {
    const set = rows(({question, gold, text}) => ({question, gold, working: text})).filter((_, i) => i % 2 === 0);
    await expect(read(set)).rejects.toThrow("No column of responses");
  });
  it("and prefers correctness to a reward with other parts in it", async () => {
    const dump = await read(
      rows(({p, right}) => ({qid: p, reward: right ? 0.9 : 0.1, parts: {accuracy_reward: +right}}))
    );
    expect(dump.counts).toEqual(HALF);
  });
  it("and tells problems by their prompts where keys number the rows of a long file", async () => {
    const keyed = many(800, (i) => ({origin_prompt: `What is ${i % 400}?`, prediction: "1", gold: "1"}));
    expect((await read(JSON.stringify({...keyed}))).counts).toHaveLength(400);
  });
});

describe("tells", () => {
  it("problems by a column that counts rows of lists, and not rows of one sample", async () => {
    expect((await read(many(3, (i) => ({i, preds: [i, 9], gold: i})))).counts).toHaveLength(3);
    await expect(read(many(3, (i) => ({i, pred: i, gold: i})))).rejects.toThrow("which problem");
  });
  it("a response from a date or a preview", async () => {
    const row = ({p, right, text}) => ({qid: p, correct: right, generated_at: `1 May ${p}`, response_preview: text});
    expect((await read(rows(row))).columns.response).toBeUndefined();
  });
  it.each([
    ["mode", ["thinking", "plain"]],
    ["temp", [0.5, 1]]
  ])("runs apart by %s, unless asked to pool them", async (name, values) => {
    const tried = PLAIN.map((row, i) => ({...row, [name]: values[i % 2]}));
    await expect(read(tried, {run: "r"})).rejects.toThrow(`--run ${values[0]} --map run=${name}`);
    expect((await read(tried, {run: `${values[0]}`})).counts).toEqual(many(12, () => [1, 1]));
    expect((await read(tried, {map: {run: "none"}})).samples[1].columns).toEqual({[name]: values[1]});
  });
  it("of a condition under another name, but not of a column that falls as it may", async () => {
    const said = async (word) => (await read(PLAIN.map((row, i) => ({...row, wording: word(i)})))).said;
    expect(await said((i) => ["terse", "polite"][i % 2])).toContain("Check “wording”");
    expect(await said((i) => (i % 3 ? "terse" : "polite"))).toBe("");
  });
});

describe("checks its reading:", () => {
  const marked = (score) =>
    rows(({question, gold, text}, i) => ({question, standard_answer: [gold], response: text, score: score(i)}));
  it("verdicts that say nothing of the answers are refused, or warned of if the user chose them", async () => {
    await expect(read(marked(() => 1))).rejects.toThrow("passes 12 of 12 wrong ones");
    const {said} = await read(
      marked(() => 5),
      {map: {correct: "score>=5"}}
    );
    expect(said).toContain("Check the verdicts: “score” disagrees with the gold on 12 of the 24");
  });
  it("verdicts that often differ from the gold are warned of, and sound ones are not", async () => {
    expect((await read(marked((i) => +(i % 4 === 0)))).said).toContain("fails 6 of 12 right ones");
    expect((await read(marked((i) => +(i % 2 === 0)))).said).not.toContain("Check");
  });
  it("a score that never varies within a problem", async () => {
    const {said} = await read(many(100, (i) => ({qid: i % 25, correct: i % 25 < 10})));
    expect(said).toContain("never differs between a problem's samples, in 25 problems");
  });
  it("one question under many ids", async () => {
    const {said} = await read(PLAIN.map((row, i) => ({...row, problem_id: i})));
    expect(said).toContain("“problem_id” has 24 values for 12 questions");
  });
  it("most responses without an answer", async () => {
    const {said} = await read(rows(({question, gold}) => ({question, gold, response: "Let me think about how to"})));
    expect(said).toContain("24 of the 24 samples that were tried have no final answer");
  });
  it("a list of responses that was not read", async () => {
    const row = {qid: 1, gold: "1", response: "\\boxed{3}", drafts: ["\\boxed{1}", "\\boxed{2}"]};
    expect((await read([row])).said).toContain("Check “drafts”");
  });
  it("a list of answers beside a response may be its golds, and is no reason to refuse", async () => {
    const {counts, said} = await read([{qid: 1, response: "Paris", correct: true, all_answers: ["Paris", "Lutetia"]}]);
    expect([counts, said]).toEqual([[[1, 1]], expect.stringContaining("Check “all_answers”")]);
  });
  it("rows that number a problem's samples with k are samples", async () => {
    expect((await read(PLAIN.map((row, i) => ({...row, k: 1 + (i % 2)})))).counts).toEqual(HALF);
  });
});

it("counts a dump's own answer where the response marks none, and only there", async () => {
  const row = (response, pred) => ({qid: 1, gold: "7", response, pred});
  const {samples} = await read([
    row("Seven hens live there.", "7"),
    row("Six hens live there.", "6"),
    row("\\boxed{8}", "7")
  ]);
  expect(samples.map(({correct}) => correct)).toEqual([true, undefined, undefined]);
});

it.each([
  ["/home/ada/evals/aime24/test.jsonl", "aime24"],
  ["C:\\Users\\ada\\math500.parquet", "math500"],
  ["data/gsm8k", "gsm8k"],
  ["s3://private/amc23/", "amc23"],
  ["openai/gsm8k", "openai/gsm8k"],
  ["math-v1.5", "math-v1.5"]
])("names the benchmark %s as %s", async (dataset, name) => {
  expect([benchmarkName(dataset), (await read([{qid: 1, correct: true, dataset}])).records[0].benchmark]).toEqual([
    name,
    name
  ]);
});

it("does not pool two paths under one name, or keep a path as a column", async () => {
  const both = ["/a/2024/aime.jsonl", "/a/2025/aime.jsonl"];
  await expect(read(both.map((dataset) => ({qid: 1, correct: true, dataset})))).rejects.toThrow("both be named “aime”");
  expect((await read(both.map((log) => ({qid: 1, correct: true, log})))).said).toContain("“log” (a path)");
});

it("does not pass over verdicts that are named for passing", async () => {
  const row = (i, more) => ({question: `What is ${i} + 1?`, answer: `${i + 1}`, pred_text: `${i + 1}`, ...more});
  const rows = [0, 1, 2, 3].map((i) => row(i, {qa_pass: i < 3}));
  expect((await read(rows)).samples.map(({correct}) => correct)).toEqual([true, true, true, false]);
  const {notices} = await read(
    rows.map(({question, answer, qa_pass}, i) => {
      return {question, answer, model_said: `So the answer is ${answer}.`, qa_pass, roundtrip_pass: i > 1};
    })
  );
  expect(notices.join()).toContain("Check the verdicts: “qa_pass” and “roundtrip_pass” could each hold them");
});
