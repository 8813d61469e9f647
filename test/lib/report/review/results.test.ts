import {describe, expect, it} from "vitest";
import {agreements} from "../../../../src/lib/labels/agreement.js";
import {auditRow, labelledCounts} from "../../../../src/lib/report/review/labelled.js";
import {combineVotes, resolve} from "../../../../src/lib/labels/resolve.js";
import {ada, bob, index, judge, label, tinyReport} from "./fixtures.js";

describe("resolving", () => {
  const said = (reviewer, reasoning, details) => label(reviewer, "p", "t", reasoning, details);

  it("never lets models overrule a person", () => {
    const models = [said(judge, "invalid", {correct: false}), said({...judge, name: "K"}, "invalid", {correct: false})];
    expect(resolve([...models, said(ada, "valid")], true)).toEqual({reasoning: "valid", correct: true, by: "person"});
    expect(resolve(models, true)).toEqual({reasoning: "invalid", correct: false, by: "model"});
  });

  it("calls an even split ambiguous, and then leaves the grader's verdict", () => {
    const split = [said(ada, "valid"), said(bob, "invalid", {correct: false})];
    expect(resolve(split, true)).toEqual({reasoning: "ambiguous", correct: true, by: "person"});
  });

  it.each([
    ["vii", "valid", "invalid", "invalid"],
    ["vvi", "valid", "valid", "invalid"],
    ["vva", "valid", "valid", "ambiguous"],
    ["via", "valid", "ambiguous", "invalid"],
    ["iia", "ambiguous", "invalid", "invalid"],
    ["vi", "valid", "ambiguous", "invalid"],
    ["vvv", "valid", "valid", "valid"],
    ["iii", "invalid", "invalid", "invalid"]
  ])("combines the votes %s", (letters, ...expected) => {
    const votes = [...letters].map((letter) => ({v: "valid", i: "invalid", a: "ambiguous"})[letter]);
    expect(["any", "majority", "all"].map((rule) => combineVotes(votes, rule))).toEqual(expected);
  });
});

describe("agreement", () => {
  const table = (one, other, cells) =>
    index(
      ...cells.flatMap(([a, b, count]) =>
        Array.from({length: count}, (_, i) => [label(one, a + b, `${i}`, a), label(other, a + b, `${i}`, b)]).flat()
      )
    );
  const cells = [
    ["valid", "valid", 20],
    ["valid", "invalid", 5],
    ["invalid", "valid", 10],
    ["invalid", "invalid", 15]
  ];

  it("gives κ = (0.7 − 0.5) / (1 − 0.5) for two people", () => {
    expect(agreements(table(ada, bob, cells))).toEqual([
      {reviewer: ada, other: bob, traces: 50, agreed: 35, kappa: expect.closeTo(0.4), balancedAccuracy: null}
    ]);
  });

  it("scores a model against people by (20/30 + 15/20) / 2", () => {
    expect(agreements(table(judge, ada, cells))).toMatchObject([
      {other: "people", balancedAccuracy: expect.closeTo(17 / 24, 9)}
    ]);
  });

  it("gives no figure where there was only ever one answer", () => {
    expect(agreements(table(judge, ada, cells.slice(0, 1)))).toMatchObject([{kappa: null, balancedAccuracy: null}]);
  });
});

describe("counts", async () => {
  const report = await tinyReport({
    base: {
      p: ["+a", "+b", "+c", "+d"],
      q: ["+same", "+same", "-x", "-y"],
      r: ["+e", "-"],
      s: ["+f", "-"],
      t: ["+g", "+h"]
    },
    rl: {q: ["+same", "-z"]}
  });
  const summary = await report.summary("b");
  const details = await Promise.all(summary.problems.map((id) => report.problem("b", id)));

  it("runs from nothing to everything with no labels", () => {
    expect(labelledCounts(summary, details, index())[0]).toMatchObject({
      lower: [0, 0, 0, 0, 0],
      upper: [4, 2, 1, 1, 2]
    });
  });

  it("counts labels, overrulings both ways, and every copy of a text", () => {
    const labels = index(
      label(ada, "p", "+a", "valid"),
      label(judge, "p", "+b", "invalid"),
      label(ada, "p", "+c", "ambiguous"),
      label(ada, "q", "+same", "invalid"),
      label(ada, "q", "-x", "valid", {correct: true}),
      label(ada, "q", "-y", "valid"),
      label(ada, "r", "+e", "valid", {correct: false}),
      label(ada, "s", "+f", "ambiguous"),
      label(ada, "t", "+g", "invalid"),
      label(ada, "t", "+a", "valid")
    );
    const [base, rl] = labelledCounts(summary, details, labels);
    expect(base).toMatchObject({
      c: [4, 3, 0, 1, 2],
      lower: [1, 1, 0, 0, 0],
      upper: [3, 1, 0, 1, 1],
      overruled: 2,
      labelled: {person: 9, model: 1}
    });
    expect(rl).toMatchObject({c: [0, 1, 0, 0, 0], upper: [0, 0, 0, 0, 0]});
    expect(auditRow(base, [false, true, true, true, true])).toEqual({
      problems: 4,
      valid: 1,
      none: 1,
      ambiguous: 1,
      open: 1
    });
  });
});
