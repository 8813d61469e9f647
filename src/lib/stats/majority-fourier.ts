// maj@k for any n. Draw each sample on its own with chance p: the groups' votes are then independent binomials, and
// given that K = k were drawn, the draw is a uniform subset. So maj@k = P(win, K = k) / P(K = k), and the numerator is
// a Fourier coefficient of E[win · e^(iθK)], which is a product over the groups. One p serves the ks near np.
import type {Tally} from "../model/study.js";
import {binomial, type Binomial} from "./binomial.js";
import {passCurve} from "./pass.js";
import {gaussNodes, type Node} from "./quadrature.js";

/** What leaving out unlikely votes may cost, roughly. */
const TOLERANCE = 1e-5;
/** The span of the ks that share one p, in standard deviations of K. */
const WINDOW = 5;
/**
 * Above this deviation of K, only the low frequencies are summed. The others carry the difference between odd and even
 * k, which is by then below 0.0004.
 */
const SMOOTH_FROM = 16;

/** The wrong groups of one size. */
interface Rival extends Binomial {
  size: number;
  groups: number;
}

/** The correct answer has j votes, which the first `rivals` sizes can reach, and `free` other samples cannot. */
interface Level {
  j: number;
  chance: number;
  rivals: number;
  free: number;
  nodes: Node[];
}

/**
 * @param tally With `wrong` in descending order.
 * @param ks Ascending, and below n.
 */
export function fourierVotes(tally: Tally, ks: readonly number[]): number[] {
  const {n, c} = tally;
  // On this scale K has a standard deviation of 1 for every p.
  const position = (k: number): number => 2 * Math.sqrt(n) * Math.asin(Math.sqrt(k / n));
  const sizes = new Map<number, number>();
  for (const size of tally.wrong) sizes.set(size, (sizes.get(size) ?? 0) + 1);
  const pass = passCurve(n, c, ks);
  const votes: number[] = [];
  for (let start = 0, end = 0; start < ks.length; start = end) {
    while (end < ks.length && position(ks[end]) <= position(ks[start]) + WINDOW) end++;
    const p = Math.sin((position(ks[start]) + position(ks[end - 1])) / 4 / Math.sqrt(n)) ** 2;
    votes.push(...(windowVotes(tally, sizes, p, ks.slice(start, end)) ?? pass.slice(start, end)));
  }
  return votes;
}

/** Null where any correct sample is enough to win, so that maj@k is pass@k. */
function windowVotes({n, c, wrong}: Tally, sizes: Map<number, number>, p: number, ks: number[]): number[] | null {
  const deviation = Math.sqrt(n * p * (1 - p));
  // No k of the window is much less likely than this.
  const negligible = (TOLERANCE * 0.02) / (1 + deviation);
  const cutoff = negligible / (wrong.length + 1);
  const rivals = Array.from(sizes, ([size, groups]) => ({size, groups, ...binomial(size, p, cutoff)}));
  const levels = voteLevels(n - c, binomial(c, p, cutoff), rivals, negligible);
  const [win] = transform(levels, rivals, p, 0);
  if (win < negligible) return ks.map(() => 0);
  if (1 - (1 - p) ** c - win < negligible) return null;

  const drawn = binomial(n, p, negligible / 10);
  // An odd period, long enough that no likely K is taken for a k of the window.
  const period = (Math.max(drawn.last - ks[0], ks.at(-1)! - drawn.first) + 1) | 1;
  const frequencies = deviation > SMOOTH_FROM ? Math.ceil(period / deviation) : period >> 1;
  const joint = ks.map(() => win);
  for (let l = 1; l <= frequencies; l++) {
    const theta = (2 * Math.PI * l) / period;
    const [re, im] = transform(levels, rivals, p, theta);
    ks.forEach((k, i) => (joint[i] += 2 * (re * Math.cos(theta * k) + im * Math.sin(theta * k))));
  }
  return ks.map((k, i) => joint[i] / period / drawn.chances[k - drawn.first]);
}

