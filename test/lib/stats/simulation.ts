import {seededRandom} from "../../../src/lib/random.js";
import {curveBand} from "../../../src/lib/stats/band.js";
import {compareCounts} from "../../../src/lib/stats/compare.js";
import {eachCurve, meanCurve} from "../../../src/lib/stats/count.js";
import {reportedKs} from "../../../src/lib/stats/grid.js";
import {passAtRate, passCurve} from "../../../src/lib/stats/pass.js";

const N = 32;
export const KS = reportedKs(N);

/** Success rates of a parent and of a sharpened run that loses a few of the hardest problems. */
export function population(hardness) {
  const random = seededRandom(hardness);
  return Array.from({length: 2000}, () => {
    const p = random() ** hardness;
    return [p, p < 0.1 && random() < 0.3 ? 0 : p ** 2 / (p ** 2 + 0.15 * (1 - p) ** 2)];
  });
}

export function drawStudy(rates, problems, random) {
  const drawn = Array.from({length: problems}, () => rates[Math.floor(random() * rates.length)]);
  return [0, 1].map((side) => drawn.map((pair) => ({n: N, c: KS.filter(() => random() < pair[side]).length})));
}

const holds = ({lower, upper}, truth) => truth.every((value, i) => lower[i] <= value && value <= upper[i]);

/** The share of simulated studies in which each band holds the true curve at every k. */
export function coverage(problems, hardness, studies) {
  const [rates, random] = [population(hardness), seededRandom(problems)];
  const truth = [0, 1].map((side) => meanCurve(rates.map((pair) => KS.map((k) => passAtRate(pair[side], k)))));
  const gap = truth[1].map((value, i) => value - truth[0][i]);
  const held = [0, 0, 0];
  for (let study = 0; study < studies; study++) {
    const runs = drawStudy(rates, problems, random);
    runs.forEach(
      (counts, side) => (held[side] += Number(holds(curveBand(eachCurve(passCurve, counts, KS), KS), truth[side])))
    );
    held[2] += Number(holds(compareCounts(...runs).band, gap));
  }
  const [parent, run, difference] = held.map((count) => count / studies);
  return {difference, parent, run};
}
