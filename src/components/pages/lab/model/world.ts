import {seededRandom, shuffled, type Random} from "../../../../lib/random.js";
import {sum} from "../../../../lib/stats/count.js";
import {LEAVES, pathTo, TREE} from "./tree.js";

export interface ToyProblem {
  /** The leaves that earn a reward of 1. */
  right: number[];
  /** The logit of each step under the base model, and under the teacher. */
  base: number[];
  teacher: number[];
}

export const PROBLEMS = 60;

/**
 * Problems, and two models that stand for different amounts of pretraining. Three things are built in, none of them
 * about training: a few lines of reasoning solve many problems (Zipf's law), pretraining leaves a mild habit of taking
 * those lines, and a model knows some problems better than others.
 */
export function makeProblems(seed: number): ToyProblem[] {
  const random = seededRandom(seed);
  const byPopularity = shuffled(LEAVES, random);
  const popularity = byPopularity.map((_, rank) => (rank + 1) ** -1.5);
  const draw = (): number => byPopularity[weightedIndex(popularity, random)];
  const usage = TREE.map(() => 0);
  byPopularity.forEach((leaf, rank) => pathTo(leaf).forEach((step) => (usage[step] += popularity[rank])));
  const habit = usage.map((share) => (share ? 0.5 * Math.log(share) : 0));

  return Array.from({length: PROBLEMS}, () => {
    const right = [...new Set(random() < 0.7 ? [draw()] : [draw(), draw()])];
    const useful = new Set(right.flatMap(pathTo));
    const model = (knowledge: number): number[] =>
      TREE.map((_, step) => habit[step] + 2 * (random() - 0.5) + (useful.has(step) ? knowledge : 0));
    const knowledge = -1 + 2.2 * random();
    return {right, base: model(knowledge), teacher: model(2.4 + knowledge / 2)};
  });
}

/** An index, with a chance in proportion to its weight. */
export function weightedIndex(weights: readonly number[], random: Random): number {
  let left = random() * sum(weights);
  for (let i = 0; i < weights.length - 1; i++) if ((left -= weights[i]) < 0) return i;
  return weights.length - 1;
}
