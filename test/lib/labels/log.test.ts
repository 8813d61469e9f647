import {readFileSync} from "node:fs";
import fc from "fast-check";
import {describe, expect, it} from "vitest";
import {JUDGEMENTS, newLabel, newUndo} from "../../../src/lib/labels/label.js";
import {currentLabels, formatEvents, mergeEvents} from "../../../src/lib/labels/log.js";
import {parseLabels} from "../../../src/lib/labels/parse.js";
import {ada, bob, label, ref} from "../report/review/fixtures.js";

// Few ids, times and revisions, so that every kind of tie occurs.
const id = fc.constantFrom("1", "2", "3", "4");
const time = fc.constantFrom("2026-01-01T00:00:00Z", "2026-01-01T01:00:00+01:00", "2026-01-02T00:00:00.000Z");
const event = fc.oneof(
  fc
    .record({
      id,
      time,
      reviewer: fc.constantFrom(ada, bob),
      revision: fc.constantFrom(1, 2),
      reasoning: fc.constantFrom(...JUDGEMENTS)
    })
    .map((fields) => ({...label(ada, "p", "t", "valid"), ...fields})),
  fc.record({id, time, undoes: id}).map((fields) => ({...newUndo(label(ada, "p", "t", "valid")), ...fields}))
);
const log = fc.array(event, {maxLength: 6});

describe("the log", () => {
  it("merges commutatively, associatively and idempotently", () => {
    fc.assert(
      fc.property(log, log, log, (a, b, c) => {
        expect(mergeEvents(a, b)).toEqual(mergeEvents(b, a));
        expect(mergeEvents(mergeEvents(a, b), c)).toEqual(mergeEvents(a, mergeEvents(b, c)));
        expect(mergeEvents(a, a)).toEqual(mergeEvents(a));
        expect(currentLabels([...a, ...b])).toEqual(currentLabels([...b, ...a].reverse()));
      }),
      {seed: 1}
    );
  });

  it("lets a later label win even from a slow clock, and undo brings back the earlier one", () => {
    const first = label(ada, "p", "t", "valid");
    const second = {...newLabel(ada, ref("p", "t"), {reasoning: "invalid"}, first), time: "2001-01-01T00:00:00Z"};
    expect(currentLabels([first, second])).toEqual([second]);
    expect(currentLabels([first, second, newUndo(second)])).toEqual([first]);
    expect(currentLabels([newUndo(first), first])).toEqual([]);
  });

  it("keeps a person apart from a model of the same name", () => {
    expect(
      currentLabels([label(ada, "p", "t", "valid"), label({...ada, kind: "model"}, "p", "t", "invalid")])
    ).toHaveLength(2);
  });
});

describe("parsing", () => {
  const details = {
    correct: false,
    step: 2,
    stepStart: 9,
    reason: "logic",
    note: "é\n“x”",
    blind: true,
    votes: ["invalid"],
    rule: "all"
  };
  const full = label(ada, "p", "t", "invalid", details);
  const text = formatEvents([full, newUndo(full)]);

  it("keeps every field, also with a byte order mark and CRLF", () => {
    expect(parseLabels(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "f").events).toEqual([
      full,
      expect.objectContaining({undoes: full.id})
    ]);
  });

  it("reads the manual's example", () => {
    const [, example] = /```json\n(.*?)```/s.exec(readFileSync("docs/reviewing.md", "utf8"));
    const {events} = parseLabels(example, "f");
    expect([currentLabels(events.slice(0, 1)).length, currentLabels(events).length]).toEqual([1, 0]);
  });

  it("keeps every whole line of a file that is cut anywhere", () => {
    const ends = [text.indexOf("\n"), text.length - 1];
    for (let length = 0; length <= text.length; length++) {
      expect(parseLabels(text.slice(0, length), "f").events).toHaveLength(ends.filter((end) => end <= length).length);
    }
    expect(parseLabels(`${text}\0\0\0`, "f").cutOff).toBe(3);
  });

  it.each([
    [`{"a\n${text}`, "f, line 1: This line is not JSON."],
    [`${text}<html>`, "f, line 3: This line is not JSON."],
    [JSON.stringify({...full, format: 3}), "has format 3"],
    [JSON.stringify({...full, settles: ["1"]}), "there is no key “settles”"],
    [JSON.stringify({...full, format: 2, settles: []}), "“settles”"],
    [JSON.stringify({...full, reason: "units"}), "“reason”"],
    [JSON.stringify({...full, reasoning: "good"}), "“reasoning”"],
    [JSON.stringify({...full, reviewer: {name: "A"}}), "“reviewer.kind”"],
    [JSON.stringify({...full, trace: 3}), "“trace”"],
    [JSON.stringify({...full, corect: true}), "corect"],
    [JSON.stringify({...full, time: "2026-13-01T00:00:00Z"}), "“time”"],
    [JSON.stringify({...full, revision: 0}), "“revision”"],
    [JSON.stringify({...full, votes: ["yes"]}), "“votes”"],
    [JSON.stringify({...full, correct: "false"}), "“correct”"],
    [JSON.stringify({...full, reviewer: null}), "“reviewer”"],
    [JSON.stringify({...full, type: "undo"}), "“undoes”"],
    ["null", "This is not a label."]
  ])("refuses a bad line, case %#", (bad, message) => {
    expect(() => parseLabels(bad, "f")).toThrow(message);
  });
});
