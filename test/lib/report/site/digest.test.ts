import {expect, test} from "vitest";
import {publicName} from "../../../../src/lib/report/site/digest.js";
import {Report} from "../../../../src/lib/report/report.js";
import {siteFromDumps} from "../../../../src/lib/report/site/from-dumps.js";
import {memoryStorage} from "../../../../src/lib/store/storage.js";

function file(name, rows) {
  const bytes = new TextEncoder().encode(rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  return {
    name,
    size: bytes.length,
    slice: async (start, end) => bytes.subarray(start, end),
    async *stream() {
      yield bytes;
    }
  };
}

async function reportOf(...inputs) {
  const {files} = await siteFromDumps(inputs, {id: "test", title: "Simulated"});
  return Report.open(memoryStorage(files));
}

const ROWS = [
  ["\\boxed{0.5}", false, "stop"],
  ["\\boxed{\\frac{1}{2}}", true, "stop"],
  ["\\boxed{3}", false, "stop"],
  ["\\boxed{3.0}", false, "stop"],
  ["So we get 0.5", false, "stop"],
  ["Let me think about", false, "length"]
].map(([response, correct, finish_reason]) => ({
  id: "a",
  gold: "1/2",
  response,
  correct,
  finish_reason,
  completion_tokens: 10
}));

test("counts each set of verdicts", async () => {
  const report = await reportOf({file: file("a.jsonl", ROWS), run: "r"});
  const [run] = (await report.summary("default")).runs;
  expect(run).toMatchObject({
    holds: "traces",
    verdicts: "dump",
    n: [6],
    tokens: [60],
    truncated: [1],
    disagreements: [1]
  });
  expect(run.counts).toMatchObject({
    standing: {c: [1]},
    dump: {c: [1]},
    passk: {c: [2], blank: [2]},
    fallback: {c: [3], blank: [1]}
  });
  // With all six drawn: one vote against two for 3; two against two; three against two.
  expect(["dump", "passk", "fallback"].map((set) => run.counts[set].maj.at(-1))).toEqual([0, 0.5, 1]);
  expect((await report.votes("default", "r", "dump"))[0].at(-1)).toBe(0);
  expect((await report.votes("default", "r", "passk"))[0].at(-1)).toBe(0.5);
});

test("regrading changes the verdicts that stand, and keeps the dump's", async () => {
  const report = await reportOf({file: file("a.jsonl", ROWS), run: "r", regrade: true});
  expect((await report.summary("default")).runs[0]).toMatchObject({
    verdicts: "passk",
    counts: {standing: {c: [2]}, dump: {c: [1]}}
  });
  const [sample] = (await report.problem("default", "a")).samples;
  expect(sample).toMatchObject({correct: true, dumpCorrect: false, passkCorrect: true});
  expect((await report.trace(sample)).slice(sample.answerStart, sample.answerEnd)).toBe("0.5");
});

test("what counts cannot tell is null, never zero", async () => {
  const counts = file("c.jsonl", [
    {problem_id: "a", n: 100_000, c: 7},
    {problem_id: "b", n: 10, c: 0}
  ]);
  const report = await reportOf({file: file("a.jsonl", ROWS), run: "base"}, {file: counts, run: "counted"});
  const {problems, runs} = await report.summary("default");
  expect(problems).toEqual(["a", "b"]);
  expect(runs[0].n).toEqual([6, 0]);
  expect(runs[1]).toMatchObject({
    holds: "counts",
    n: [100_000, 10],
    tokens: null,
    truncated: null,
    repeated: null,
    undecided: null
  });
  expect(runs[1].counts.standing).toEqual({c: [7, 0], blank: null, entropy: null, maj: null});
  expect(await report.votes("default", "counted")).toBeNull();
  expect(report.manifest.runs.map(({parent}) => parent)).toEqual([null, "base"]);
});

test("kind other keeps the dump's verdicts and has no vote", async () => {
  const report = await reportOf({file: file("a.jsonl", ROWS), run: "r", kind: "other", regrade: true});
  const [{verdicts, counts}] = (await report.summary("default")).runs;
  expect([verdicts, Object.keys(counts), counts.standing.c, counts.standing.maj]).toEqual([
    "dump",
    ["reviewed", "standing", "dump"],
    [1],
    null
  ]);
});

test.each([
  ["Qwen/Qwen2.5-7B", "Qwen/Qwen2.5-7B"],
  ["/home/ann/ckpt/step100/", "step100"],
  ["vllm//scratch/ann/model", "model"],
  ["C:\\models\\tiny", "tiny"],
  ["s3://bucket/tiny", "tiny"]
])("the model %s is published as %s", (model, name) => {
  expect(publicName(model)).toBe(name);
});
