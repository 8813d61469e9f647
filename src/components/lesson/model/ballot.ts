import {groups} from "d3-array";
import type {Tally} from "../../../lib/model/study.js";
import type {ProblemDetail} from "../../../lib/report/schema.js";
import {sum} from "../../../lib/stats/count.js";
import {majCurve} from "../../../lib/stats/majority.js";

/** A sample, as far as a draw and a vote care. */
export interface Attempt {
  /** Its number in the study, where it has a text to link to. */
  sample: number | null;
  correct: boolean;
  answer: string | null;
  /** Wrong attempts of one group vote together. Null casts no vote. */
  group: string | null;
}

/** One problem, with one run's attempts at it. */
export interface Example {
  problem: ProblemDetail["problem"];
  attempts: Attempt[];
}

/** Attempts sorted into piles by their answer. */
export interface Ballot extends Tally {
  /** An answer from each of the `wrong` piles, which go from the largest to the smallest. */
  answers: string[];
}

export function ballotOf(attempts: readonly Attempt[]): Ballot {
  const voters = attempts.filter(({correct, group}) => !correct && group !== null);
  const piles = groups(voters, ({group}) => group!).sort(([, a], [, b]) => b.length - a.length);
  return {
    n: attempts.length,
    c: attempts.filter(({correct}) => correct).length,
    wrong: piles.map(([, pile]) => pile.length),
    answers: piles.map(([group, [{answer}]]) => answer ?? group)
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