/** The numbers of correct votes that have a chance of winning worth counting. */
function voteLevels(others: number, correct: Binomial, rivals: Rival[], negligible: number): Level[] {
  const levels: Level[] = [];
  const atMost = rivals.map(({chances}) => {
    let total = 0;
    return chances.map((chance) => (total += chance));
  });
  for (let j = Math.max(1, correct.first, rivals[0]?.first ?? 0); j <= correct.last; j++) {
    const chance = correct.chances[j - correct.first];
    let [count, free, groups, unbeaten, ties] = [0, others, 0, chance, 0];
    for (; count < rivals.length && rivals[count].last >= j; count++) {
      const rival = rivals[count];
      const within = atMost[count][j - rival.first];
      free -= rival.size * rival.groups;
      groups += rival.groups;
      unbeaten *= rival.groups === 1 ? within : within ** rival.groups;
      ties += (rival.groups * rival.chances[j - rival.first]) / within;
    }
    if (unbeaten * correct.chances.length < negligible) continue;
    // The integrand is close to e^(−ties (1 − t)), on which N nodes err by about e^(−4N² / ties).
    const nodes = gaussNodes(Math.min((groups >> 1) + 1, Math.ceil(1.5 + 2 * Math.sqrt(ties))));
    levels.push({j, chance, rivals: count, free, nodes});
  }
  return levels;
}

/** E[win · e^(iθK)], by the sum of `exactVotes` with x = e^(iθ) and chances in place of counts. */
function transform(levels: Level[], rivals: Rival[], p: number, theta: number): [re: number, im: number] {
  const [cos, sin] = [Math.cos(theta), Math.sin(theta)];
  const logModulus = Math.log(Math.hypot(1 - p + p * cos, p * sin));
  const angle = Math.atan2(p * sin, 1 - p + p * cos);
  // For each size: the transform of fewer than j votes, and that of exactly j.
  const count = levels[0]?.rivals ?? 0;
  const [belowRe, belowIm, tieRe, tieIm] = [0, 0, 0, 0].map(() => new Array<number>(count).fill(0));
  let votes = (count ? rivals[count - 1].first : (levels[0]?.j ?? 0)) - 1;
  let [xRe, xIm] = [Math.cos(theta * votes), Math.sin(theta * votes)];
  let [sumRe, sumIm] = [0, 0];
  for (const {j, chance, rivals: reach, free, nodes} of levels) {
    while (votes < j) {
      votes++;
      const turned = xRe * cos - xIm * sin;
      xIm = xRe * sin + xIm * cos;
      xRe = turned;
      for (let r = 0; r < reach; r++) {
        const {first, chances} = rivals[r];
        const exactly = votes < first ? 0 : chances[votes - first];
        belowRe[r] += tieRe[r];
        belowIm[r] += tieIm[r];
        tieRe[r] = exactly * xRe;
        tieIm[r] = exactly * xIm;
      }
    }
    let levelRe = 0;
    let levelIm = 0;
    for (const {t, weight} of nodes) {
      let re = weight;
      let im = 0;
      for (let r = 0; r < reach; r++) {
        let a = belowRe[r] + t * tieRe[r];
        let b = belowIm[r] + t * tieIm[r];
        // Multiply by (a + ib)^groups, by squaring.
        for (let power = rivals[r].groups; ;) {
          if (power & 1) {
            const next = re * a - im * b;
            im = re * b + im * a;
            re = next;
          }
          if (!(power >>= 1)) break;
          const squared = a * a - b * b;
          b *= 2 * a;
          a = squared;
        }
      }
      levelRe += re;
      levelIm += im;
    }
    const modulus = chance * Math.exp(free * logModulus);
    const a = modulus * Math.cos(theta * j + free * angle);
    const b = modulus * Math.sin(theta * j + free * angle);
    sumRe += levelRe * a - levelIm * b;
    sumIm += levelRe * b + levelIm * a;
  }
  return [sumRe, sumIm];
}
