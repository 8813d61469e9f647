import {describe, expect, it} from "vitest";
import {ballotOf, sharpened, voteOf} from "../../../src/components/lesson/model/ballot.js";
import {drawOf, handSizes, runningMean, tellingSize} from "../../../src/components/lesson/model/draws.js";
import {SIMULATED_EXAMPLES} from "../../../src/components/lesson/model/simulated.js";
import {majCurve} from "../../../src/lib/stats/majority.js";

/** R is right, a dot has no answer, and a letter is a wrong answer in either case. */
const attempts = (text) =>
  [...text].map((answer) => ({correct: answer === "R", answer, group: answer === "." ? null : answer.toLowerCase()}));

describe("a ballot", () => {
  it("piles equivalent answers together, the largest first", () => {
    expect(ballotOf(attempts("aRbB..b"))).toEqual({n: 7, c: 1, wrong: [3, 1], answers: ["b", "a"]});
  });

  it("scores a win, a loss, a tie, and no vote for no answer", () => {
    const votes = ["RRa", "Raa", "Rab", "R...", "..."].map((text) => voteOf(ballotOf(attempts(text))));
    expect(votes).toEqual([1, 0, 1 / 3, 1, 0]);
  });

  it("is sharpened in proportion, even where every wrong answer is different", () => {
    expect(sharpened(ballotOf(attempts("RRaaaabb..")), 0.5)).toEqual({n: 10, c: 6, wrong: [2, 1], answers: ["a", "b"]});
    expect(sharpened(ballotOf(attempts("Rabcdefghij")), 0.3).c).toBe(4);
  });

  it("is not sharpened where no attempt is right", () => {
    expect(sharpened(ballotOf(attempts("aab")), 0.9)).toEqual(ballotOf(attempts("aab")));
  });
});

describe("draws", () => {
  const deck = attempts("RRaaab..");

  it("take no attempt twice, and repeat from their number", () => {
    expect(drawOf(deck, 8, 3).hand.toSorted()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(drawOf(deck, 4, 3)).toEqual(drawOf(deck, 4, 3));
  });

  it("tally to pass@k and maj@k", () => {
    const draws = Array.from({length: 4000}, (_, i) => drawOf(deck, 3, i));
    const tally = (score) => runningMean(draws.map((draw) => draw[score])).at(-1);
    // 1 − C(6, 3) / C(8, 3) = 9/14. The standard error is under 0.008.
    expect(Math.abs(tally("pass") - 9 / 14)).toBeLessThan(0.025);
    expect(Math.abs(tally("vote") - majCurve(ballotOf(deck))[2])).toBeLessThan(0.025);
  });

  it("start at a size that neither always passes nor always misses", () => {
    expect(handSizes(5)).toEqual([1, 2, 3, 4]);
    expect(tellingSize(8, 2, handSizes(8))).toBe(3);
    expect(tellingSize(128, 2, handSizes(128))).toBe(16);
  });
});

it("has made-up problems that are what they are called", () => {
  const told = Object.entries(SIMULATED_EXAMPLES).map(([name, example]) => {
    const ballot = ballotOf(example.attempts);
    return [name, ballot.n, ballot.c > 0, voteOf(ballot)];
  });
  expect(told).toEqual([
    ["outvoted", 64, true, 0],
    ["winning", 64, true, 1],
    ["unsolved", 64, false, 0]
  ]);
});
