import {checkDraw, eachCurve, meanCurve, type Count} from "./count.js";

/**
 * 1 − C(n−c, k) / C(n, k): the chance that k samples drawn without replacement hold a correct one.
 * @param maxK For a problem whose sampling stopped early, the full n, up to which k may go.
 */
export function passAtK(n: number, c: number, k: number, maxK: number = n): number {
  checkDraw(n, c, k, maxK);
  if (k > n) return 1;
  // The formula is symmetric in c and k, so walk the shorter way.
  return passCurve(n, Math.max(c, k), [Math.min(c, k)])[0];
}

export function passOf({n, c, maxK}: Count, k: number): number {
  return passAtK(n, c, k, maxK);
}

/** pass@k at each of the ascending `ks`, as the sum of the chances that draw i is the first correct one. */
export function passCurve(n: number, c: number, ks: readonly number[], maxK: number = n): number[] {
  checkDraw(n, c, ks.at(-1) ?? 0, maxK);
  const curve = new Array<number>(ks.length).fill(1);
  for (let i = 0, drawn = 0, hit = 0, miss = 1; i < ks.length && ks[i] <= n - c; i++) {
    for (; drawn < ks[i] && miss > 1e-18; drawn++) {
      hit += (miss * c) / (n - drawn);
      miss *= (n - c - drawn) / (n - drawn);
    }
    curve[i] = Math.min(hit, 1);
  }
  return curve;
}

/** A benchmark's pass@k. */
export function meanPass(counts: readonly Count[], ks: readonly number[]): number[] {
  return meanCurve(eachCurve(passCurve, counts, ks));
}

/** 1 − (1 − p)ᵏ: pass@k for a success rate that is known. With c/n for p it is biased low. */
export function passAtRate(p: number, k: number): number {
  return k === 0 ? 0 : 0 - Math.expm1(k * Math.log1p(-p));
}

/** The exact pass@k of problems whose success rates are known, as they are only in a simulation. */
export function meanPassAtRates(rates: readonly number[], ks: readonly number[]): number[] {
  return meanCurve(rates.map((rate) => ks.map((k) => passAtRate(rate, k))));
}
