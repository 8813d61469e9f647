import {passAtRate} from "../../../../lib/stats/pass.js";
import {LARGEST_K, type Frame, type Outcome} from "./experiment.js";

/** The success rate at which 256 tries are as likely to find a right answer as not. Below it is out of reach. */
export const REACH = 1 - 0.5 ** (1 / LARGEST_K);

export const FATES = ["sharpened", "weakened", "lost", "found", "out of reach", "unchanged"] as const;
export type Fate = (typeof FATES)[number];

export function fateOf(before: number, after: number): Fate {
  if (after < REACH) return before < REACH ? "out of reach" : "lost";
  if (before < REACH) return "found";
  return after > before ? "sharpened" : after < before ? "weakened" : "unchanged";
}

export function fates(base: Frame, now: Frame): Fate[] {
  return base.rates.map((rate, i) => fateOf(rate, now.rates[i]));
}

/** Two problems to watch: the one whose pass@1 rose most, and of the others the one whose pass@256 fell most. */
export function watchList({base, end}: Outcome): [number, number] {
  const change = (i: number, k: number): number => passAtRate(end.rates[i], k) - passAtRate(base.rates[i], k);
  const [winner, ...others] = [...base.rates.keys()].sort((a, b) => change(b, 1) - change(a, 1));
  return [winner, others.reduce((a, b) => (change(b, LARGEST_K) < change(a, LARGEST_K) ? b : a))];
}
