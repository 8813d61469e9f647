import {describe, expect, it} from "vitest";
import {adam} from "../../../../src/components/pages/lab/model/adam.js";
import {ALGORITHMS, METHODS} from "../../../../src/components/pages/lab/model/algorithms.js";
import {objective} from "../../../../src/components/pages/lab/model/objective.js";
import {Policy} from "../../../../src/components/pages/lab/model/policy.js";
import {sampler} from "../../../../src/components/pages/lab/model/train.js";
import {LEAVES, pathTo, TREE} from "../../../../src/components/pages/lab/model/tree.js";
import {makeProblems} from "../../../../src/components/pages/lab/model/world.js";
import {seededRandom} from "../../../../src/lib/random.js";

const problems = makeProblems(3).slice(0, 2);
const pretrained = problems.map(({base}) => base);
const uniform = new Policy([TREE.map(() => 0)], true);
const third = Math.log(1 / 3);

function slopes(policy, value) {
  return [...policy.weights].map((weight, i) => {
    const [up, down] = [1e-6, -1e-6].map((h) => ((policy.weights[i] = weight + h), value()));
    policy.weights[i] = weight;
    return (up - down) / 2e-6;
  });
}

describe.each(METHODS)("%s", (method) => {
  it.each([true, false])("has the gradient that finite differences give (sharing: %s)", (sharing) => {
    const random = seededRandom(5);
    const policy = new Policy(pretrained, sharing);
    const training = {method, rollouts: 8, kl: 0.3, temperature: 0.8, sharing, seed: 1};
    const rollouts = sampler(problems, policy, training)(2).flat();
    const advantages = rollouts.map(({steps}) => steps.map(() => random() - 0.5));
    // Far enough from the sampling policy that some steps are clipped and some are not.
    policy.weights.forEach((_, i) => (policy.weights[i] = random() - 0.5));
    const at = () => objective(policy, rollouts, advantages, {...ALGORITHMS[method], kl: 0.3}, 0.8);

    const gradient = [...at().gradient];
    expect(Math.max(...gradient.map(Math.abs))).toBeGreaterThan(1e-3);
    expect(gradient).toEqual(slopes(policy, () => at().value).map((slope) => expect.closeTo(slope, 7)));
  });
});

describe("clipping", () => {
  const at = (method, ratio, advantage) => {
    const rollout = {problem: 0, steps: [1], reward: 0, logOld: [third - Math.log(ratio)], logBase: [third]};
    const {value, gradient} = objective(uniform, [rollout], [[advantage]], {...ALGORITHMS[method], kl: 0}, 1);
    return [Number(value.toFixed(6)), gradient.some(Boolean) ? "moves" : "held"];
  };

  it.each(["ppo", "grpo", "reinforce"])("%s stops at a ratio of 1 ± 0.2, but always undoes a mistake", (method) => {
    expect(at(method, 1.1, 1)).toEqual([1.1, "moves"]);
    expect(at(method, 1.25, 1)).toEqual([1.2, "held"]);
    expect(at(method, 0.7, -1)).toEqual([-0.8, "held"]);
    expect(at(method, 1.25, -1)).toEqual([-1.25, "moves"]);
    expect(at(method, 0.7, 1)).toEqual([0.7, "moves"]);
  });

  it("DAPO goes on to 1.28 upwards only", () => {
    expect(at("dapo", 1.25, 1)).toEqual([1.25, "moves"]);
    expect(at("dapo", 1.3, 1)).toEqual([1.28, "held"]);
    expect(at("dapo", 0.75, -1)).toEqual([-0.8, "held"]);
  });
});

it("GRPO weighs responses equally, and DAPO steps", () => {
  const rollouts = [[1, 5], pathTo(LEAVES.at(-1))].map((steps) => ({
    problem: 0,
    steps,
    reward: 0,
    logOld: steps.map(() => third),
    logBase: steps.map(() => third)
  }));
  const advantages = [Array(2).fill(1), Array(4).fill(0)];
  const value = (method) => objective(uniform, rollouts, advantages, {...ALGORITHMS[method], kl: 0}, 1).value;
  expect(value("grpo")).toBeCloseTo(1 / 2);
  expect(value("dapo")).toBeCloseTo(2 / 6);
});

it("GRPO's KL term is π_base/π − ln(π_base/π) − 1", () => {
  const rollout = {problem: 0, steps: [1], reward: 0, logOld: [third], logBase: [Math.log(2 / 3)]};
  const {value} = objective(uniform, [rollout], [[0]], {...ALGORITHMS.grpo, kl: 0.1}, 1);
  expect(value).toBeCloseTo(-0.1 * (2 - Math.log(2) - 1), 9);
});

it.each(["rloo", "remax"])("%s's expected update is exactly the gradient of the chance of success", (method) => {
  const policy = new Policy(pretrained, true);
  const [algorithm, {right}, flow] = [ALGORITHMS[method], problems[0], policy.flow(0, 1)];
  const rolloutTo = (leaf) => {
    const logs = pathTo(leaf).map((step) => policy.logChance(0, step, 1));
    return {problem: 0, steps: pathTo(leaf), reward: Number(right.includes(leaf)), logOld: logs, logBase: logs};
  };
  const expected = [...policy.weights];
  for (const a of LEAVES) {
    for (const b of LEAVES) {
      const pair = [a, b].map(rolloutTo);
      const advantages = algorithm.advantages([pair], {kl: 0, greedyReward: () => 1});
      const {gradient} = objective(policy, pair, advantages, {...algorithm, kl: 0}, 1);
      gradient.forEach((slope, i) => (expected[i] += flow[a] * flow[b] * slope));
    }
  }
  const success = () => right.reduce((sum, leaf) => sum + policy.flow(0, 1)[leaf], 0);
  expect(expected).toEqual(slopes(policy, success).map((slope) => expect.closeTo(slope, 7)));
});

it("Adam moves by its rate along a steady gradient of any size", () => {
  const weights = new Float64Array(3);
  const climb = adam(weights, 0.1);
  for (let i = 0; i < 2; i++) climb(Float64Array.of(100, -0.01, 0));
  expect([...weights]).toEqual([expect.closeTo(0.2, 5), expect.closeTo(-0.2, 5), 0]);
});
