// Three ways to estimate pass@k from n attempts, tried on a problem whose true success rate is known.
import {seededRandom} from "../../../lib/random.js";
import {binomial} from "../../../lib/stats/binomial.js";
import {sum} from "../../../lib/stats/count.js";
import {passAtK, passAtRate} from "../../../lib/stats/pass.js";

export interface Setup {
  rate: number;
  n: number;
  k: number;
}

/** Each sees the first `sees` attempts, of which c are right. */
export const ESTIMATORS: {name: string; sees: "n" | "k"; estimate(setup: Setup, c: number): number}[] = [
  {name: "The first k", sees: "k", estimate: (_, c) => Math.min(c, 1)},
  {name: "The shortcut", sees: "n", estimate: ({n, k}, c) => passAtRate(c / n, k)},
  {name: "The whole deck", sees: "n", estimate: ({n, k}, c) => passAtK(n, c, k)}
];

/** Experiment number `index`: n fresh attempts, and what each estimator makes of them. */
export function experimentOf(setup: Setup, index: number): {c: number; estimates: number[]} {
  const random = seededRandom(index);
  const attempts = Array.from({length: setup.n}, () => Number(random() < setup.rate));
  return {
    c: sum(attempts),
    estimates: ESTIMATORS.map(({sees, estimate}) => estimate(setup, sum(attempts.slice(0, setup[sees]))))
  };
}

/** Each estimator's exact mean and standard deviation over all possible experiments. */
export function longRun(setup: Setup): {mean: number; spread: number}[] {
  return ESTIMATORS.map(({sees, estimate}) => {
    const {first, chances} = binomial(setup[sees], setup.rate, 1e-15);
    const values = chances.map((_, i) => estimate(setup, first + i));
    const mean = sum(values.map((value, i) => chances[i] * value));
    return {mean, spread: Math.sqrt(sum(values.map((value, i) => chances[i] * (value - mean) ** 2)))};
  });
}
