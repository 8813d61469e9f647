// The fixtures were written by the releases that introduced their formats. They are never made again.
import {cpSync} from "node:fs";
import {expect, test} from "vitest";
import {statsOf} from "../../../loaders/site/stats.js";
import {openReport} from "../../../loaders/site/report.js";
import {updateStudy} from "../../../loaders/site/update.js";
import {currentLabels} from "../../../src/lib/labels/log.js";
import {STUDY_FORMAT} from "../../../src/lib/store/store-index.js";
import {scratch} from "../../support/study.js";

const FORMATS = Array.from({length: STUDY_FORMAT}, (_, i) => i + 1);

test.each(FORMATS)("a study of format %i opens whole, with its dumps and its server gone", async (format) => {
  const dir = scratch();
  cpSync(new URL(`../../fixtures/studies/format-${format}`, import.meta.url), dir, {recursive: true});
  await updateStudy(dir, {sample: {}, notify() {}});

  const {runs} = await statsOf(dir, (notice) => expect.fail(notice));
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
