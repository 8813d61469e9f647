// How common a behaviour is, and what goes with it. Problems are the unit, as for pass@k.
import {curveBand, differenceBand, type Band, type BandOptions} from "./band.js";
import {mean, type Count} from "./count.js";

/** One problem's samples under one run: those that have the behaviour, and those that lack it. */
export interface Split {
  has: Count;
  lacks: Count;
}

/** With its 95% interval, which one problem cannot give. */
export interface Estimate {
  value: number;
  lower: number | null;
  upper: number | null;
}

export function shareOf({has, lacks}: Split): number {
  return has.n / (has.n + lacks.n);
}

/** The mean over problems of the share of samples that have it. */
export function meanShare(splits: readonly Split[], options?: BandOptions): Estimate {
  const shares = splits.map(shareOf);
  return estimate(mean(shares), curveBand(asCurves(shares), [1], options));
}

/** The mean of `after` minus `before`, which are of the same problems. */
export function meanChange(before: readonly number[], after: readonly number[], options?: BandOptions): Estimate {
  return estimate(mean(after) - mean(before), differenceBand(asCurves(before), asCurves(after), [1], options));
}

export function hasBoth({has, lacks}: Split): boolean {
  return has.n > 0 && lacks.n > 0;
}

/**
 * Accuracy with it minus accuracy without, within each problem and then averaged. Pooled over problems, a behaviour
 * that only comes with hard problems would look harmful. Every split must pass `hasBoth`.
 */
export function accuracyGap(splits: readonly Split[], options?: BandOptions): Estimate & {has: number; lacks: number} {
  const [has, lacks] = [splits.map(({has}) => has.c / has.n), splits.map(({lacks}) => lacks.c / lacks.n)];
  return {...meanChange(lacks, has, options), has: mean(has), lacks: mean(lacks)};
}

function asCurves(values: readonly number[]): number[][] {
  return values.map((value) => [value]);
}

function estimate(value: number, band: Band | null): Estimate {
  return {value, lower: band?.lower[0] ?? null, upper: band?.upper[0] ?? null};
}
