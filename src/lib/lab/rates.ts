import {meanCurve} from "../stats/count.js";
import {passAtRate} from "../stats/pass.js";

/** The exact pass@k of problems whose success rates are known, as they are only in a simulation. */
export function meanPassAtRates(rates: readonly number[], ks: readonly number[]): number[] {
  return meanCurve(rates.map((rate) => ks.map((k) => passAtRate(rate, k))));
}
