import {seededRandom} from "../../../src/lib/random.js";
import {curveBand} from "../../../src/lib/stats/band.js";
import {compareAverage, compareCounts} from "../../../src/lib/stats/compare.js";
import {eachCurve, meanCurve} from "../../../src/lib/stats/count.js";
import {reportedKs} from "../../../src/lib/stats/grid.js";
import {FEW_CARRIERS, pairedInterval} from "../../../src/lib/stats/one-k.js";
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

const drawFrom = (items, count, random) =>
  Array.from({length: count}, () => items[Math.floor(random() * items.length)]);

export function drawStudy(rates, problems, random) {
  return drawCounts(drawFrom(rates, problems, random), random);
}

function drawCounts(drawn, random) {
  return [0, 1].map((side) => drawn.map((pair) => ({n: N, c: KS.filter(() => random() < pair[side]).length})));
}

const holds = ({lower, upper}, truth) => truth.every((value, i) => lower[i] <= value && value <= upper[i]);

const trueCurves = (rates) =>
  [0, 1].map((side) => meanCurve(rates.map((pair) => KS.map((k) => passAtRate(pair[side], k)))));

export function trueGap(rates) {
  const [parent, run] = trueCurves(rates);
  return run.map((value, i) => value - parent[i]);
}

/** The share of simulated studies in which each band holds the true curve at every k. */
export function coverage(problems, hardness, studies) {
  const [rates, random] = [population(hardness), seededRandom(problems)];
  const [truth, gap] = [trueCurves(rates), trueGap(rates)];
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

/** The same for problems in families of `sizes`, whose success rates differ little, with and without clusters. */
export function clusterCoverage(groups, sizes, studies) {
  const random = seededRandom(groups);
  const families = population(4).map((pair, i) =>
    Array.from({length: sizes[i % sizes.length]}, () => {
      const power = 0.8 + 0.4 * random();
      return pair.map((rate) => rate ** power);
    })
  );
  const gap = trueGap(families.flat());
  const held = {clustered: 0, plain: 0};
  for (let study = 0; study < studies; study++) {
    const drawn = drawFrom(families, groups, random);
    const runs = drawCounts(drawn.flat(), random);
    const clusters = drawn.flatMap((family, group) => family.map(() => group));
    held.clustered += Number(holds(compareCounts(...runs, {clusters}).band, gap));
    held.plain += Number(holds(compareCounts(...runs).band, gap));
  }
  return {clustered: held.clustered / studies, plain: held.plain / studies};
}

/** The same for the average of benchmarks with these numbers of problems, which are in turn hard and easy. */
export function averageCoverage(sizes, studies) {
  const random = seededRandom(sizes.length);
  const benchmarks = sizes.map((_, i) => population([4, 1, 8, 2][i % 4]));
  const gap = meanCurve(benchmarks.map(trueGap));
  let held = 0;
  for (let study = 0; study < studies; study++) {
    const strata = benchmarks.map((rates, i) => {
      const [parent, run] = drawStudy(rates, sizes[i], random).map((counts) => eachCurve(passCurve, counts, KS));
      return {parent, run};
    });
    held += Number(holds(compareAverage(strata, KS).band, gap));
  }
  return held / studies;
}

/** For the t interval at one k: how often it holds the truth, and how often it misses with no warning. */
export function intervalCoverage(problems, k, studies) {
  const [rates, random] = [population(4), seededRandom(problems + k)];
  const truth = trueGap(rates)[k - 1];
  const found = Array.from({length: studies}, () => {
    const [parent, run] = drawStudy(rates, problems, random).map((counts) => eachCurve(passCurve, counts, [k]));
    const {lower, upper, carriers} = pairedInterval([{parent, run}]);
    return {held: lower <= truth && truth <= upper, warned: carriers < FEW_CARRIERS};
  });
  const share = (test) => found.filter(test).length / studies;
  return {
    held: share(({held}) => held),
    warned: share(({warned}) => warned),
    missedUnwarned: share(({held, warned}) => !held && !warned)
  };
}
