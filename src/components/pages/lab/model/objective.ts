import type {Policy} from "./policy.js";

/** One sampled response. Its lists line up with `steps`. */
export interface Rollout {
  problem: number;
  steps: number[];
  /** 1 if it ends at a right answer, else 0. */
  reward: number;
  /** ln π of each step under the policy that drew it, and under the base model. */
  logOld: number[];
  logBase: number[];
}

export interface Loss {
  /** How far below and above 1 the ratio π / π_old still earns anything. Null is plain REINFORCE: A × ln π. */
  clip: [low: number, high: number] | null;
  /** Steps are averaged within each response, averaged over the whole batch, or summed within each response. */
  average: "response" | "token" | "sum";
  /** The weight of the KL estimate π_base/π − ln(π_base/π) − 1 at each step. */
  kl: number;
}

/** What an update climbs, and its gradient. `advantages` has a number for each step of each rollout. */
export function objective(
  policy: Policy,
  rollouts: readonly Rollout[],
  advantages: readonly (readonly number[])[],
  {clip, average, kl}: Loss,
  temperature: number
): {value: number; gradient: Float64Array} {
  const gradient = new Float64Array(policy.weights.length);
  const tokens = rollouts.reduce((count, {steps}) => count + steps.length, 0);
  let value = 0;
  rollouts.forEach(({problem, steps, logOld, logBase}, i) => {
    const weight = 1 / {response: rollouts.length * steps.length, token: tokens, sum: rollouts.length}[average];
    steps.forEach((step, t) => {
      const log = policy.logChance(problem, step, temperature);
      const advantage = advantages[i][t];
      // The slope is the term's derivative with respect to ln π.
      let [term, slope] = [advantage * log, advantage];
      if (clip) {
        const ratio = Math.exp(log - logOld[t]);
        const free = ratio * advantage;
        const held = Math.min(Math.max(ratio, 1 - clip[0]), 1 + clip[1]) * advantage;
        [term, slope] = held < free ? [held, 0] : [free, free];
      }
      if (kl) {
        const gap = logBase[t] - log;
        term -= kl * (Math.exp(gap) - gap - 1);
        slope += kl * (Math.exp(gap) - 1);
      }
      value += weight * term;
      if (slope) policy.addLogGradient(gradient, problem, step, temperature, weight * slope);
    });
  });
  return {value, gradient};
}
