import fc from "fast-check";
import {describe, expect, test} from "vitest";
import {Catalogue} from "../../../src/lib/store/catalogue.js";
import {pairProblems as pair} from "../../../src/lib/store/pairing.js";
import {goldsAgree} from "../../../src/lib/store/sameness.js";

const pairProblems = (incoming, known, options) => pair(incoming, new Catalogue(known), options);

const QUESTIONS = [
  ["A train leaves at noon and travels 60 km each hour. How far has it gone by three?", "180"],
  ["How many sides does a polygon have if each of its exterior angles is 40 degrees?", "9"],
  ["Find the remainder when the square of 123 is divided by the prime number 7.", "2"]
];
const problems = (rows) =>
  rows.map(([id, question, gold, more], i) => ({id, question, gold, columns: {}, where: `line ${i + 1}`, ...more}));
const numbered = (ids, change = (question) => question) =>
  problems(QUESTIONS.map(([question, gold], i) => [ids[i], change(question), gold]));
const known = numbered(["0", "1", "2"]);
const match = (incoming, others = known, options) => pairProblems(incoming, others, options).match;

describe("by id", () => {
  test("says nothing where questions and golds bear the ids out", () => {
    expect(pairProblems(known.toReversed(), known)).toEqual({match: [2, 1, 0], confirmed: true, notices: []});
  });

  test("sees through a prompt on either side or on both, and through case and spacing", () => {
    const chat = numbered(
      ["0", "1", "2"],
      (text) => `<|im_start|>user\n${text}\nPlease reason step by step.<|im_end|>`
    );
    const plain = numbered(["0", "1", "2"], (text) => `Question:  ${text.toUpperCase()}\r\nAnswer:`);
    for (const [a, b] of [
      [chat, known],
      [known, chat],
      [chat, plain]
    ]) {
      expect(pairProblems(a, b)).toEqual({match: [0, 1, 2], confirmed: true, notices: []});
    }
  });

  test("says so where nothing confirms the ids", () => {
    expect(pairProblems(problems([["1"]]), known)).toMatchObject({
      match: [1],
      confirmed: false,
      notices: [expect.stringMatching(/id alone/)]
    });
  });

  test("refuses ids that only the golds contradict, with an example", () => {
    const answersOnly = problems([
      ["0", undefined, "9"],
      ["1", undefined, "180"],
      ["2", undefined, "2"]
    ]);
    expect(() => match(answersOnly)).toThrow(
      /line 1: .*2 of 3 differ.*Problem 0 has the gold “9” here, but has the gold “180”.*--pair-by id/s
    );
    expect(pairProblems(answersOnly, known, {pairBy: "id"})).toMatchObject({
      match: [0, 1, 2],
      notices: [expect.stringMatching(/2 differ/)]
    });
  });

  test("refuses a question whose number has changed, even with the same gold", () => {
    expect(() => match(numbered(["0", "1", "2"], (text) => text.replace("123", "130")))).toThrow(
      /Problem 2 asks .*130/
    );
  });

  test("refuses a short question that merely starts another", () => {
    expect(() => match(problems([["0", "What is 2 + 3"]]), problems([["0", "What is 2 + 3 + 4"]]))).toThrow(/asks/);
  });

  test("allows a mended word in a long question with the same numbers and gold", () => {
    const long = `${QUESTIONS[0][0]} ${QUESTIONS[1][0]} ${QUESTIONS[2][0]}`;
    expect(match(problems([["0", long.replace("exterior", "outer"), "2"]]), problems([["0", long, "2"]]))).toEqual([0]);
  });

  test("takes ids as a problem set's rows only where the first row is certain", () => {
    const set = numbered(["a", "b", "c"]);
    expect(match(problems([["task_2"], ["task_0"]]), set, {listed: 3})).toEqual([2, 0]);
    expect(match(problems([["3"], ["1"]]), set, {listed: 3})).toEqual([2, 0]);
    expect(match(problems([["1"], ["2"]]), set, {listed: 3})).toEqual([-1, -1]);
    expect(match(problems([["0"], ["1"]]), set)).toEqual([-1, -1]);
  });

  test("does not take ids that count from 0 for those of a set that counts from 1", () => {
    const set = numbered(["1", "2", "3"]);
    expect(match(problems([["0"], ["1"], ["2"]]), set, {listed: 3})).toEqual([0, 1, 2]);
    expect(() => match(problems([["0"], ["1"], ["2"]]), set)).toThrow(/one apart/);
  });
});

