import {expect, it} from "vitest";
import {openProblems} from "../../../src/lib/dumps/index.js";
import {unwrapPrompt} from "../../../src/lib/dumps/question.js";
import {fixture, memoryFile} from "./support.js";

async function read(source) {
  const set = await openProblems(source.stream ? source : memoryFile(source));
  const problems = [];
  for await (const {problem} of set.problems) problems.push(problem);
  return {...set, problems};
}

it.each([
  [{answer: "\\frac12", solution: "So \\boxed{0.5}."}, "\\frac12"],
  [{answer: 27}, "27"],
  [{answer: "2 + 3 = <<2+3=5>>5\n#### 1,005"}, "1,005"],
  [{final_answer: ["$2$"], solution: ["First \\boxed{1}."]}, "$2$"],
  [{final_answer: ["1", "2"]}, "1, 2"],
  [{solution: "First \\boxed{1}, then \\boxed{\\frac{1}{2}}."}, "\\frac{1}{2}"],
  [{reward_model: {ground_truth: "7"}}, "7"]
])("finds the gold of %j", async (fields, gold) => {
  expect((await read([{problem: "What is it?", ...fields}])).problems).toMatchObject([{question: "What is it?", gold}]);
});

it("keeps ids and short columns, and says where a gold is missing", async () => {
  const row = {
    unique_id: "a/1",
    problem: "Why not?",
    answer: "1",
    subject: "Algebra",
    contest: "May",
    pass_rate: 0.5,
    url: "x",
    notes: "y".repeat(99)
  };
  const {problems, notices} = await read([row, {...row, answer: null}]);
  expect(problems[0]).toEqual({
    id: "a/1",
    question: "Why not?",
    gold: "1",
    columns: {subject: "Algebra", contest: "May", pass_rate: 0.5}
  });
  expect(notices).toEqual(["Some problems have no gold (at line 2)."]);
});

it("reads choices, precision and embedded images", async () => {
  const {kind, problems} = await read(await fixture("visual-problems.parquet"));
  expect([kind, problems[0].precision, problems[1].choices]).toEqual(["visual", 1, ["3", "4"]]);
  expect([...problems[0].images[0].subarray(0, 4)]).toEqual([0x89, 0x50, 0x4e, 0x47]);
});

it("gives a code problem's prompt and inputs exactly as written", async () => {
  const inputs = "[[1.0, 123456789012345678901, Infinity]]";
  const {kind, problems} = await read(
    `{"task_id": "T/0", "prompt": "\\ndef f(x):\\n", "entry_point": "f", "base_input": ${inputs}}\n`
  );
  expect(kind).toBe("code");
  expect(problems).toMatchObject([
    {id: "T/0", question: "\ndef f(x):\n", tests: {entry_point: "f", base_input: inputs}}
  ]);
});

it("refuses a file with no questions", async () => {
  await expect(read("a,b\n1,2\n")).rejects.toThrow("No column of questions");
});

it.each([
  "<|im_start|>system\nHelp.<|im_end|>\n<|im_start|>user\nWhy?\nPlease reason step by step, and put your final answer within \\boxed{}.<|im_end|>\n<|im_start|>assistant\n",
  "<|start_header_id|>user<|end_header_id|>\n\nWhy?<|eot_id|>",
  "<｜User｜>Why?<｜Assistant｜><think>",
  "user\nWhy?\nassistant\n",
  "Question: How?\nAnswer: So.\n\nQuestion: Why?\nAnswer:",
  "A conversation between User and Assistant. It helps.\nUser: Why?\nAssistant: <think>",
  "[{'content': 'Why?', 'role': 'user'}]"
])("unwraps %j", (prompt) => {
  expect(unwrapPrompt(prompt)).toBe("Why?");
});
