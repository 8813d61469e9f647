// Best of k: draw k samples, and keep the one with the best score.
import {checkDraw} from "./count.js";

export interface Scored {
  score: number;
  correct: boolean;
}

/** For each rank, from the lowest score, the chance that its sample is correct. Tied samples share their ranks. */
export function rankByScore(samples: readonly Scored[]): number[] {
  const sorted = samples.toSorted((a, b) => (a.score === b.score ? 0 : a.score - b.score));
  const ranked = new Array<number>(sorted.length);
  for (let from = 0, to = 0; from < sorted.length; from = to) {
    let right = 0;
    do right += Number(sorted[to++].correct);
    while (sorted[to]?.score === sorted[from].score);
    ranked.fill(right / (to - from), from, to);
  }
  return ranked;
}

/** Σ rankedᵢ · C(i − 1, k − 1) / C(n, k), as rank i is the best of k samples with that chance. */
export function bestCurve(ranked: readonly number[], ks: readonly number[]): number[] {
  const n = ranked.length;
  checkDraw(n, 0, ks.at(-1) ?? 0);
  return ks.map((k) => {
    let best = 0;
    for (let i = n, chance = k / n; i > 0 && chance > 1e-16; i--) {
      best += chance * ranked[i - 1];
      chance *= (i - k) / (i - 1);
    }
    return Math.min(best, 1);
  });
}