describe("by question", () => {
  test.each([
    ["absent", [undefined, undefined, undefined]],
    ["other", ["60", "61", "62"]],
    ["contradicted", ["2", "0", "1"]]
  ])("pairs %s ids, with a notice", (_, ids) => {
    expect(pairProblems(numbered(ids), known)).toMatchObject({
      match: [0, 1, 2],
      notices: [expect.stringMatching(/by question and gold/)]
    });
  });

  test("tells two problems with one question apart by gold, and then by choices", () => {
    const twins = [
      ["a", "How many?", "1"],
      ["b", "How many?", "2", {choices: ["2", "3"]}],
      ["c", "How many?", "2", {choices: ["2", "4"]}]
    ];
    expect(match(problems(twins.toReversed().map(([, ...rest]) => [undefined, ...rest])), problems(twins))).toEqual([
      2, 1, 0
    ]);
  });

  test("refuses a match that is not unique", () => {
    const twins = problems([
      ["a", "How many?", "1"],
      ["b", "How many?", "1"]
    ]);
    expect(() => match(problems([[undefined, "How many?", "1"]]), twins)).toThrow(/problems a and b/);
    expect(() => match(twins, problems([["x", "How many?", "1"]]))).toThrow(/cannot be told which/);
  });

  test("keeps shards apart where only the image differs", () => {
    const shard = (id, image) => problems([[id, "How many?", "1", {images: [image]}]]);
    expect(match(shard("2", "b.png"), shard("1", "a.png"))).toEqual([-1]);
  });

  test("keeps a run's shards apart where a few questions recur", () => {
    const shard = (ids, other) =>
      problems([
        [ids[0], "How many?", "1"],
        [ids[1], other, "2"]
      ]);
    expect(match(shard("cd", "Who?"), shard("ab", "Why?"), {ownRun: true})).toEqual([-1, -1]);
    expect(match(shard("cd", "Why?"), shard("ab", "Why?"), {ownRun: true})).toEqual([0, 1]);
  });

  test("does not take a further condition for a prompt", () => {
    const question = "Find the sum of all positive divisors of 36";
    expect(
      match(
        problems([
          ["c", `${question} that are odd`],
          ["d", "Who?"]
        ]),
        problems([["a", question]])
      )
    ).toEqual([-1, -1]);
  });

  test("undoes any renumbering of many wrapped problems from one template", () => {
    const rows = Array.from({length: 150}, (_, i) => [
      `${i}`,
      `Ann has ${i} pears and buys ${i % 7} more. How many has she?`,
      `${i + (i % 7)}`
    ]);
    const shuffles = fc.shuffledSubarray(rows, {minLength: rows.length});
    const property = fc.property(shuffles, (order) => {
      const incoming = problems(
        order.map(([, question, gold], i) => [`${i}`, `Solve this. ${question} Box the answer.`, gold])
      );
      expect(match(incoming, problems(rows))).toEqual(order.map(([id]) => Number(id)));
    });
    fc.assert(property, {seed: 1, numRuns: 5});
  });
});

test.each([
  ["025", "25", true],
  ["\\text{4:30 p.m.}", "4:30p..", true],
  ["90^\\circ", "90", true],
  ["\\dfrac{1}{2}", "0.5", true],
  ["\\text{Evelyn}", "evelyn", true],
  ["-5", "5", false],
  ["12", "1/2", false],
  ["1.2", "1/2", false],
  ["2", "\\sqrt{2}", false],
  ["x+1", "x-1", false],
  ["(1,2)", "[1,2)", false],
  ["A", "B", false],
  ["east", "west", false]
])("the golds %s and %s agree: %s", (a, b, agree) => {
  expect([goldsAgree(a, b), goldsAgree(b, a)]).toEqual([agree, agree]);
});
