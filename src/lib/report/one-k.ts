// The interval at one k, with the words that must go with it.
import {Refusal} from "../refusal.js";
import {FEW_CARRIERS, pairedInterval, type Interval} from "../stats/one-k.js";
import {counted, signedPoints, whole} from "../text/words.js";
import {passStrata, reachOf, type Pairing} from "./average.js";
import type {IntervalAtK} from "./stats-json.js";

export function labelledInterval(k: number, interval: Interval, clustered: boolean): IntervalAtK {
  const unit = clustered ? "group" : "problem";
  const warning =
    interval.carriers === 0
      ? `Every ${unit} shows the same difference, so its width of zero means nothing.`
      : interval.carriers < FEW_CARRIERS
        ? `It rests on only about ${counted(Math.round(interval.carriers), unit)}, so it may hold far less often than 95%.`
        : null;
  return {k, ...interval, warning};
}

/** For the difference in pass@k, on one benchmark or on the average of several. Null with one problem or group. */
export function intervalAt(pairings: readonly Pairing[], k: number): IntervalAtK | null {
  const reach = Math.min(...pairings.map(reachOf));
  if (!(Number.isInteger(k) && k >= 1 && k <= reach))
    throw new Refusal(`There is no interval at k = ${k}.`, `Choose a whole number from 1 to ${whole(reach)}.`);
  const {strata} = passStrata(pairings, [k]);
  const interval = pairedInterval(strata);
  return (
    interval &&
    labelledInterval(
      k,
      interval,
      strata.some(({clusters}) => clusters)
    )
  );
}

export function intervalWords({k, lower, upper}: IntervalAtK, metric = "pass@k"): string {
  const limits = `${signedPoints(lower)} to ${signedPoints(upper)} points`;
  return `Only if k = ${whole(k)} was chosen in advance: the 95% paired t interval of the difference in ${metric.replace(/k$/, whole(k))} is ${limits}.`;
}
