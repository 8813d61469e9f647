import {expect, test} from "vitest";
import {siteData} from "../../../loaders/site/data.js";
import {folderSource} from "../../../loaders/study/folder.js";
import {Report} from "../../../src/lib/report/report.js";
import {answerEntropyByStep} from "../../../src/lib/report/training/by-step.js";
import {sweepOf} from "../../../src/lib/report/training/sweep.js";
import {scratch} from "../../support/study.js";
import {sweepStudy} from "../../support/sweep.js";

async function reportOf(checkpoints) {
  // Both sweeps draw the same samples for the base run, which comes first.
  const steps = Array.from({length: checkpoints}, (_, i) => i + 1);
  const study = sweepStudy(scratch(), {algorithms: ["rl"], seeds: [1], steps, benchmarks: {sums: 5}, n: () => 4});
  return Report.open(folderSource(await siteData(study, {sample: false, notify() {}})));
}

test("of many runs, the token counts and entropies come only when asked for, and are the same", async () => {
  const [few, many] = [await reportOf(1), await reportOf(12)];
  const [base] = (await few.summary("sums")).runs;
  expect([base.tokens.length, base.entropy.length]).toEqual([5, 5]);
  expect((await many.summary("sums")).runs[0]).toEqual(base);

  const lean = await many.summary("sums", ["rl-12"]);
  expect(lean.runs.filter(({tokens, entropy}) => tokens || entropy).map(({run}) => run)).toEqual(["rl-12"]);
  expect(lean.runs[0].c).toEqual(base.c);
  const {start, lines} = await answerEntropyByStep(many, sweepOf(many.manifest.runs, [lean], "rl-12"));
  expect([start, lines[0].points.length]).toEqual([expect.closeTo(base.entropy.reduce((a, b) => a + b) / 5), 13]);
});
