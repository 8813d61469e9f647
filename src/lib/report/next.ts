// What more tokens would buy: a forecast of the curves beyond n, and a narrower band.
import {atOneK, averageBand} from "../stats/band.js";
import {asDrawn, betaPass, FARTHEST, fitBeta} from "../stats/beyond.js";
import {largestK, meanCurve, sum} from "../stats/count.js";
import {meanTokens} from "../stats/equal-cost.js";
import {logSpaced, reportedKs} from "../stats/grid.js";
import {bandVariances, type Fitted, type Variances} from "../stats/narrowing.js";
import {meanPass} from "../stats/pass.js";
import {passStrata, type Pairing} from "./average.js";
import {allSamples, countsOf} from "./rows.js";
import type {RunSummary} from "./schema.js";
import type {Cost, Next} from "./stats-json.js";

const FORECAST_KS = 96;

/** For a run or a pair, on one benchmark or on the average of several. */
export function whatNext(pairings: readonly Pairing[]): Next {
  const {k, strata} = passStrata(pairings);
  const n = k[k.length - 1];
  const fits = pairings.map(({parent, run, rows}) => [parent ?? [], run].flat().map((each) => fitted(each, rows)));
  const band = averageBand(strata, k);
  const variances = (band ? [...new Set([0, k.length - 1])] : []).map((i) => ({
    k: k[i],
    each: strata.map((stratum, b) => bandVariances(atOneK(stratum, i), fits[b], k[i]))
  }));
  const halfWidths = variances.map(({k, each}) => {
    const half = (key: keyof Variances): number =>
      ((band?.q ?? 0) * Math.sqrt(sum(each.map((one) => one[key])))) / each.length;
    return {k, now: half("now"), moreProblems: half("moreProblems"), moreSamples: half("moreSamples")};
  });
  const last = variances.at(-1)?.each.map(({now}) => now) ?? [];
  const most = Math.max(...last);
  return {
    n,
    forecast: n > 1 ? forecastOf(fits, n) : null,
    halfWidths,
    widest: last.length > 1 ? {benchmark: pairings[last.indexOf(most)].summary.name, share: most / sum(last)} : null,
    cost: {
      moreProblems: costOf(pairings, (drawn) => drawn),
      moreSamples: costOf(pairings, (drawn, settled) => (settled ? 0 : drawn)),
      forecast: costOf(pairings, (drawn, settled) => (settled ? 0 : Math.max(0, FARTHEST * n - drawn)))
    }
  };
}

function fitted(run: RunSummary, rows: readonly number[]): Fitted {
  const counts = countsOf(run, rows);
  return {counts, prior: fitBeta(asDrawn(counts, run.stopAfter?.correct))};
}

function forecastOf(fits: Fitted[][], n: number): Next["forecast"] {
  const all = reportedKs(FARTHEST * n);
  const k = [...new Set([...logSpaced(all, FORECAST_KS).map((i) => all[i]), n, 2 * n, 4 * n])].sort((a, b) => a - b);
  const [run, parent = null] = fits[0]
    .map((_, i) => meanCurve(fits.map((runs) => betaPass(runs[i].prior, k))))
    .reverse();
  const measured = k.filter((each) => each <= n);
  const gaps = [parent ?? [], run]
    .filter(({length}) => length > 0)
    .flatMap((fit, i) =>
      meanCurve(fits.map((runs) => meanPass(runs[i].counts, measured))).map((pass, at) => Math.abs(pass - fit[at]))
    );
  return {k, parent, run, misfit: Math.max(...gaps)};
}

/** @param more How many further samples a problem would get. They are as long as its samples so far. */
function costOf(pairings: readonly Pairing[], more: (drawn: number, settled: boolean) => number): Cost {
  const cost: Cost = {samples: 0, tokens: 0};
  for (const {parent, run, rows} of pairings) {
    for (const each of [parent ?? [], run].flat()) {
      const drawn = allSamples(each).n;
      for (const [i, count] of countsOf(each, rows).entries()) {
        const [samples, length] = [more(drawn[rows[i]], largestK(count) > count.n), meanTokens(each, [rows[i]])];
        cost.samples += samples;
        cost.tokens = cost.tokens === null || length === null ? null : cost.tokens + samples * length;
      }
    }
  }
  return cost;
}
