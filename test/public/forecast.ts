// Tests the forecasts back on real counts: npx tsx test/public/forecast.ts FOLDER
// They are made from 128 of each problem's 10,000 samples, and compared with what the other samples show.
import assert from "node:assert/strict";
import {readFile} from "node:fs/promises";
import {resolve} from "node:path";
import {parquetReadObjects} from "hyparquet";
import {compressors} from "hyparquet-compressors";
import {seededRandom, shuffled} from "../../src/lib/random.js";
import {pairingsOf} from "../../src/lib/report/average.js";
import {whatNext} from "../../src/lib/report/next.js";
import {FORECAST_RECORD} from "../../src/lib/report/next-words.js";
import {groupResiduals} from "../../src/lib/stats/band.js";
import {sum} from "../../src/lib/stats/count.js";
import {meanPass, passCurve} from "../../src/lib/stats/pass.js";
import {benchmarkSummary, runSummary} from "../lib/stats/summaries.js";

const [ALL, N, DRAWS] = [10_000, 128, 20];
const path = resolve(process.argv[2], "counts-large-n/large_language_monkeys_original_pass_at_k.parquet");
const rows = await parquetReadObjects({file: new Uint8Array(await readFile(path)).buffer, compressors});
const models = ["70M", "160M", "410M", "1B", "2.8B", "6.9B", "12B"].map((size) =>
  rows
    .filter((row) => row.Model === `Pythia ${size}` && Number(row["Scaling Parameter"]) === 1)
    .sort((a, b) => Number(a["Problem Idx"] - b["Problem Idx"]))
    .map((row) => row["Num. Samples Correct"])
);

const random = seededRandom(1);
const times = (count, make) => Array.from({length: count}, make);
const mean = (values) => sum(values) / values.length;

/** The correct ones among `n` of the `from` samples. */
function draw(correct, from, n) {
  let c = 0;
  for (let i = 0; i < n; i++) c += Number(random() < (correct - c) / (from - i));
  return c;
}

function next(n, ...counts) {
  const runs = counts.map((c, i) => runSummary(`run${i}`, n, c));
  return whatNext(pairingsOf([benchmarkSummary(runs)], runs.at(-1).run, runs.at(-2)?.run));
}

const errors = models.flatMap((model) => {
  const [truth] = meanPass(
    model.map((c) => ({n: ALL, c})),
    [8 * N]
  );
  return times(
    DRAWS,
    () =>
      next(
        N,
        model.map((c) => draw(c, ALL, N))
      ).forecast.run.at(-1) - truth
  );
});
const sizes = errors.map((error) => 100 * Math.abs(error));
const record = {mean: +mean(sizes).toFixed(1), worst: +Math.max(...sizes).toFixed(1)};
console.log(
  `pass@${8 * N}, ${errors.length} forecasts: off by ${record.mean} points on average and ${record.worst} at worst; bias ${(100 * mean(errors)).toFixed(1)}`
);

// Each model against the next larger, on half of the problems. Then twice the samples, or the other half too.
const ratios = {moreSamples: [[], []], moreProblems: [[], []], unchanged: [[], []]};
for (const [i, run] of models.slice(1).entries()) {
  for (let round = 0; round < DRAWS; round++) {
    const order = shuffled([...run.keys()], random);
    const doubled = [models[i], run].map((model) => order.map((row) => draw(model[row], ALL, 2 * N)));
    const first = doubled.map((counts) => counts.map((c) => draw(c, 2 * N, N)));
    const half = (counts) => counts.slice(0, counts.length / 2);
    next(N, ...first.map(half)).halfWidths.forEach((forecast, at) => {
      const error = (n, counts) => {
        const [parent, run] = counts.map((each) => each.map((c) => passCurve(n, c, [forecast.k])));
        const squares = sum(groupResiduals({parent, run}).map((residual) => residual ** 2));
        return Math.sqrt((squares + 1) / (run.length * (run.length - 1)));
      };
      const q = forecast.now / error(N, first.map(half));
      ratios.moreSamples[at].push(forecast.moreSamples / (q * error(2 * N, doubled.map(half))));
      ratios.moreProblems[at].push(forecast.moreProblems / (q * error(N, first)));
      ratios.unchanged[at].push(forecast.now / (q * error(2 * N, doubled.map(half))));
    });
  }
}
for (const [name, byK] of Object.entries(ratios)) {
  for (const [at, each] of byK.entries()) {
    const off = mean(each.map((ratio) => Math.abs(ratio - 1)));
    console.log(
      `${name}, k = ${at ? N : 1}: forecast ÷ real width ${mean(each).toFixed(2)}, off by ${(100 * off).toFixed(0)}% on average`
    );
    if (name !== "unchanged") assert.ok(Math.abs(mean(each) - 1) < 0.1);
  }
}
assert.deepEqual(record, FORECAST_RECORD, "The record that the pages quote is out of date.");
