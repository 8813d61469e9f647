import {seededRandom, shuffled} from "../../../../lib/random.js";
import {adam} from "./adam.js";
import {ALGORITHMS, type Algorithm, type Context, type Method} from "./algorithms.js";
import {objective, type Rollout} from "./objective.js";
import {Policy} from "./policy.js";
import {TREE} from "./tree.js";
import type {ToyProblem} from "./world.js";

export interface Training {
  method: Method;
  /** Responses drawn for each problem of a batch; at least 2. */
  rollouts: number;
  kl: number;
  temperature: number;
  sharing: boolean;
  seed: number;
}

export const STEPS = 150;
/** A step is this many updates, each on this many problems, whatever the method. */
const UPDATES = 4;
const GROUPS = 3;
const LEARNING_RATE = 0.04;
/** Dynamic sampling gives up after this many times the batch's size, as verl's `max_num_gen_batches` does. */
const MOST_BATCHES = 10;

/** Yields the policy before training and after each step. It is one object, changed in place. */
export function* train(problems: readonly ToyProblem[], training: Training): Generator<Policy> {
  const {method, kl, temperature, sharing} = training;
  const algorithm: Algorithm = ALGORITHMS[method];
  const policy = pretrained(problems, "base", sharing);
  const drawBatch = sampler(problems, policy, training);
  const climb = adam(policy.weights, LEARNING_RATE);
  const loss = {...algorithm, kl: algorithm.penalty === "loss" ? kl : 0};
  const context: Context = {
    kl,
    greedyReward: (problem) => rewardOf(problems[problem], policy.greedy(problem)),
    critic: problems.map(() => TREE.map(() => 0))
  };
  // A clipped objective may reuse one batch for several updates. Plain REINFORCE needs a fresh one for each.
  const updatesPerBatch = algorithm.clip ? UPDATES : 1;
  const size = GROUPS * training.rollouts;

  yield policy;
  for (let step = 0; step < STEPS; step++) {
    for (let update = 0; update < UPDATES; update += updatesPerBatch) {
      const groups = drawBatch(GROUPS * updatesPerBatch);
      const [rollouts, advantages] = [groups.flat(), algorithm.advantages(groups, context)];
      for (let at = 0; at < rollouts.length; at += size) {
        const part = rollouts.slice(at, at + size);
        climb(objective(policy, part, advantages.slice(at, at + size), loss, temperature).gradient);
      }
    }
    yield policy;
  }
}

/** Draws groups of rollouts from the policy as it then is, going through the problems in shuffled epochs. */
export function sampler(
  problems: readonly ToyProblem[],
  policy: Policy,
  {method, rollouts, temperature, seed}: Training
): (groups: number) => Rollout[][] {
  const {dynamicSampling, taught}: Algorithm = ALGORITHMS[method];
  // The problems were made from this seed's own stream.
  const random = seededRandom(seed + 2 ** 32);
  const [base, teacher] = [pretrained(problems, "base"), pretrained(problems, "teacher")];
  let epoch: number[] = [];

  function drawGroup(): Rollout[] {
    if (!epoch.length) epoch = shuffled([...problems.keys()], random);
    const problem = epoch.pop()!;
    return Array.from({length: rollouts}, () => {
      const steps = (taught ? teacher : policy).sample(problem, temperature, random);
      const logs = (model: Policy): number[] => steps.map((step) => model.logChance(problem, step, temperature));
      return {problem, steps, reward: rewardOf(problems[problem], steps), logOld: logs(policy), logBase: logs(base)};
    });
  }

  return (size) => {
    const groups: Rollout[][] = [];
    for (let drawn = 0; groups.length < size && drawn < size * MOST_BATCHES; drawn++) {
      const group = drawGroup();
      if (!dynamicSampling || group.some(({reward}) => reward !== group[0].reward)) groups.push(group);
    }
    return groups;
  };
}

function pretrained(problems: readonly ToyProblem[], model: "base" | "teacher", sharing = false): Policy {
  const logits = problems.map((problem) => problem[model]);
  return new Policy(logits, sharing);
}

function rewardOf({right}: ToyProblem, steps: number[]): number {
  return Number(right.includes(steps.at(-1)!));
}
