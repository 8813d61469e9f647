import {expect, test} from "vitest";
import {gradeLines} from "../../../loaders/grading/grade-file.js";

async function grade(lines, settings = {}) {
  const bytes = new TextEncoder().encode(
    lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n")
  );
  const file = {
    name: "in.jsonl",
    size: bytes.length,
    slice: async (start, end) => bytes.slice(start, end),
    async *stream() {
      for (let at = 0; at < bytes.length; at += 16) yield bytes.slice(at, at + 16);
    }
  };
  const warnings = [];
  let [output, refusal] = ["", undefined];
  try {
    for await (const text of gradeLines(file, settings, (message) => warnings.push(message))) output += text;
  } catch (error) {
    refusal = error.message;
  }
  return {
    rows: output
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
    warnings,
    refusal
  };
}

test("each line gets a verdict, in order", async () => {
  const {rows} = await grade([{id: 4, gold: "1/2", response: "The answer is 0.5."}, " ", {gold: "3", response: null}]);
  expect(rows).toEqual([
    {id: 4, correct: true, answer: "0.5", outcome: "correct", reason: "equals the gold"},
    {correct: false, answer: null, outcome: "no answer", reason: "an empty response"}
  ]);
});

test.each([
  ["18014398509481985", "18014398509481985", true],
  ["18014398509481985", "18014398509481984", false],
  ["0.10000000000000000001", "0.1", false],
  ["1e-400", "0", false],
  ["0", "0", true],
  ['"Add them.\\n#### 7"', "7", true]
])("the gold %s stays as written: %s", async (gold, answer, correct) => {
  const {rows} = await grade([`{"gold": ${gold}, "response": "The answer is ${answer}."}`]);
  expect(rows).toMatchObject([{correct}]);
});

test("settings and a line's own fields are used", async () => {
  const lines = [
    {gold: "14", response: "She fills 14 bags."},
    {gold: "1.6", response: "\\boxed{1.57}"},
    {gold: "B", choices: [3, 4], response: "\\boxed{4}"},
    {gold: "1.6", precision: 1, response: "\\boxed{1.57}"},
    {gold: "14", finish_reason: "length", response: "The answer is 14"}
  ];
  const verdicts = async (settings) => (await grade(lines, settings)).rows.map((row) => row.correct);
  expect(await verdicts({})).toEqual([false, false, true, true, false]);
  expect(await verdicts({lastNumber: true, tolerance: 0.02})).toEqual([true, true, true, true, false]);
});

test.each([
  ['{"gold": "1"', "This is not valid JSON"],
  ["[1]", "This line is not a JSON object."],
  ['{"response": "1"}', 'There is no "gold".'],
  ['{"gold": null, "response": "1"}', '"gold" should be one text or number'],
  ['{"gold": "1"}', 'There is no "response".'],
  ['{"gold": "1", "response": ["1", "2"]}', '"response" should be one text']
])("%s is refused by its line, after the lines before it", async (line, cause) => {
  const {rows, refusal} = await grade([{gold: "1", response: "1"}, line]);
  expect(rows).toHaveLength(1);
  expect(refusal).toContain(`in.jsonl, line 2: ${cause}`);
});

test("an unreadable gold is reported once", async () => {
  const line = {gold: "t(0,4]", response: "\\boxed{(0,4]}"};
  const {rows, warnings} = await grade([line, line]);
  expect(rows.map((row) => row.outcome)).toEqual(["undecided", "undecided"]);
  expect(warnings).toEqual([expect.stringContaining("in.jsonl, line 1: the gold cannot be read")]);
});
