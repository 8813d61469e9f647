import fc from "fast-check";
import {expect, test} from "vitest";
import {seededRandom} from "../../../src/lib/random.js";
import {sum} from "../../../src/lib/stats/count.js";
import {reportedKs, voteGrid} from "../../../src/lib/stats/grid.js";
import {exactVotes} from "../../../src/lib/stats/majority-exact.js";
import {fourierVotes} from "../../../src/lib/stats/majority-fourier.js";
import {majAt, majCurve, meanMaj} from "../../../src/lib/stats/majority.js";
import {passCurve} from "../../../src/lib/stats/pass.js";

const tallies = (largest, groups) =>
  fc
    .tuple(fc.nat(largest), fc.array(fc.integer({min: 1, max: largest}), {maxLength: groups}), fc.nat(largest))
    .map(([c, wrong, blank]) => ({n: c + sum(wrong) + blank, c, wrong: wrong.sort((a, b) => b - a)}))
    .filter(({n}) => n > 1);

const worst = (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
const share = ([own, ...others]) =>
  own === 0 || others.some((votes) => votes > own) ? 0 : 1 / (1 + others.filter((votes) => votes === own).length);
const owners = ({c, wrong}) => [c, ...wrong].flatMap((size, group) => Array(size).fill(group));

/** The definition, over every subset. */
function byEnumeration(tally) {
  const owner = owners(tally);
  const [wins, subsets] = [Array(tally.n + 1).fill(0), Array(tally.n + 1).fill(0)];
  for (let subset = 1; subset < 2 ** tally.n; subset++) {
    const votes = Array(tally.wrong.length + 1).fill(0);
    owner.forEach((group, i) => (votes[group] += (subset >> i) & 1));
    const k = subset.toString(2).replaceAll("0", "").length;
    wins[k] += share(votes);
    subsets[k]++;
  }
  return wins.map((count, k) => count / subsets[k]).slice(1);
}

test("maj@k is the mean over all subsets", () => {
  const small = tallies(4, 4).filter(({n}) => n <= 12);
  fc.assert(
    fc.property(small, (tally) => worst(majCurve(tally), byEnumeration(tally)) < 1e-12),
    {seed: 2}
  );
});

test("the Fourier sum agrees with the exact count", () => {
  fc.assert(
    fc.property(fc.oneof(tallies(100, 7), tallies(6, 60)), (tally) => {
      const ks = reportedKs(tally.n - 1);
      return worst(fourierVotes(tally, ks), exactVotes(tally).slice(1)) < 1e-5;
    }),
    {seed: 3, numRuns: 60}
  );
});

test.each([
  [501, [499]],
  [506, [494]],
  [530, [470]],
  [334, [333, 333]],
  [1, Array(999).fill(1)],
  [5, Array(240).fill(4)],
  [20, Array(98).fill(10)],
  [3, [2]]
])("a close vote of 1,000 samples, %i correct, is within tolerance between the grid's points too", (c, wrong) => {
  const tally = {n: 1000, c, wrong};
  expect(worst(majAt(majCurve(tally), 1000, reportedKs(1000)), exactVotes(tally).slice(1))).toBeLessThan(0.0015);
});

test("it is c/n at k = 1, the whole vote at k = n, never above pass@k, and blind to the order of groups", () => {
  fc.assert(
    fc.property(tallies(400, 6), (tally) => {
      const {n, c, wrong} = tally;
      const [curve, pass] = [majCurve(tally), passCurve(n, c, voteGrid(n))];
      expect([curve[0], curve.at(-1)]).toEqual([c / n, share([c, ...wrong])]);
      expect(curve.every((vote, i) => vote >= 0 && vote <= pass[i])).toBe(true);
      expect(majCurve({n, c, wrong: wrong.toReversed()})).toEqual(curve);
    }),
    {seed: 4, numRuns: 30}
  );
});

test("at n = 100,000, equal groups share the wins", () => {
  for (const groups of [2, 5, 1000, 100_000]) {
    const size = 100_000 / groups;
    const curve = majCurve({n: 100_000, c: size, wrong: Array(groups - 1).fill(size)});
    expect(worst(curve, Array(curve.length).fill(1 / groups))).toBeLessThan(1e-5);
  }
});

test.each([
  [1100, 560],
  [3000, 1510],
  [100_000, 50_100]
])("at n = %i, a close vote between two answers is a hypergeometric tail", (n, c) => {
  const logFactorial = [0];
  for (let i = 1; i <= n; i++) logFactorial.push(logFactorial[i - 1] + Math.log(i));
  const logChoose = (a, b) => logFactorial[a] - logFactorial[b] - logFactorial[a - b];
  const tail = (k) => {
    let total = 0;
    for (let j = Math.max(Math.ceil(k / 2), k - (n - c)); j <= Math.min(k, c); j++) {
      total += Math.exp(logChoose(c, j) + logChoose(n - c, k - j) - logChoose(n, k)) * (2 * j === k ? 0.5 : 1);
    }
    return total;
  };
  const curve = majCurve({n, c, wrong: [n - c]});
  const between = voteGrid(n)
    .slice(1)
    .map((k) => k - 1);
  expect(worst(curve, voteGrid(n).map(tail))).toBeLessThan(0.0004);
  expect(worst(majAt(curve, n, between), between.map(tail))).toBeLessThan(0.0015);
});

test("with a long tail of answers and blanks, it agrees with votes that are really drawn", () => {
  const tally = {n: 5000, c: 420, wrong: [400, 380, 150, 60, 60, ...Array(30).fill(10), ...Array(200).fill(1)]};
  const ks = [3, 40, 300, 1500];
  const [random, rounds, wins] = [seededRandom(5), 4000, ks.map(() => 0)];
  const pool = Object.assign(Array(tally.n).fill(-1), owners(tally));
  for (let round = 0; round < rounds; round++) {
    const votes = Array(tally.wrong.length + 1).fill(0);
    for (let i = 0; i < 1500; i++) {
      const j = i + Math.floor(random() * (tally.n - i));
      [pool[i], pool[j]] = [pool[j], pool[i]];
      if (pool[i] >= 0) votes[pool[i]]++;
      if (ks.includes(i + 1)) wins[ks.indexOf(i + 1)] += share(votes) / rounds;
    }
  }
  expect(worst(majAt(majCurve(tally), tally.n, ks), wins)).toBeLessThan(0.025);
});

test("the benchmark's figure leaves out problems that the run lacks", () => {
  expect(meanMaj([[0.5, 1], [], [0.25, 0.5, 0.75, 1]], [2, 0, 4], [1, 2])).toEqual([0.375, 0.75]);
});
