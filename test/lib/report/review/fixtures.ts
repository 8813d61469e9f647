import {createHash} from "node:crypto";
import {gzipSync} from "node:zlib";
import {newLabel} from "../../../../src/lib/labels/label.js";
import {currentLabels, indexLabels} from "../../../../src/lib/labels/log.js";
import {Report} from "../../../../src/lib/report/report.js";

export const ada = {name: "A", kind: "person"};
export const bob = {name: "B", kind: "person"};
export const judge = {name: "J", kind: "model"};

export const hash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);
export const ref = (problem, text) => ({benchmark: "b", problem, trace: hash(text)});
export const label = (reviewer, problem, text, reasoning, details = {}) =>
  newLabel(reviewer, ref(problem, text), {reasoning, ...details});
export const index = (...events) => indexLabels(currentLabels(events));

/**
 * A report of benchmark `b`, from {run: {problem: texts}}. A text is correct if it starts with `+`, and the dump
 * disagrees if it ends with `!`. The run `rl` is a child of `base`.
 */
export function tinyReport(runs) {
  const problems = [...new Set(Object.values(runs).flatMap(Object.keys))];
  const pack = [];
  const put = (bytes) => ["pack", Buffer.concat(pack).length, pack[pack.push(gzipSync(bytes)) - 1].length];
  const page = (texts) =>
    Buffer.concat(
      texts.flatMap((text) => [Buffer.from(Uint32Array.of(Buffer.byteLength(text)).buffer), Buffer.from(text)])
    );
  const right = (text) => text.startsWith("+");
  const blocks = problems.map((id) => {
    const held = Object.entries(runs).filter(([, samples]) => samples[id]);
    const extents = held.map(([, samples]) => put(page(samples[id])));
    const columns = (texts, block) => ({
      sample: [...texts.keys()],
      row: [...texts.keys()],
      block: texts.map(() => block),
      trace: texts.map(hash),
      correct: texts.map(right),
      passkCorrect: texts.map(right),
      dumpCorrect: texts.map((text) => right(text) !== text.endsWith("!"))
    });
    const block = {
      problem: {id, columns: {}},
      extents,
      runs: held.map(([run, samples], i) => ({run, columns: columns(samples[id], i)}))
    };
    return put(JSON.stringify(block));
  });
  const count = (samples, test) => problems.map((id) => (samples[id] ?? []).filter(test).length);
  const files = {
    "manifest.json": {
      runs: Object.keys(runs).map((name) => ({name, parent: name === "rl" ? "base" : null})),
      benchmarks: [{name: "b", folder: "b"}],
      attachments: []
    },
    "b/blocks.json": blocks,
    "b/summary.json": {
      name: "b",
      problems,
      runs: Object.entries(runs).map(([run, samples]) => ({
        run,
        holds: "traces",
        regrade: true,
        n: count(samples, Boolean),
        counts: {standing: {c: count(samples, right)}},
        disagreements: count(samples, (text) => text.endsWith("!"))
      }))
    }
  };
  return Report.open({
    async read(name, range) {
      const bytes = name === "pack" ? Buffer.concat(pack) : Buffer.from(JSON.stringify(files[name]));
      return range ? bytes.subarray(range.offset, range.offset + range.length) : bytes;
    }
  });
}

/** These texts, and wrong ones to make n. */
export const padded = (n, ...texts) => [...texts, ...Array.from({length: n - texts.length}, (_, i) => `-${i}`)];
