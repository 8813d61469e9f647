// How much better than expected each response, or each step of one, turned out. Nothing is discounted (γ = 1).
import {sum} from "../../../../lib/stats/count.js";

/** (x − mean) / standard deviation, with n − 1 in the variance as in verl. Equal values all give 0. */
export function standardise(values: readonly number[]): number[] {
  const mean = sum(values) / values.length;
  const deviation = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / Math.max(1, values.length - 1));
  return values.map((value) => (value - mean) / (deviation + 1e-6));
}

/** The same, over every step of every response of a batch at once. */
export function whiten(responses: readonly (readonly number[])[]): number[][] {
  const flat = standardise(responses.flat());
  let at = 0;
  return responses.map((steps) => steps.map(() => flat[at++]));
}

/** Each reward, less the mean of the others. */
export function leaveOneOut(rewards: readonly number[]): number[] {
  const total = sum(rewards);
  return rewards.map((reward) => reward - (total - reward) / (rewards.length - 1));
}

/** For each step, the sum of the rewards from it to the end. */
export function rewardToGo(rewards: readonly number[]): number[] {
  return rewards.map((_, t) => sum(rewards.slice(t)));
}

/**
 * Generalised advantage estimation: Aₜ = δₜ + λAₜ₊₁, where δₜ = rₜ + Vₜ₊₁ − Vₜ. `values[t]` is the critic's estimate
 * before step t, and the value after the last step is 0.
 */
export function gae(rewards: readonly number[], values: readonly number[], lambda: number): number[] {
  const advantages = rewards.map((reward, t) => reward + (values[t + 1] ?? 0) - values[t]);
  for (let t = advantages.length - 2; t >= 0; t--) advantages[t] += lambda * advantages[t + 1];
  return advantages;
}
