// @vitest-environment jsdom
import {afterEach, describe, expect, it} from "vitest";
import {reasonKeys} from "../../../src/components/pages/review/keys.js";
import {independentLabels} from "../../../src/lib/labels/agreement.js";
import {Drafts} from "../../../src/lib/labels/drafts.js";
import {labelBy, REASONS, traceKey} from "../../../src/lib/labels/label.js";
import {Recorder, renaming} from "../../../src/lib/labels/recorder.js";
import {LabelStore} from "../../../src/lib/labels/store.js";
import {ada, bob, label, ref} from "../report/review/fixtures.js";

const trace = ref("p", "t");
const key = traceKey(trace);
const hers = {...label(ada, "p", "t", "valid", {blind: true}), time: "2001-01-01T00:00:00Z"};
const open = (...published) => LabelStore.open({study: "s", storage: null, remote: null, published});

afterEach(() => localStorage.clear());

describe("the label that agreement takes", () => {
  // Bob first says invalid. Each `reload` gives him a new recorder.
  it.each([
    ["invalid", "see valid"],
    ["invalid", "see undo valid"],
    ["invalid", "see undo reload valid"],
    ["invalid", "see undo reload valid valid"],
    ["invalid", "reload undo valid"],
    ["invalid", "reload valid reload valid undo undo undo"],
    ["valid", "undo valid"],
    ["valid", "undo valid see invalid"],
    [undefined, "undo"]
  ])("is %s after: %s", async (expected, steps) => {
    const store = await open(hers);
    let recorder = new Recorder(store);
    for (const step of ["invalid", ...steps.split(" ")]) {
      if (step === "reload") recorder = new Recorder(store);
      else if (step === "see") recorder.reveal(key, [hers]);
      else if (step === "undo") store.add([recorder.undo(labelBy(store.labels.get(key), bob))]);
      else store.add([recorder.label(bob, trace, {reasoning: step}, false)]);
    }
    store.close();
    expect(labelBy(independentLabels(store.events).get(key), bob)?.reasoning).toBe(expected);
  });

  it("may come from a queue of one run, which is not blind", async () => {
    const his = new Recorder(await open(hers)).label(bob, trace, {reasoning: "invalid"}, true);
    expect([his.blind, independentLabels([hers, his]).get(key)]).toEqual([false, [hers, his]]);
  });
});

it("offers no rename that would merge two reviewers of one trace", async () => {
  const cy = {name: "C", kind: "person"};
  const store = await open(hers, label(bob, "p", "t", "invalid"));
  expect([renaming(store, bob, ada), renaming(store, cy, ada), renaming(store, bob, cy).traces]).toEqual([
    null,
    null,
    1
  ]);
});

it("keeps each reviewer's drafts over a reload, and hands them to a corrected name", () => {
  new Drafts(localStorage, "s").set(ada, key, {note: "Hm", correct: false});
  const drafts = new Drafts(localStorage, "s");
  expect([drafts.get(bob, key), new Drafts(localStorage, "t").get(ada, key)]).toEqual([undefined, undefined]);
  drafts.handOver(ada, bob);
  expect([drafts.traces(ada), drafts.get(bob, key)]).toEqual([[], {note: "Hm", correct: false}]);
  drafts.set(bob, key, {note: undefined});
  expect(localStorage.length).toBe(0);
});

it("gives each reason a letter that no command has", () => {
  expect(reasonKeys(REASONS).join("")).toBe("algsm");
  expect(reasonKeys(["Units", "circular", "on", "単位"]).join("")).toBe("ilab");
});
