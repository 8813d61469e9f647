import {expect, test} from "vitest";
import {extractAnswer, goldFromSolution} from "../../../src/lib/grading/index.js";

test.each([
  ["So $\\boxed{ 12 }$.", "12"],
  ["🙂 The answer is **$\\frac12$**.", "\\frac12"],
  ["<think>Is it 3?</think>\nThe answer is 4, as shown.", "4"],
  ["<think>x</think> <answer>\nShe has 15 left.\n</answer>", "15"],
  ["10 - 3\n#### 7", "7"],
  ["It is $\\boxed{1}$. That is wrong. It should be 2.", "2"],
  ["Yes, the two halves match.", "Yes"],
  ['{"why": "2 + 3", "answer": "5"}', "5"],
  ["Subproblem 0: Mass?\nAnswer: 2\nSubproblem 1: Speed?\nAnswer: 3", "3"],
  ["The side is (C) 14.", "(C)"],
  ["[assistant]\nIt is \\boxed{40}.\n\n[user]\nCheck again.\n\n[assistant]\n41", "41"],
  ["[assistant]\nThe answer is 41.\n\n[user]\nWrong: the answer is \\boxed{40}", "41"]
])("%j gives %s, and its place", (response, text) => {
  const {answer, missing, fallback} = extractAnswer(response);
  expect([answer.text, response.slice(answer.start, answer.end), missing, fallback]).toEqual([text, text, null, null]);
});

test("the place of several boxes runs from the first to the last", () => {
  const response = "The roots are $\\boxed{-6}$ and $\\boxed{2}$.";
  const {text, start, end} = extractAnswer(response).answer;
  expect([text, response.slice(start, end)]).toEqual(["-6 \\text{ and } 2", "-6}$ and $\\boxed{2"]);
});

test.each([
  ["", "an empty response"],
  ["<think>It may be \\boxed{4}, unless", "unfinished thinking"],
  ["So it is $\\boxed{4", "a cut-off box"],
  ["It could be $\\boxed{4}$ or $\\boxed{5}$.", "a hedge between several answers"],
  ["It is $\\boxed{4}$. No, that is wrong.", "the answer is taken back"]
])("%j has no answer and no fallback: %s", (response, missing) => {
  expect(extractAnswer(response)).toEqual({answer: null, missing, fallback: null});
});

test.each([
  ["So she fills **14** bags.", "14"],
  ["He pays $1,250.50 in all.", "1,250.50"],
  ["It falls from 3 to -2.", "-2"],
  ["That leaves 9-2", "2"],
  ["6 times 7 is 42.", "42"],
  ["The share is $\\frac{3}{8}$ of it.", "\\frac{3}{8}"],
  ["There are 3 + 4 = 7 cats.\n\nQuestion: How many is 5 and 6?\nAnswer: 11", "7"],
  ["<think>Perhaps 5.</think>I cannot say.", undefined]
])("the last number of %j is offered, but not taken", (response, text) => {
  const {answer, missing, fallback} = extractAnswer(response);
  expect([answer, missing, fallback?.text]).toEqual([null, "no final answer", text]);
});

test.each([
  ["The answer is 12", undefined],
  ["<answer>12", undefined],
  ["We add them and get 12", undefined],
  ["The answer is 12. To check, we add 5 and", "12"],
  ["It is $\\boxed{125}$. So the answer is 12", "125"],
  ["The answer is 12\n\nQuestion: What is", "12"]
])("at the token limit, %j gives %s", (response, text) => {
  const {answer, fallback} = extractAnswer(response, {truncated: true});
  expect([answer?.text, fallback]).toEqual([text, null]);
});

test.each([
  ["She has 3 * 4 = <<3*4=12>>12 eggs.\n#### 1,200", "1,200"],
  ["First $\\boxed{2}$, and so $\\boxed{\\frac{1}{2}}$ cm.", "\\frac{1}{2}"],
  ["#### Working\nIt is $\\boxed{5}$.", "5"],
  ["The roots are $\\boxed{2}$ and $\\boxed{-7}$.", "2 \\text{ and } -7"],
  ["The side is $\\boxed{2}$. The area is $\\boxed{4}$.", "4"],
  ["It is five.", null]
])("the gold of the solution %j is %s", (solution, gold) => {
  expect(goldFromSolution(solution)).toBe(gold);
});

test("second thoughts that run to the token limit are unfinished thinking, even with no tag", () => {
  const response = `So the answer is 12. ${"Wait, let me count the rows once more. ".repeat(40)}`;
  expect(extractAnswer(response, {truncated: true}).missing).toBe("unfinished thinking");
  expect(extractAnswer(`</think>${response}`, {truncated: true}).answer.text).toBe("12");
});
