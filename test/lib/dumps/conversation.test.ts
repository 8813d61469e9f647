import {readdirSync} from "node:fs";
import {expect, it} from "vitest";
import {fixture, FIXTURES, read} from "./support.js";

const user = (content) => ({role: "user", content});
const assistant = (content, more) => ({role: "assistant", content, ...more});
const TURNS = [
  assistant("Let me run it.", {tool_calls: [{function: {name: "python", arguments: "2 + 3"}}]}),
  {role: "tool", content: "5"},
  assistant("It is 5."),
  user("Sure?"),
  assistant("Yes.")
];
const TEXT =
  "[assistant]\nLet me run it.\npython(2 + 3)\n\n[tool]\n5\n\n[assistant]\nIt is 5.\n\n[user]\nSure?\n\n[assistant]\nYes.";
const SHOT = [{role: "system", content: "Be brief."}, user("What is 1 + 1?"), assistant("2")];
const QUESTIONS = ["What is 2 + 3?", "What is 1 + 4?"];

it.each([
  ["a completion", (question) => ({prompt: [user(question)], completion: TURNS})],
  ["a whole conversation", (question) => ({messages: [user(question), ...TURNS]})],
  ["a conversation after a worked example", (question) => ({messages: [...SHOT, user(question), ...TURNS]})],
  ["a list of conversations", (question) => ({question, tries: [[...SHOT, user(`Solve: ${question}`), ...TURNS]]})]
])("keeps every turn of %s, with its role", async (_, row) => {
  const {problems, samples} = await read(QUESTIONS.map((question) => ({...row(question), gold: "5"})));
  expect([problems.map(({question}) => question), samples.map(({response}) => response)]).toEqual([
    QUESTIONS,
    [TEXT, TEXT]
  ]);
});

it("reads reasoning in a message of its own as part of one turn, and a conversation that failed as empty", async () => {
  const turns = [user("What is 2 + 3?"), assistant("Hm.", {type: "cot"}), assistant("5")];
  const {samples} = await read([turns, turns, []].map((turns) => ({qid: 1, turns, reward: 0})));
  expect(samples.map(({response}) => response)).toEqual(["<think>Hm.</think>\n\n5", "<think>Hm.</think>\n\n5", ""]);
});

it("joins the outputs of a verl session, with what was said between them", async () => {
  const {samples} = await read(await fixture("cases/verl-v1-multi-output/val/10.jsonl"));
  expect(samples[6].response).toMatch(
    /^\[assistant\]\nLet me call the calculator.\n\n\[user\]\ntool says 120\n[^]*boxed\{33\}.$/
  );
});

it("gives an Inspect sample all its turns, and not the last turn's tokens", async () => {
  const folder = "cases/inspect-multi-turn/logs/";
  const [sample] = (await read(await fixture(folder + readdirSync(FIXTURES + folder)[0]))).samples;
  expect([sample.response, sample.tokens]).toEqual([
    "[assistant]\nFIRST TURN: long working goes here.\n\n[user]\nNow give only the answer.\n\n[assistant]\nANSWER: 12",
    undefined
  ]);
});
