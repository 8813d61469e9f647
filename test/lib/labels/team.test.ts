import {describe, expect, it} from "vitest";
import {agreements, independentLabels} from "../../../src/lib/labels/agreement.js";
import {newLabel, newRename, newUndo} from "../../../src/lib/labels/label.js";
import {currentLabels, formatEvents} from "../../../src/lib/labels/log.js";
import {parseLabels} from "../../../src/lib/labels/parse.js";
import {inConflict, isOpenConflict, resolve} from "../../../src/lib/labels/resolve.js";
import {ada, bob, judge, label} from "../report/review/fixtures.js";

const cy = {name: "C", kind: "person"};
const said = (reviewer, reasoning, details) => label(reviewer, "p", "t", reasoning, details);
const settle = (reviewer, reasoning, labels, replaces) =>
  newLabel(reviewer, labels[0], {reasoning, settles: labels.map(({id}) => id)}, replaces);
const state = (...events) => {
  const labels = currentLabels(events);
  return [resolve(labels, true).reasoning, isOpenConflict(labels, true) ? "open" : "closed"];
};

describe("a settlement", () => {
  const split = [said(ada, "valid"), said(bob, "invalid")];
  const decision = settle(ada, "invalid", split);

  it("decides, and leaves both labels as they were", () => {
    expect(state(...split)).toEqual(["ambiguous", "open"]);
    expect(state(...split, decision)).toEqual(["invalid", "closed"]);
    expect(currentLabels([...split, decision])).toEqual([...split, decision]);
    expect(inConflict([...split, decision], true)).toBe(true);
  });

  it("is one for each trace, and can be replaced or undone", () => {
    const second = settle(bob, "valid", split, decision);
    expect(currentLabels([...split, decision, second])).toEqual([...split, second]);
    expect(state(...split, decision, newUndo(decision))).toEqual(["ambiguous", "open"]);
  });

  it("stands when a later label differs, which opens the conflict again", () => {
    expect(state(...split, decision, said(cy, "invalid"))).toEqual(["invalid", "closed"]);
    expect(state(...split, decision, said(cy, "valid"))).toEqual(["invalid", "open"]);
    expect(state(...split, decision, said(cy, "invalid", {correct: false}))).toEqual(["invalid", "open"]);
  });

  it("by a model binds models only", () => {
    expect(state(...split, settle(judge, "valid", split))).toEqual(["ambiguous", "open"]);
    expect(state(...split, decision, settle(judge, "valid", split, decision))).toEqual(["invalid", "closed"]);
    const models = [said(judge, "valid"), said({...judge, name: "K"}, "invalid")];
    expect(state(...models, settle(judge, "valid", models))).toEqual(["valid", "closed"]);
  });
});

describe("agreement", () => {
  // They differ on 3 of 10: κ = (0.7 − 0.5) / (1 − 0.5).
  const at = (minute, event) => ({...event, time: `2026-01-01T00:0${minute}:00Z`});
  const read = (reviewer, letters, minute) =>
    [...letters].map((letter, i) =>
      at(minute, label(reviewer, "p", `${i}`, letter === "v" ? "valid" : "invalid", {blind: true}))
    );
  const [hers, his] = [read(ada, "vvvvviiiii", 0), read(bob, "iivvvviiii", 1)];
  const differing = [0, 1, 5];
  const after = (change) => agreements(independentLabels([...hers, ...his, ...differing.flatMap(change)]))[0];
  const giveIn = (i, how, replaces) => at(2, newLabel(bob, his[i], {reasoning: hers[i].reasoning, ...how}, replaces));

  it.each([
    ["nothing", () => []],
    ["a settlement", (i) => settle(bob, hers[i].reasoning, [hers[i], his[i]])],
    ["a change of mind", (i) => giveIn(i, {blind: false, sawOthers: true}, his[i])],
    ["a change of mind in format 1", (i) => giveIn(i, {blind: false}, his[i])],
    ["an undo and a new label", (i) => [newUndo(his[i], true), giveIn(i, {blind: false, sawOthers: true})]]
  ])("keeps its value after %s", (_, change) => {
    expect(after(change)).toMatchObject({traces: 10, agreed: 7, kappa: expect.closeTo(0.4, 9)});
  });

  it("takes a correction that was made before seeing another's label", () => {
    expect(after((i) => giveIn(i, {blind: false, sawOthers: false}, his[i])).kappa).toBe(1);
    expect(after((i) => [newUndo(his[i]), giveIn(i, {blind: false, sawOthers: false})]).kappa).toBe(1);
  });

  it("leaves out a first label that was given with another in view", () => {
    expect(agreements(independentLabels([hers[0], giveIn(0, {blind: false, sawOthers: true})]))).toEqual([]);
  });
});

describe("a rename", () => {
  const [first, namesake] = [said(ada, "valid"), label(ada, "q", "t", "valid")];
  const names = (...events) => currentLabels(events).map(({reviewer}) => reviewer.name);

  it("moves the labels that it lists, and the highest revision stands", () => {
    const [one, two] = [newRename(bob, [first], 1), {...newRename(cy, [first], 2), time: "2001-01-01T00:00:00Z"}];
    expect(names(first, namesake, one)).toEqual(["B", "A"]);
    expect([names(first, one, two), names(two, one, first)]).toEqual([["C"], ["C"]]);
  });

  it("makes no second reviewer to agree with", () => {
    const events = [first, newRename(bob, [first], 1), newLabel(bob, first, {reasoning: "invalid"}, first)];
    expect([names(...events), agreements(independentLabels(events))]).toEqual([["B"], []]);
  });
});

it("writes format 2 only where format 1 cannot hold the event, and reads both back", () => {
  const plain = said(ada, "invalid", {reason: "logic", blind: true});
  const events = [
    ...[plain, newUndo(plain)],
    ...[said(ada, "invalid", {reason: "units"}), said(ada, "valid", {sawOthers: false}), settle(bob, "valid", [plain])],
    ...[newUndo(plain, true), newRename(bob, [plain], 1)]
  ];
  expect(events.map(({format}) => format)).toEqual([1, 1, 2, 2, 2, 2, 2]);
  expect(parseLabels(formatEvents(events), "f").events).toEqual(events);
});
