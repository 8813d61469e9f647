import {seededRandom, shuffled} from "../../../lib/random.js";
import {passAtK} from "../../../lib/stats/pass.js";
import {ballotOf, voteOf, type Attempt} from "./ballot.js";

export interface Draw {
  /** Positions among the attempts. */
  hand: number[];
  pass: 0 | 1;
  vote: number;
}

/** Draw number `index` of k attempts, without replacement. It is the same in every browser, so a link can hold it. */
export function drawOf(attempts: readonly Attempt[], k: number, index: number): Draw {
  const hand = shuffled([...attempts.keys()], seededRandom(index)).slice(0, k);
  const ballot = ballotOf(hand.map((i) => attempts[i]));
  return {hand, pass: ballot.c ? 1 : 0, vote: voteOf(ballot)};
}

/** The mean of the first score, of the first two, and so on. */
export function runningMean(scores: readonly number[]): number[] {
  let total = 0;
  return scores.map((score, i) => (total += score) / (i + 1));
}

/** The sizes of hand on offer: small enough to lay out as cards. */
export function handSizes(n: number): number[] {
  return [1, 2, 3, 4, 6, 8, 12, 16].filter((k) => k <= n);
}

/** A size at which a draw is worth watching: it passes about two times in three, and has enough cards to vote. */
export function tellingSize(n: number, c: number, sizes: readonly number[]): number {
  const cost = (k: number): number => Math.abs(passAtK(n, c, k) - 0.67) + (k < 3 ? 0.2 / k : 0);
  return sizes.reduce((a, b) => (cost(b) < cost(a) ? b : a));
}
