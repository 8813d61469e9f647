import {seededRandom} from "../../../src/lib/random.js";
import {meanPassAtRates} from "../../../src/lib/stats/pass.js";
import {compareSeeds} from "../../../src/lib/stats/seeds.js";
import {KS, population} from "./simulation.js";

/** The share of simulated studies whose band holds, at every k, the true mean difference of these very seeds. */
export function seedCoverage(problems, seeds, studies) {
  const random = seededRandom(problems + seeds);
  // Each seed sharpens by its own amount, and loses problems of its own.
  const strengths = Array.from({length: seeds}, () => 0.1 + 0.3 * random());
  const trained = (p, strength) => (p < 0.2 && random() < 0.3 ? 0 : p ** 2 / (p ** 2 + strength * (1 - p) ** 2));
  const rates = population(4).map(([p]) => [p, ...strengths.map((strength) => trained(p, strength))]);
  const [parent, ...runs] = rates[0].map((_, side) =>
    meanPassAtRates(
      rates.map((each) => each[side]),
      KS
    )
  );
  const truth = parent.map((value, at) => runs.reduce((total, curve) => total + curve[at], 0) / seeds - value);
  let held = 0;
  for (let study = 0; study < studies; study++) {
    const drawn = Array.from({length: problems}, () => rates[Math.floor(random() * rates.length)]);
    const [before, ...after] = rates[0].map((_, side) =>
      drawn.map((each) => ({n: KS.length, c: KS.filter(() => random() < each[side]).length}))
    );
    const {lower, upper} = compareSeeds([{parent: before, seeds: after}]).band;
    held += Number(truth.every((value, at) => lower[at] <= value && value <= upper[at]));
  }
  return held / studies;
}
