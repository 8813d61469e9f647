import {describe, expect, it} from "vitest";
import {ALGORITHMS} from "../../../../src/components/pages/lab/model/algorithms.js";
import {gae} from "../../../../src/components/pages/lab/model/advantages.js";
import {TREE} from "../../../../src/components/pages/lab/model/tree.js";

/** A two-step response, with ln π_old − ln π_base = `drift` at each step. */
const rollout = (reward, {problem = 0, steps = [1, 5], drift = 0} = {}) => ({
  problem,
  steps,
  reward,
  logOld: steps.map(() => -1 + drift),
  logBase: steps.map(() => -1)
});
const group = (rewards, options) => rewards.map((reward) => rollout(reward, options));
const context = (more) => ({kl: 0, greedyReward: () => 0, critic: [TREE.map(() => 0), TREE.map(() => 0)], ...more});
const near = (rows) => rows.map((row) => row.map((value) => expect.closeTo(value, 4)));
const twice = (values) => near(values.map((value) => [value, value]));

describe.each(["grpo", "dapo"])("%s", (method) => {
  it("measures a reward against its own group, in standard deviations", () => {
    // Mean 1/4, deviation 1/2. The second group teaches nothing.
    const groups = [group([1, 0, 0, 0]), group([1, 1, 1, 1], {problem: 1})];
    expect(ALGORITHMS[method].advantages(groups, context())).toEqual(twice([1.5, -0.5, -0.5, -0.5, 0, 0, 0, 0]));
  });

  it("keeps KL out of the reward", () => {
    const groups = [[rollout(0, {drift: 1}), rollout(0)]];
    expect(ALGORITHMS[method].advantages(groups, context({kl: 0.5}))).toEqual(twice([0, 0]));
  });
});

describe("RLOO", () => {
  it("subtracts the mean of the other responses", () => {
    expect(ALGORITHMS.rloo.advantages([group([1, 0, 0, 0])], context())).toEqual(twice([1, -1 / 3, -1 / 3, -1 / 3]));
  });

  it("charges a response's whole KL to every step", () => {
    // 1 − 0.1 × (1 + 1) = 0.8, against 0.
    const groups = [[rollout(1, {drift: 1}), rollout(0)]];
    expect(ALGORITHMS.rloo.advantages(groups, context({kl: 0.1}))).toEqual(twice([0.8, -0.8]));
  });
});

describe("ReMax", () => {
  it("subtracts the reward of that problem's greedy response", () => {
    const groups = [group([1, 0]), group([1, 0], {problem: 1})];
    const advantages = ALGORITHMS.remax.advantages(groups, context({greedyReward: (problem) => problem}));
    expect(advantages).toEqual(twice([1, 0, 0, -1]));
  });

  it("charges a step the KL from there on", () => {
    expect(ALGORITHMS.remax.advantages([[rollout(1, {drift: 1})]], context({kl: 0.1}))).toEqual(near([[0.8, 0.9]]));
  });
});

describe("Reinforce++", () => {
  it("normalises over the whole batch, so a group that is all right still counts", () => {
    // Eight steps, four of them 1: mean 1/2, variance 2/7.
    const unit = 0.5 / Math.sqrt(2 / 7);
    const groups = [group([1, 1]), group([0, 0], {problem: 1})];
    expect(ALGORITHMS.reinforce.advantages(groups, context())).toEqual(twice([unit, unit, -unit, -unit]));
  });

  it("charges a step the KL from there on", () => {
    // Returns 0.8 and 0.9, which standardise to ∓1/√2.
    const advantages = ALGORITHMS.reinforce.advantages([[rollout(1, {drift: 1})]], context({kl: 0.1}));
    expect(advantages).toEqual(near([[-Math.SQRT1_2, Math.SQRT1_2]]));
  });
});

describe("PPO", () => {
  it("blends the critic's errors by λ", () => {
    // δ = 0.3, −0.1, 0.6.
    const [rewards, values] = [
      [0, 0, 1],
      [0.2, 0.5, 0.4]
    ];
    expect([0, 0.5, 1].map((lambda) => gae(rewards, values, lambda))).toEqual(
      near([
        [0.3, -0.1, 0.6],
        [0.4, 0.2, 0.6],
        [0.8, 0.5, 0.6]
      ])
    );
  });

  it("gives the credit to the step that the critic did not foresee", () => {
    // With V = 0 at the question and 1 after the first step, the advantages are 1 and 0 before whitening.
    const shared = context();
    shared.critic[0][1] = 1;
    expect(ALGORITHMS.ppo.advantages([[rollout(1)]], shared)).toEqual(near([[Math.SQRT1_2, -Math.SQRT1_2]]));
  });

  it("moves the critic a tenth of the way to the λ-return", () => {
    const shared = context();
    ALGORITHMS.ppo.advantages([[rollout(1)]], shared);
    expect([shared.critic[0].slice(0, 3), shared.critic[1].slice(0, 3)]).toEqual(
      near([
        [0.095, 0.1, 0],
        [0, 0, 0]
      ])
    );
  });
});

it("distillation imitates wrong responses as much as right ones", () => {
  expect(ALGORITHMS.distil.advantages([group([1, 0])])).toEqual(twice([1, 1]));
});
