import {describe, expect, it, onTestFinished, vi} from "vitest";
import {fixture, jsonl, memoryFile, read} from "./support.js";

const COUNTS = [
  [2, 1],
  [1, 0]
];
const ROWS = [
  {problem_id: "a", response: "x", correct: true},
  {problem_id: "a", response: "y", correct: false},
  {problem_id: "b", response: "z", correct: false}
];
const bare = ROWS.map(({problem_id, ...rest}) => rest);
const many = (length, row) => Array.from({length}, (_, i) => row(i));

describe("shapes", () => {
  it.each([
    ["a row for each sample", ROWS],
    ["an array", JSON.stringify(ROWS, null, 2)],
    ["printed objects, one after another", ROWS.map((row) => JSON.stringify(row, null, 2)).join("\n")],
    ["a document", JSON.stringify({model: "m", config: {a: [1]}, results: ROWS, accuracy: 0.3})],
    ["a document with an id of its own", JSON.stringify({id: "run-1", prompt: "Solve it.", results: ROWS})],
    ["solutions", ROWS.map(({response, ...row}) => ({...row, solution: response}))],
    ["lists keyed by id", JSON.stringify({a: bare.slice(0, 2), b: bare.slice(2)})],
    ["rows keyed by number", JSON.stringify({...ROWS})],
    [
      "lists",
      [
        {id: "a", outputs: ["x", "y"], scores: [1, 0]},
        {id: "b", outputs: ["z"], scores: [0]}
      ]
    ],
    [
      "nested records",
      [
        {
          qid: "a",
          tries: [
            {text: "x", correct: 1},
            {text: "y", correct: 0}
          ]
        },
        {qid: "b", tries: [{text: "z", correct: 0}]}
      ]
    ],
    [
      "conversations",
      ROWS.map((row) => ({
        ...row,
        response: [
          {role: "user", content: "?"},
          {role: "assistant", content: row.response}
        ]
      }))
    ]
  ])("reads %s", async (_, source) => {
    const {counts, problems, samples} = await read(source);
    expect([counts, problems.map(({id}) => id), samples.map(({response}) => response)]).toEqual([
      COUNTS,
      ["a", "b"],
      ["x", "y", "z"]
    ]);
  });
  it("reads a file of one problem as one row", async () => {
    expect((await read([{id: 1, samples: bare}])).counts).toEqual([[3, 1]]);
  });
  it("follows --map into records and across numbered columns", async () => {
    const rows = [0, 1].map((i) => ({meta: {name: i}, out_10: "c", out_2: "b", out_1: "a"}));
    const {samples} = await read(rows, {map: {problem: "meta.name", response: "out_*"}});
    expect(samples.map(({response}) => response).join("")).toBe("abcabc");
  });
  it("shows Countdown to be of kind other", async () => {
    const prompt = "<|im_start|>user\nMake 5 of 2 and 3.<|im_end|>\n<|im_start|>assistant\n";
    const dump = await read([
      {prompt, ground_truth: {target: 5, numbers: [2, 3]}, response: ["2+3", "2*3"], scores: [1, 0.1]}
    ]);
    expect(dump).toMatchObject({
      kind: "other",
      counts: [[2, 1]],
      problems: [{question: "Make 5 of 2 and 3.", gold: '{"numbers":[2,3],"target":5}'}]
    });
  });
  it("keeps a problem's columns, and no sample's", async () => {
    const rows = ROWS.map((row, i) => ({...row, book: `book ${row.problem_id}`, worker: i, latency: 1}));
    expect((await read(rows)).problems[0].columns).toEqual({book: "book a"});
  });
  it("names each row's benchmark and step", async () => {
    const {records} = await read(
      ROWS.map((row, i) => ({...row, dataset: "d", step: `global_step_${i}`, model: `m${i}`}))
    );
    expect(records[2]).toMatchObject({benchmark: "d", step: 2});
  });
});

describe("verdicts", () => {
  const scored = (scores, options) =>
    read(
      scores.map((reward) => ({id: 1, response: "x", reward})),
      options
    );
  it("counts a partial reward as wrong, and says so", async () => {
    expect(await scored([1, 0.9, -1, 0.99999994])).toMatchObject({
      counts: [[4, 2]],
      said: expect.stringContaining("counted as wrong (at line 2)")
    });
  });
  it("asks where the scale is unclear", async () => {
    await expect(scored([1, 2])).rejects.toThrow(/line 2.*\n.*--map 'correct=reward>=2'/);
    await expect(scored([0.2, 0.93])).rejects.toThrow("never reaches 1");
    await expect(scored(["B"])).rejects.toThrow("is not a verdict");
    expect((await scored([1, 2, 2.5], {map: {correct: "reward>=2"}})).counts).toEqual([[3, 2]]);
  });
  it("does not spread one verdict over a list of responses", async () => {
    const {samples, said} = await read([{id: 1, responses: ["x", "y"], correct: true}]);
    expect([samples, said]).toEqual([[{response: "x"}, {response: "y"}], expect.stringContaining("was not used")]);
  });
});

