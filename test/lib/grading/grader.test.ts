import {describe, expect, test} from "vitest";
import {graderFor} from "../../../src/lib/grading/index.js";

const accepted = (problem, answers, settings?) =>
  answers.filter((answer) => graderFor(problem, settings).grade(answer).correct);

describe("groups", () => {
  const groups = String.raw`1/2 ; 0.50 ; \frac{2}{4} ; 50\% ; \sin 30^\circ ; \frac{\sqrt2}{\sqrt8} ; 2^{-1}
    7 ; 007 ; 7.0 ; \sqrt{49} ; \text{seven}
    7\text{ cm} ; 70\text{ millimetres}
    x=7 ; x = \frac{14}{2}
    y=7
    2\sqrt2 ; \sqrt8 ; 2^{3/2}
    2.8284271247461903
    (x+1)^2 ; x^2+2x+1
    (y+1)^2
    x
    |x| ; \sqrt{x^2}
    1,2 ; 2, 1 ; \{2,1\} ; 2\text{ and }1
    (1,2) ; 1<x<2
    (2,1)
    [1,2] ; [1,1.5]\cup(1.5,2]
    y=2x+1 ; 2y-4x=2
    C ; (C) ; \text{(C) } 12
    \text{East} ; east
    4:30\text{ p.m.} ; 16:30
    2^{2^{70}} ; 4^{2^{69}}
    2^{2^{70}}+1`
    .split(/\n\s*/)
    .map((line) => line.split(" ; "));

  test.each(groups.map((answers) => [answers]))("%j vote together", (answers) => {
    expect(new Set(answers.map(graderFor({}).group)).size).toBe(1);
  });

  test("different answers vote apart", () => {
    expect(new Set(groups.map(([answer]) => graderFor({}).group(answer))).size).toBe(groups.length);
  });

  test("neither the gold nor the order changes a group or a verdict", () => {
    const answers = groups.flat();
    const results = (grader, order) => Object.fromEntries(order.map((x) => [x, [grader.group(x), grader.grade(x)]]));
    const problem = {gold: "\\sqrt{8}"};
    expect(results(graderFor(problem), answers.toReversed())).toEqual(results(graderFor(problem), answers));
    expect(answers.map(graderFor(problem).group)).toEqual(answers.map(graderFor({}).group));
  });
});

test.each([
  ["5", "5.0", "correct", "equals the gold"],
  ["5", "5\\text{ cm}", "correct", "equals the gold, unit left out"],
  ["5", "6", "wrong", "not the gold's value"],
  ["5", "5, 6", "wrong", "several values, where the gold is one"],
  ["5", "5\\text{ or }6", "no answer", "a hedge between several answers"],
  ["5", "2+2=5", "wrong", "a false equation"],
  ["5", "\\int_0^1 f", "undecided", "the answer cannot be read"],
  ["\\sqrt2", "\\sqrt2+10^{-90}", "undecided", "too large or too close to decide"],
  ["\\int_0^1 f", "5", "undecided", "the gold cannot be read, and the texts differ"],
  ["\\int_0^1 f", "\\int_{0}^{1}f", "correct", "equals the gold"]
])("against %s, %s is %s: %s", (gold, answer, outcome, reason) => {
  expect(graderFor({gold}).grade(answer)).toEqual({correct: outcome === "correct", outcome, reason});
});

test("a gold that cannot be read is reported", () => {
  expect(["t(0,4]", " ", undefined, "(0,4]"].map((gold) => !!graderFor({gold}).unreadable)).toEqual([
    true,
    true,
    true,
    false
  ]);
});

test("a tolerance is relative to the gold, and off by default", () => {
  const answers = ["4.545e33", "4.455 \\times 10^{33}\\text{ W}", "4.546e33", "4.5e32", "-4.5e33"];
  expect(accepted({gold: "4.5e33"}, answers)).toEqual([]);
  expect(accepted({gold: "4.5e33"}, answers, {tolerance: 0.01})).toEqual(answers.slice(0, 2));
  expect(accepted({gold: "0"}, ["0.0", "1e-30"], {tolerance: 0.5})).toEqual(["0.0"]);
  expect(accepted({gold: "100"}, ["101", "102"], {tolerance: 0.01})).toEqual(["101"]);
});

test("a stated precision rounds the answer, halves away from zero", () => {
  const answers = ["1.2", "1.15", "1.249", "\\sqrt{1.5}", "1.25", "1.149", "1", "-1.2"];
  expect(accepted({gold: "1.2", precision: 1}, answers)).toEqual(answers.slice(0, 4));
});

describe("multiple choice", () => {
  const choices = ["$30^{\\circ}$", "$45^{\\circ}$", "$60^{\\circ}$", "none of these"];

  test.each(["B", "$45^{\\circ}$"])("the gold %s is met by letter or by content", (gold) => {
    const right = ["B", "(B)", "b", "45", "45°", "(B) 45", "\\text{B. }45^\\circ"];
    const wrong = ["A", "60", "50", "(B) 60", "(B) 50", "(C) 45", "B \\text{ or } C", "E", "\\text{none of these}"];
    expect(accepted({gold, choices}, [...right, ...wrong])).toEqual(right);
  });

  test("a letter and its content vote together", () => {
    expect(["C", "60", "(C) 60°", "\\text{None of these}"].map(graderFor({choices}).group)).toEqual([
      "(C)",
      "(C)",
      "(C)",
      "(D)"
    ]);
  });

  test("options that differ only in order stay apart", () => {
    expect(accepted({gold: "B", choices: ["1,2,3", "3,1,2"]}, ["3, 1, 2", "1,2,3", "2,3,1"])).toEqual(["3, 1, 2"]);
  });

  test("a small letter that is an option's content is not taken for its letter", () => {
    expect(accepted({gold: "A", choices: ["$b$", "$a$"]}, ["A", "b", "a", "B"])).toEqual(["A", "b"]);
  });
});
