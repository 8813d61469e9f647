import type {Tally} from "../../../../lib/model/study.js";
import {sum} from "../../../../lib/stats/count.js";
import {majCurve} from "../../../../lib/stats/majority.js";

/** A sample, as far as a draw and a vote care. */
export interface Attempt {
  /** Its number in the study, where it has a text to link to. */
  sample: number | null;
  correct: boolean;
  answer: string | null;
  /** Wrong attempts of one group vote together. Null casts no vote. */
  group: string | null;
}

/** Attempts sorted into piles by their answer. */
export interface Ballot extends Tally {
  /** An answer from each of the `wrong` piles, which go from the largest to the smallest. */
  answers: string[];
}

export function ballotOf(attempts: readonly Attempt[]): Ballot {
  const piles = new Map<string, {answer: string; votes: number}>();
  for (const {correct, answer, group} of attempts) {
    if (correct || group === null) continue;
    if (!piles.has(group)) piles.set(group, {answer: answer ?? group, votes: 0});
    piles.get(group)!.votes++;
  }
  const sorted = [...piles.values()].sort((a, b) => b.votes - a.votes);
  return {
    n: attempts.length,
    c: attempts.filter(({correct}) => correct).length,
    wrong: sorted.map(({votes}) => votes),
    answers: sorted.map(({answer}) => answer)
  };
}

/** What the vote of all of them scores: 1 for a win, 1/t for a tie among t answers, and 0 for a loss. */
export function voteOf(tally: Tally): number {
  return majCurve(tally).at(-1)!;
}

/** As if training had put right this share of the wrong attempts. With no right one, it has nothing to reinforce. */
export function sharpened(ballot: Ballot, share: number): Ballot {
  if (!ballot.c) return ballot;
  const blank = ballot.n - ballot.c - sum(ballot.wrong);
  // Rounding the running total, not each pile, lets the many piles of one vote shrink too.
  let total = 0;
  const keep = (size: number): number => -Math.round(total * (1 - share)) + Math.round((total += size) * (1 - share));
  const piles = ballot.wrong
    .map((size, i) => ({votes: keep(size), answer: ballot.answers[i]}))
    .filter(({votes}) => votes)
    .sort((a, b) => b.votes - a.votes);
  const wrong = piles.map(({votes}) => votes);
  return {n: ballot.n, c: ballot.n - sum(wrong) - keep(blank), wrong, answers: piles.map(({answer}) => answer)};
}