describe("a column named answer", () => {
  const rows = (answers) => answers.map((answer, i) => ({id: i % 300, response: "x", answer}));
  it("is the gold where a problem has one", async () => {
    expect((await read([{id: 1, response: "x", answer: "Add. #### 5"}])).problems[0].gold).toBe("5");
  });
  it("is the model's where it varies, or where wrong samples end on it", async () => {
    expect((await read([5, 6].map((answer) => ({id: 1, response: "x", answer})))).columns).toMatchObject({
      answer: "answer"
    });
    expect((await read([{id: 1, response: "\\boxed{6}", answer: 6, correct: false}])).columns.gold).toBeUndefined();
  });
  it("is the model's beside a gold that wrong samples do not match, or in a list", async () => {
    expect((await read([{id: 1, gold: 5, response: "x", answer: 6, correct: false}])).samples[0].answer).toBe("6");
    expect((await read([{id: 1, responses: ["x", "y"], answer: [5, 6]}])).samples[1].answer).toBe("6");
  });
  it("is refused as the gold if it varies late in the file", async () => {
    await expect(read(rows(many(301, (i) => i)))).rejects.toThrow(/line 301.*\n.*--map answer=answer/);
  });
  it("stays one answer when it looks like a list", async () => {
    expect((await read('id,gold,answer\n1,"[1, 2]","[1, 3]"\n')).samples).toEqual([{answer: "[1, 3]"}]);
  });
});

describe("ids that number samples", () => {
  const rows = (problems) =>
    many(2 * problems, (id) => ({id, question: `Q ${id % problems}`, response: "x", correct: true}));
  it("are passed over where the first rows show it", async () => {
    expect((await read(rows(2))).counts).toEqual([
      [2, 2],
      [2, 2]
    ]);
  });
  it("are refused where only the whole file does", async () => {
    await expect(read(rows(400))).rejects.toThrow(/800 values for 400 questions.*\n.*--map problem=none/);
    expect((await read(rows(400), {map: {problem: "none"}})).counts).toHaveLength(400);
  });
});

describe("several runs in one file", () => {
  const rows = many(800, (i) => ({model: i < 400 ? "base" : "rl", qid: i % 400, response: "x", correct: i >= 400}));
  it("are refused with the command to use", async () => {
    await expect(read(rows, {run: "mine"})).rejects.toThrow(/line 401.*“base”, “rl”.*\n.*--map run=model --run base/);
    await expect(read(rows, {run: "mine", map: {run: "model"}})).rejects.toThrow("never “mine”");
  });
  it("give the one that the run is named after, wherever it starts", async () => {
    const {counts, settings} = await read(rows, {run: "rl"});
    expect([counts, settings]).toEqual([many(400, () => [1, 1]), {model: "rl"}]);
  });
  it("are named with their revision, so that two checkpoints' files differ", async () => {
    const {settings} = await read(ROWS.map((row) => ({...row, model_name: "m", model_revision: "step-9"})));
    expect(settings).toEqual({model: "m@step-9"});
  });
  it("are pooled only on request", async () => {
    expect((await read(rows, {map: {run: "none"}})).counts[0]).toEqual([2, 1]);
  });
  it("are told apart by temperature too, and by a document's keys", async () => {
    const warm = ROWS.map((row, i) => ({...row, model: "m", temperature: i ? 1 : 0.6}));
    await expect(read(warm, {run: "m"})).rejects.toThrow("--map run=model+temperature --run m+0.6");
    expect((await read(warm, {run: "m+0.6", map: {run: "model+temperature"}})).counts).toEqual([[1, 1]]);
    await expect(read(JSON.stringify({base: ROWS, rl: ROWS}))).rejects.toThrow("--map run=key --run base");
  });
});

describe("counts", () => {
  it("are taken once, however often they repeat", async () => {
    expect((await read(await fixture("counts.parquet"), {run: "large"})).counts).toEqual([
      [3, 3],
      [3, 1]
    ]);
  });
  it("add up over seeds", async () => {
    expect((await read("problem,seed,n,correct\n1,1,8,2\n1,2,8,2\n")).counts).toEqual([[16, 4]]);
  });
  it("are not mistaken for samples that carry the setting n", async () => {
    expect((await read("problem,sample,n,correct\n1,0,2,1\n1,1,2,1\n")).counts).toEqual([[2, 2]]);
    await expect(read("problem,n,correct\n1,2,1\n1,2,1\n2,2,0\n2,2,0\n")).rejects.toThrow("--map n=none");
  });
});

