// The ways to train. docs/teaching.md gives the source of each.
import {gae, leaveOneOut, rewardToGo, standardise, whiten} from "./advantages.js";
import type {Loss, Rollout} from "./objective.js";
import {TREE} from "./tree.js";

export interface Context {
  /** The weight β of the penalty for drifting from the base model. */
  kl: number;
  /** The reward of the policy's greedy response. */
  greedyReward(problem: number): number;
  /** PPO's estimate of the reward to come, by problem and node. */
  critic: number[][];
}

export interface Algorithm {
  name: string;
  /** A number for each step of each rollout, in order. A group is the rollouts of one problem. */
  advantages(groups: Rollout[][], context: Context): number[][];
  clip: Loss["clip"];
  average: Loss["average"];
  /** Where the KL penalty goes. */
  penalty: "loss" | "reward" | null;
  /** Whether groups that are all right or all wrong are thrown away and replaced. */
  dynamicSampling?: boolean;
  /** Whether the responses are the teacher's rather than the policy's own. */
  taught?: boolean;
}

const LAMBDA = 0.95;
const CRITIC_RATE = 0.1;

export const ALGORITHMS = {
  grpo: {name: "GRPO", advantages: groupRelative, clip: [0.2, 0.2], average: "response", penalty: "loss"},
  ppo: {name: "PPO", advantages: fromCritic, clip: [0.2, 0.2], average: "token", penalty: "reward"},
  reinforce: {
    name: "Reinforce++",
    advantages: (groups, {kl}) => whiten(groups.flat().map((rollout) => rewardToGo(stepRewards(rollout, kl)))),
    clip: [0.2, 0.2],
    average: "response",
    penalty: "reward"
  },
  rloo: {
    name: "RLOO",
    // A whole response is one action, so its penalty is summed before the others are subtracted.
    advantages: (groups, {kl}) =>
      groups.flatMap((group) =>
        atEveryStep(group, leaveOneOut(group.map((rollout) => rewardToGo(stepRewards(rollout, kl))[0])))
      ),
    clip: null,
    average: "sum",
    penalty: "reward"
  },
  remax: {
    name: "ReMax",
    advantages: (groups, {kl, greedyReward}) =>
      groups.flatMap((group) => {
        const baseline = greedyReward(group[0].problem);
        return group.map((rollout) => rewardToGo(stepRewards(rollout, kl)).map((reward) => reward - baseline));
      }),
    clip: null,
    average: "sum",
    penalty: "reward"
  },
  dapo: {
    name: "DAPO",
    advantages: groupRelative,
    clip: [0.2, 0.28],
    average: "token",
    penalty: null,
    dynamicSampling: true
  },
  distil: {
    name: "Distillation",
    // With every advantage 1, the objective is the log-likelihood of the teacher's responses. Rewards play no part.
    advantages: (groups) => groups.flat().map(({steps}) => steps.map(() => 1)),
    clip: null,
    average: "token",
    penalty: null,
    taught: true
  }
} satisfies Record<string, Algorithm>;

export type Method = keyof typeof ALGORITHMS;
export const METHODS = Object.keys(ALGORITHMS) as Method[];

/** rₜ = −β ln(π_old / π_base) at every step, plus the response's reward at the last. */
function stepRewards({reward, logOld, logBase}: Rollout, kl: number): number[] {
  return logOld.map((log, t) => (t === logOld.length - 1 ? reward : 0) - kl * (log - logBase[t]));
}

function atEveryStep(group: Rollout[], advantages: number[]): number[][] {
  return group.map(({steps}, i) => steps.map(() => advantages[i]));
}

function groupRelative(groups: Rollout[][]): number[][] {
  return groups.flatMap((group) => atEveryStep(group, standardise(group.map(({reward}) => reward))));
}

/** Also teaches the critic, by gradient steps on its squared error from the λ-returns. */
function fromCritic(groups: Rollout[][], {kl, critic}: Context): number[][] {
  const estimates = groups.flat().map((rollout) => {
    const table = critic[rollout.problem];
    const forks = rollout.steps.map((step) => TREE[step].parent);
    const values = forks.map((fork) => table[fork]);
    return {table, forks, values, advantages: gae(stepRewards(rollout, kl), values, LAMBDA)};
  });
  for (const {table, forks, values, advantages} of estimates) {
    forks.forEach((fork, t) => (table[fork] += CRITIC_RATE * (values[t] + advantages[t] - table[fork])));
  }
  return whiten(estimates.map(({advantages}) => advantages));
}
