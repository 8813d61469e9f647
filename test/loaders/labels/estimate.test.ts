// The estimate of CoT-pass@k is the same number wherever it comes out.
import {readFile} from "node:fs/promises";
import {join} from "node:path";
import {expect, it} from "vitest";
import {statsText} from "../../../loaders/cli/stats-text.js";
import {exportStudy} from "../../../loaders/export/export.js";
import {labelWriter} from "../../../loaders/labels/files.js";
import {BUNDLED_STUDY} from "../../../loaders/package.js";
import {statsOf} from "../../../loaders/site/stats.js";
import {studyRows} from "../../../loaders/sql/database.js";
import {newLabel} from "../../../src/lib/labels/label.js";
import {bob, hash} from "../../lib/report/review/fixtures.js";
import {estimateStudy, ORDER} from "../../support/estimate-study.js";
import {reviewStudy} from "../../support/review-study.js";

const notify = () => {};
const near = (values) => values.map((value) => expect.closeTo(value, 9));

async function exported(dir, options = {}) {
  const out = join(dir, "..", "cot.jsonl");
  await exportStudy(dir, "cot", {out, notify, ...options});
  return (await readFile(out, "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

it("gives people's correction of a judge in stats, the export and SQL", async () => {
  const dir = await estimateStudy([]);
  const stats = await statsOf(dir, notify);
  const [elder, pupil] = stats.runs.map(({cot}) => cot);
  const {cot: difference} = stats.comparisons[0];
  // elder's one correct sample of 4 is luck on 2 of the 10 problems that a person has read.
  expect(elder).toMatchObject({k: [1, 2, 3, 4], estimate: near([0.2, 0.4, 0.6, 0.8]), problems: 12, problemsRead: 10});
  expect(pupil).toMatchObject({estimate: near([0.75, 1, 1, 1]), labelledBy: "people and model", labelsToSettle: null});
  expect(difference).toMatchObject({estimate: near([0.55, 0.6, 0.4, 0.2]), labelsToFinish: 4});
  expect(statsText(stats)).toMatch(
    /people’s labels of a random 10 of the 12 problems.*\n.*\n +CoT-pass@k +20.0% +40.0% +80.0%/
  );
  expect(statsText(stats)).toMatch(/points ahead in CoT-pass@k +\+55.0 +\+60.0 +\+20.0/);

  const rows = await exported(dir);
  expect(rows.map(({lower}) => lower)).toEqual([...elder.lower, ...pupil.lower]);
  expect(rows.map(({difference_upper}) => difference_upper)).toEqual([...Array(4).fill(null), ...difference.upper]);
  expect(rows).toMatchObject(await studyRows(dir, {sql: "FROM cot_curves", notify}));
});

it.each(["standing", "reviewed"])("counts an overruling once under the verdicts “%s”", async (verdicts) => {
  const dir = await estimateStudy([0]);
  const first = (text, opinion) => newLabel(bob, {benchmark: "sums", problem: ORDER[0], trace: hash(text)}, opinion);
  await labelWriter(dir)([
    first("Sound: 4 + 3.", {reasoning: "valid", correct: false}),
    first("Sound: 3 + 4.", {reasoning: "valid"})
  ]);
  const [{cot}] = (await statsOf(dir, notify, {verdicts, runs: ["elder"]})).runs;
  expect(cot.estimate).toEqual(near([0.175, 0.35, 0.525, 0.7]));
  expect((await exported(dir, {verdicts, runs: ["elder"]})).map(({estimate}) => estimate)).toEqual(cot.estimate);
});

it("has no number before there are labels", async () => {
  const dir = await reviewStudy();
  const {runs, comparisons} = await statsOf(dir, notify);
  expect([...runs, ...comparisons].map(({cot}) => cot)).toEqual([null, null, null]);
  await expect(exported(dir)).rejects.toThrow("no estimate of CoT-pass@k yet");
});

it.each([
  ["word-problems", "grpo"],
  ["new-wordings", "long-800"]
])(
  "has the bundled study's %s read by a model for start and %s, to a band of at most 30 points",
  async (benchmark, run) => {
    const {runs} = await statsOf(BUNDLED_STUDY, notify, {benchmarks: [benchmark], runs: ["start", run]});
    expect(runs).toHaveLength(2);
    for (const {cot} of runs) {
      expect(cot).toMatchObject({labelledBy: "model", problemsOpen: 0});
      expect(cot.upper.at(-1) - cot.lower.at(-1)).toBeLessThanOrEqual(0.3);
    }
  }
);