it.each([
  ["", "dump: The file is empty"],
  ["id,correct\n", "no records"],
  ["Dear diary\nToday…\n", "not a dump"],
  ["<!DOCTYPE html><p>", "web page"],
  ["version https://git-lfs.github.com/spec/v1\n", "git lfs pull"],
  [[{id: 1, question: "Q?", answer: "5"}], "--problems"],
  [[{response: "x"}, {response: "y"}], "--map problem=COLUMN"],
  ["id,a_completion,b_completion\n1,x,y\n", "--map response=a_completion"],
  ["id,response,response_2\n1,x,y\n", "Several columns"],
  [
    [
      {id: 1, responses: ["x"], correct: [true]},
      {id: 2, responses: ["x", "y"], correct: [true]}
    ],
    /line 2: The lists are of unequal length/
  ],
  ["problem,n,correct\n1,8,2\n2,8,9\n", "line 3: It counts 9 correct samples out of 8"],
  ["problem,n,correct\n1,8,2\n1,8,3\n", "line 3: This problem was counted before"],
  ["problem,n,correct\n1,8,0.25\n", "whole number"],
  ["problem,n,correct\n1,10.000,2\n", "decimal or thousands"],
  ["problem,n,accuracy\n1,8,0.25\n", "--map c=COLUMN"],
  ['id,response,correct\n1,"a\nb",1\n2,c,d,1\n3,e,1\n', "line 4: This row has 4 cells"],
  ["id,correct,correct\n1,1,0\n", "Two columns"],
  ['{"id":1,"correct":1}\n\n{"id":2,"correct":}\n', "line 3: This is not valid JSON"],
  [[{id: 1, correct: 1}, {accuracy: 1}], "line 2"],
  [[1, 2].map(() => ({prompts: ["A?", "B?"], responses: ["x", "y"]})), /line 1: .*several problems/],
  [[1, 2].map((id) => ({id, results: ROWS})), /line 2.*several runs.*“record 1”, “record 2”/],
  ['{"id":{"0":1,"1":2},"correct":{"0":true,"1":false}}', "column by column"],
  ['{"id":[1,2],"correct":[true,false]}', "column by column"],
  [
    [
      {
        id: 1,
        response: [
          [1, 2],
          [3, 4]
        ]
      }
    ],
    "should hold a response's text"
  ]
])("refuses %j", async (source, message) => {
  await expect(read(source)).rejects.toMatchObject({name: "Refusal", message: expect.stringMatching(message)});
});

it("lists the columns when --map names none of them", async () => {
  await expect(read(ROWS, {map: {gold: "truth"}})).rejects.toThrow(
    /no column “truth”.*\n.*\n.*“problem_id”, such as “a”/
  );
});

it("quotes a dump's values in the command that it suggests", async () => {
  const rows = ROWS.map((row, i) => ({...row, model: i ? "b" : "$(it's)\u001b"}));
  await expect(read(rows)).rejects.toThrow("--run '$(it'\\''s) '");
});

describe("a problem that is named like a row of totals", () => {
  it("keeps its samples, even an empty one, while a row with no response is left out", async () => {
    const rows = [
      {task_id: "total", completion: "return 1", passed: true},
      {task_id: "total", completion: "", passed: false},
      {task_id: "mean", completion: "return 2", passed: false},
      {task_id: "Overall", passed: 0.33}
    ];
    const {counts, notices} = await read(rows);
    expect(counts).toEqual(COUNTS);
    expect(notices).toEqual(["A row of totals was left out (at line 4)."]);
  });
});

it("refuses a count of tokens that the store cannot hold, and reads the file without that column", async () => {
  const rows = ROWS.map((row, i) => ({...row, tokens: i === 1 ? 2 ** 31 : 5}));
  await expect(read(rows)).rejects.toThrow(/line 2.*2147483648 tokens[^]*--map tokens=none/);
  expect((await read(rows, {map: {tokens: "none"}})).counts).toEqual(COUNTS);
});

it.each([
  ["lines", jsonl],
  ["an array", JSON.stringify],
  ["a document", (results) => JSON.stringify({model: "m", results})]
])("parses the first records of %s once, though they are read twice", async (_, text) => {
  const rows = many(1000, (i) => ({problem_id: `p${i % 7}`, response: `response ${i}`, correct: i % 3 === 0}));
  const parse = vi.spyOn(JSON, "parse");
  onTestFinished(() => parse.mockRestore());
  const {records} = await read(memoryFile(text(rows), {chunk: 4096}));
  expect(records.map(({samples}) => samples[0].response)).toEqual(rows.map(({response}) => response));
  expect(parse.mock.calls.filter(([json]) => json === JSON.stringify(rows[5]))).toHaveLength(1);
});
