import {describe, expect, it} from "vitest";
import {auditProblems} from "../../../../src/lib/labels/audit.js";
import {newUndo} from "../../../../src/lib/labels/label.js";
import {orderQueue} from "../../../../src/lib/report/review/order.js";
import {loadQueue} from "../../../../src/lib/report/review/queues.js";
import {formatScope, parseScope} from "../../../../src/lib/report/review/scope.js";
import {Walk} from "../../../../src/lib/report/review/walk.js";
import {ada, bob, hash, index, judge, label, padded, tinyReport} from "./fixtures.js";

const RUNS = {
  base: {
    both: padded(50, "+b1"),
    easy: padded(50, "+e1", "+e2", "+e3"),
    alone: padded(50, "+a1", "+a2"),
    untried: padded(50, "+u")
  },
  rl: {both: padded(50, "+r1", "+r2"), easy: padded(50, "+e4", "+e5", "+e6", "-e7!"), alone: padded(50)}
};
const report = await tinyReport(RUNS);
const texts = (items) => Promise.all(items.map(({samples}) => report.trace(samples[0])));
const queue = async (name, options, labels = index()) =>
  (await texts((await loadQueue(report, "b", name, labels, options)).items)).sort();

describe("the audit rule", () => {
  it("takes accuracy above 0 and strictly below the threshold", () => {
    expect(auditProblems([100, 100, 100, 100, 0], [0, 1, 4, 5, 0])).toEqual([false, true, true, false, false]);
    expect(auditProblems([100, 100], [9, 10], 0.1)).toEqual([true, false]);
    expect(auditProblems([100], [50])).toEqual([false]);
  });

  it("takes the rarest where n is too small", () => {
    expect(auditProblems([20, 20, 20], [0, 1, 2])).toEqual([false, true, false]);
    expect(auditProblems([8, 8, 8, 8], [0, 3, 3, 4])).toEqual([false, true, true, false]);
    expect(auditProblems([100, 8, 8], [1, 1, 8])).toEqual([true, true, false]);
  });
});

describe("queues", () => {
  it("selects each kind", async () => {
    expect(await queue("audit")).toEqual(["+a1", "+a2", "+b1", "+r1", "+r2", "+u"]);
    expect(await queue("audit", {threshold: 0.03})).toEqual(["+b1", "+u"]);
    expect(await queue("exclusive")).toEqual(["+a1", "+a2"]);
    expect(await queue("disagreements")).toEqual(["-e7!"]);
    const labels = index(
      label(ada, "easy", "+e1", "valid"),
      label(judge, "easy", "+e1", "invalid"),
      label(judge, "both", "+r1", "invalid")
    );
    expect(await queue("conflicts", {}, labels)).toEqual(["+e1"]);
    expect(await queue("invalid", {}, labels)).toEqual(["+r1"]);
  });

  it("follows a link from the traces page, and is empty for a damaged one", async () => {
    const text = formatScope({benchmark: "b", problems: ["easy"], runs: ["rl"], verdict: "correct"});
    expect(await queue("filter", {scope: parseScope("b", text)})).toEqual(["+e4", "+e5", "+e6"]);
    expect(await queue("filter", {scope: parseScope("b", text.slice(0, -4))})).toEqual([]);
  });

  it("draws one sample for a seed, whatever the order of the samples", async () => {
    const drawn = await queue("random", {size: 5, seed: 3});
    expect(drawn).toHaveLength(5);
    expect(await queue("random", {size: 5, seed: 4})).not.toEqual(drawn);
    expect(await queue("random", {size: 99})).toHaveLength(12);
    const reverse = (samples) =>
      Object.fromEntries(Object.entries(samples).map(([id, list]) => [id, list.toReversed()]));
    const reversed = await tinyReport({base: reverse(RUNS.base), rl: reverse(RUNS.rl)});
    const {items} = await loadQueue(reversed, "b", "random", index(), {size: 5, seed: 3});
    expect(items.map(({trace}) => trace).sort()).toEqual(drawn.map(hash).sort());
  });
});

describe("a walk", async () => {
  const {items} = await loadQueue(report, "b", "audit", index());
  const ordered = orderQueue(items, "effort", await report.summary("b"), report.manifest.runs);
  const start = (options, events = []) => {
    const walk = new Walk(ordered, () => index(...events), {moveOn: true, share: false, ...options});
    walk.reviewer = ada;
    walk.advance();
    const answer = async (reasoning) => {
      const [text] = await texts([walk.current]);
      events.push({...label(ada, walk.current.problem, text, reasoning), time: new Date(events.length).toISOString()});
      walk.advance();
      return text;
    };
    return {walk, answer, events};
  };

  it("starts with the problem that one run alone solved, and stays on it until a trace is valid", async () => {
    const {answer} = start();
    expect([await answer("invalid"), await answer("invalid")].sort()).toEqual(["+a1", "+a2"]);
  });

  it("moves on after a valid trace, but still reads the other run's, and comes back at the end", async () => {
    const {walk, answer} = start();
    const read = [];
    while (walk.progress().deciding > 0) read.push(await answer("valid"));
    expect(read.map((text) => text[1]).sort()).toEqual(["a", "b", "r", "u"]);
    await answer("valid");
    await answer("valid");
    expect([walk.current, walk.progress()]).toEqual([null, {total: 6, done: 6, deciding: 0}]);
  });

  it("brings a skipped trace back last, and goes back", async () => {
    const {walk, answer} = start();
    const first = walk.current;
    walk.skip();
    walk.back();
    expect(walk.current).toBe(first);
    walk.skip();
    for (let i = 0; i < 5; i++) await answer("valid");
    expect(walk.current).toBe(first);
  });

  it("undoes labels from the newest", async () => {
    const {walk, answer, events} = start();
    await answer("valid");
    await answer("invalid");
    expect(walk.latest(events).label).toBe(events[1]);
    events.push(newUndo(events[1]));
    expect(walk.latest(events).label).toBe(events[0]);
  });

  it("passes over another person's traces only when sharing, and never a model's", () => {
    const others = () => [label(bob, "untried", "+u", "valid"), label(judge, "both", "+b1", "valid")];
    expect([false, true].map((share) => start({share}, others()).walk.progress().done)).toEqual([0, 1]);
  });
});
