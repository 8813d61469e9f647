import type {Tally} from "../model/study.js";
import {meanCurve} from "./count.js";
import {interpolate, voteGrid} from "./grid.js";
import {exactVotes} from "./majority-exact.js";
import {fourierVotes} from "./majority-fourier.js";
import {passCurve} from "./pass.js";

const EXACT_UP_TO = 512;

const grids = new Map<number, number[]>();

/**
 * maj@k at each k of `voteGrid(n)`: the chance that the correct answer gets the most votes among k samples drawn
 * without replacement. A tie among t answers counts 1/t, and a sample with no answer uses up a draw.
 * Exact up to n = 512, and at k = 1 and k = n. Elsewhere each problem is within 0.002, also between the points of
 * the grid, so any mean of problems is too. Nothing is sampled.
 */
export function majCurve({n, c, wrong}: Tally): number[] {
  const ks = gridOf(n);
  const pass = passCurve(n, c, ks);
  if (c === 0 || wrong.length === 0) return pass;
  const tally = {n, c, wrong: wrong.toSorted((a, b) => b - a)};
  const votes = n <= EXACT_UP_TO ? exactAt(tally, ks) : fourierVotes(tally, ks.slice(0, -1));
  votes[0] = c / n;
  votes[ks.length - 1] = c < tally.wrong[0] ? 0 : 1 / (1 + wrong.filter((size) => size === c).length);
  return votes.map((vote, i) => Math.max(0, Math.min(vote, pass[i])));
}

/** Each problem's curve, and none where n is 0. Easy problems have the same tallies, so curves are kept in `known`. */
export function majCurves(tallies: readonly Tally[], known = new Map<string, number[]>()): number[][] {
  return tallies.map((tally) => {
    const key = `${tally.n} ${tally.c} ${tally.wrong}`;
    const curve = known.get(key) ?? (tally.n === 0 ? [] : majCurve(tally));
    known.set(key, curve);
    return curve;
  });
}

/** A benchmark's maj@k from its problems' curves. A problem with n = 0, which the run lacks, is left out. */
export function meanMaj(curves: readonly ArrayLike<number>[], ns: readonly number[], ks: readonly number[]): number[] {
  return meanCurve(curves.flatMap((curve, i) => (ns[i] > 0 ? [majAt(curve, ns[i], ks)] : [])));
}

/** One problem's curve, read at ascending `ks`. */
export function majAt(curve: ArrayLike<number>, n: number, ks: readonly number[]): number[] {
  return interpolate(gridOf(n), curve, ks);
}

function exactAt(tally: Tally, ks: number[]): number[] {
  const votes = exactVotes(tally);
  return ks.map((k) => votes[k]);
}

function gridOf(n: number): number[] {
  if (!grids.has(n)) grids.set(n, voteGrid(n));
  return grids.get(n)!;
}
