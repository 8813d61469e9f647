import {checkDraw, eachCurve, meanCurve, type Count} from "./count.js";

/** pass^k = C(c, k) / C(n, k), the chance that all k samples are correct, at each of the ascending `ks`. */
export function passAllCurve(n: number, c: number, ks: readonly number[]): number[] {
  checkDraw(n, c, ks.at(-1) ?? 0);
  let [drawn, all] = [0, 1];
  return ks.map((k) => {
    for (; drawn < k && all > 0; drawn++) all *= (c - drawn) / (n - drawn);
    return all;
  });
}

/** A benchmark's pass^k. */
export function meanPassAll(counts: readonly Count[], ks: readonly number[]): number[] {
  return meanCurve(eachCurve(passAllCurve, counts, ks));
}
