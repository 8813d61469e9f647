// The paired t interval at one k, as papers report it. Unlike the band, it holds only for a k chosen in advance.
import {groupResiduals, meanOf, type Stratum} from "./band.js";
import {sum} from "./count.js";
import {studentQuantile} from "./student.js";

/** With fewer carriers than this, the interval holds the truth much less often than 95% of the time. */
export const FEW_CARRIERS = 5;

export interface Interval {
  difference: number;
  lower: number;
  upper: number;
  /** In effect, how many problems or groups its width rests on: (Σ r²)² / Σ r⁴, or 0 if all are alike. */
  carriers: number;
}

/**
 * For one benchmark, or the average of several, whose curves have one k each. Residuals are summed within clusters,
 * and the degrees of freedom are Satterthwaite's. Null with one problem or one group.
 */
export function pairedInterval(strata: readonly Stratum[]): Interval | null {
  const squares = strata.map((stratum) => {
    const residuals = groupResiduals(stratum);
    const scale = residuals.length / (residuals.length - 1) / (strata.length * stratum.run.length) ** 2;
    return residuals.map((residual) => (Math.abs(residual) < 1e-12 ? 0 : scale * residual ** 2));
  });
  if (squares.some(({length}) => length < 2)) return null;
  const difference = sum(strata.map((stratum) => meanOf(stratum)[0])) / strata.length;
  const variance = sum(squares.map(sum));
  if (variance === 0) return {difference, lower: difference, upper: difference, carriers: 0};
  const degrees = variance ** 2 / sum(squares.map((each) => sum(each) ** 2 / (each.length - 1)));
  const half = studentQuantile(Math.floor(degrees + 1e-6)) * Math.sqrt(variance);
  return {
    difference,
    lower: Math.max(-1, difference - half),
    upper: Math.min(1, difference + half),
    carriers: variance ** 2 / sum(squares.flat().map((square) => square ** 2))
  };
}
