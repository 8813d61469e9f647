// The fixtures were written by the releases that introduced their formats. They are never made again.
import {appendFileSync} from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {statsOf} from "../../../loaders/site/stats.js";
import {openReport} from "../../../loaders/site/report.js";
import {updateStudy} from "../../../loaders/site/update.js";
import {addDumps} from "../../../loaders/study/add.js";
import {Study} from "../../../loaders/study/study.js";
import {currentLabels} from "../../../src/lib/labels/log.js";
import {readOwnColumns} from "../../../src/lib/store/sample-file.js";
import {STUDY_FORMAT} from "../../../src/lib/store/store-index.js";
import {snapshot} from "../../support/study.js";
import {copyOfStudy, shownSamples} from "./support.js";

const FORMATS = Array.from({length: STUDY_FORMAT}, (_, i) => i + 1);

test.each(FORMATS)("a study of format %i opens whole, with its dumps and its server gone", async (format) => {
  const dir = copyOfStudy(`format-${format}`);
  await updateStudy(dir, {sample: {}, notify() {}});

  const notices = [];
  const {runs} = await statsOf(dir, (notice) => notices.push(notice));
  expect(notices).toEqual(format === 1 ? [] : [expect.stringMatching(/^5 samples of run rl .* overwritten/)]);
  expect(runs.map(({run, samples, pass, verdicts}) => [run, samples, pass[0], verdicts])).toEqual([
    ["base", 8, 0.5, "passk"],
    ["rl", 4, 0.5, "passk"],
    ["counted", 20, expect.closeTo(0.4, 12), "dump"]
  ]);

  const report = await openReport(dir);
  expect((await report.problems("sums")).map(({columns}) => columns)).toEqual([
    {level: 1, guessable: false},
    {level: 2, guessable: true}
  ]);
  const [label] = currentLabels(await report.attachment("labels.json"));
  const labelled = (await report.problem("sums", label.problem)).samples.find(({trace}) => trace === label.trace);
  expect([label.reasoning, labelled.run, labelled.sample]).toEqual(["invalid", "rl", 0]);
  expect(await report.trace(labelled)).toBe("Simulated: 2 + 2 = 5, less 1 is \\boxed{4}.");
});

test("a study of format 1 with nothing to do is not written to", async () => {
  const dir = copyOfStudy("format-1", {asGradedNow: true});
  const before = snapshot(dir);
  await statsOf(dir, (notice) => expect.fail(notice));
  expect(snapshot(dir)).toEqual(before);
});

test("dumps of format 1 that are added again give their own columns, and no sample gets another number", async () => {
  const dir = copyOfStudy("format-1-with-dumps");
  const before = await shownSamples(dir);
  await addDumps(dir, [join(dir, "out")], {run: "base", notify() {}});
  expect(await shownSamples(dir)).toEqual(before);
  const study = await Study.open(dir);
  expect(study.hiddenParts()).toEqual([]);
  const columns = await Promise.all(
    study.shownParts("sums", "base").map((part) => readOwnColumns(study.storage, part))
  );
  expect(columns.map((own) => own.get("rm_score"))).toEqual(Array(2).fill([0, 0.25, 1, 1.25, 2, 2.25]));
});

test("benchmarks that format 1 named by a path keep their samples when their dumps are read again", async () => {
  const dir = copyOfStudy("format-1-path-names");
  const more = {
    dataset: "data/amc/test.jsonl",
    id: "p0",
    question: "amc q0",
    answer: "4",
    response: "Simulated: \\boxed{4}"
  };
  appendFileSync(join(dir, "out/s1.jsonl"), `${JSON.stringify(more)}\n`);
  const {runs} = await statsOf(dir, () => {});
  expect(runs.map(({benchmark, samples}) => [benchmark, samples])).toEqual([
    ["data/aime24/test.jsonl", 8],
    ["data/amc/test.jsonl", 9]
  ]);
});
