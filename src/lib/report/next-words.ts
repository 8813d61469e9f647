// "What should I buy next?", in sentences.
import {FARTHEST} from "../stats/beyond.js";
import {counted, percent, whole} from "../text/words.js";
import type {Pairing} from "./average.js";
import type {Names} from "./finding.js";
import type {Cost, Next} from "./stats-json.js";

/** The forecast's error at k = 1,024, in points, from 128 real samples of each problem. test/public/forecast.ts holds it true. */
export const FORECAST_RECORD = {mean: 4.4, worst: 19.1};

export const RECORD_WORDS =
  `Tested back on seven models, from n = 128 to k = 1,024, one curve’s forecast was off by ${FORECAST_RECORD.mean} points ` +
  `on average and ${FORECAST_RECORD.worst} at worst, so it is never a finding.`;

const MOST_MISFIT = 0.05;

/** Where the fitted curves end, unless they miss what was measured. */
export function forecastWords({n, forecast}: Next, names: Names): string | null {
  if (!forecast) return null;
  if (forecast.misfit > MOST_MISFIT)
    return `Do not go by a forecast here: the fit misses a measured curve by ${Math.round(100 * forecast.misfit)} points`;
  const [run, parent] = [forecast.run, forecast.parent].map((curve) => curve?.[forecast.k.length - 1] ?? NaN);
  const other = forecast.parent ? `, and ${names.parent} near ${percent(parent, 0)}` : "";
  return `A rough forecast for k = ${whole(FARTHEST * n)} puts ${names.run} near ${percent(run, 0)}${other}`;
}

/** Which purchase narrows the band more at the largest k, and what each is good for. */
export function adviceWords({n, halfWidths, widest}: Next): string[] {
  const last = halfWidths.at(-1);
  if (!last) return ["Buy more problems.", "There are too few for a band, however many samples each has."];
  const [problems, samples] = [last.moreProblems, last.moreSamples].map((half) => percent(1 - half / last.now, 0));
  return [
    `To be surer, buy more ${last.moreProblems <= last.moreSamples ? "problems" : "samples"}.`,
    `At k = ${whole(n)}, twice the problems would narrow the band by about ${problems}, and twice the samples by about ${samples}.`,
    ...(widest ? [`${widest.benchmark} widens it most, with ${percent(widest.share, 0)} of the variance.`] : []),
    `To see past k = ${whole(n)}, only more samples will do.`
  ];
}

/** What each purchase gives and costs. The first row is the heads. */
export function purchaseTable({n, halfWidths, cost}: Next): string[][] {
  return [
    ["With", "No more", "Twice the problems", "Twice the samples"],
    ...halfWidths.map(({k, now, moreProblems, moreSamples}) => [
      `Band at k = ${whole(k)}`,
      ...[now, moreProblems, moreSamples].map((half) => `±${(100 * half).toFixed(1)}`)
    ]),
    ["Largest k", whole(n), whole(n), whole(2 * n)],
    ["Further cost", "–", costWords(cost.moreProblems), costWords(cost.moreSamples)]
  ];
}

/** What the table's figures assume. */
export function assumptionWords(pairings: readonly Pairing[]): string {
  const groups = pairings.some(({summary}) => summary.cluster) ? ", and come in new groups" : "";
  return (
    `The widths are estimates for pass@k, in points either way. They assume that new problems are like these${groups}. ` +
    `The cost is ${pairings[0].parent ? "of both runs, " : ""}without prompts.`
  );
}

/** "1.3 million tokens", or samples where their length is unknown. */
export function costWords({samples, tokens}: Cost): string {
  if (tokens === null) return counted(samples, "sample");
  const rounded = new Intl.NumberFormat("en-US", {
    notation: "compact",
    compactDisplay: "long",
    maximumSignificantDigits: 2
  });
  return `${tokens < 1e6 ? whole(Number(tokens.toPrecision(2))) : rounded.format(tokens)} tokens`;
}
