import {describe, expect, it} from "vitest";
import {METHODS} from "../../../../src/components/pages/lab/model/algorithms.js";
import {
  compareFrames,
  measure,
  outcomeOf,
  runExperiment,
  STANDARD
} from "../../../../src/components/pages/lab/model/experiment.js";
import {fateOf, REACH, watchList} from "../../../../src/components/pages/lab/model/fates.js";
import {Policy} from "../../../../src/components/pages/lab/model/policy.js";
import {sampler, STEPS} from "../../../../src/components/pages/lab/model/train.js";
import {LEAVES, pathTo, TREE} from "../../../../src/components/pages/lab/model/tree.js";
import {makeProblems} from "../../../../src/components/pages/lab/model/world.js";
import {seededRandom} from "../../../../src/lib/random.js";

const problems = makeProblems(1);
const basePolicy = (sharing = true) =>
  new Policy(
    problems.map(({base}) => base),
    sharing
  );
const outcome = (changes) => outcomeOf(runExperiment({...STANDARD, ...changes}, STEPS));

describe("the policy", () => {
  it("samples each path as often as its exact flow says", () => {
    const [policy, random, tries] = [basePolicy(), seededRandom(2), 20_000];
    const seen = TREE.map(() => 0);
    for (let i = 0; i < tries; i++) seen[policy.sample(0, 1.5, random).at(-1)] += 1 / tries;
    const flow = policy.flow(0, 1.5);
    for (const leaf of LEAVES) expect(Math.abs(seen[leaf] - flow[leaf])).toBeLessThan(0.01);
  });

  it("is greedy where it is cold", () => {
    const policy = basePolicy();
    expect(policy.flow(0, 1e-4)[policy.greedy(0).at(-1)]).toBeCloseTo(1);
  });

  it.each([true, false])("passes a lesson on to another problem only through shared weights (%s)", (sharing) => {
    const policy = basePolicy(sharing);
    const before = [0, 1].map((problem) => policy.flow(problem, 1)[1]);
    policy.addLogGradient(policy.weights, 0, 1, 1, 0.5);
    expect(before.map((flow, problem) => policy.flow(problem, 1)[1] > flow)).toEqual([true, sharing]);
  });
});

it("measures a uniform policy as on paper", () => {
  // 3 endings have a chance of 1/9, 12 of 1/27 and 18 of 1/81.
  const ends = [2, 4].map((depth) => LEAVES.find((leaf) => pathTo(leaf).length === depth));
  const uniform = new Policy(
    [0, 1].map(() => TREE.map(() => 0)),
    true
  );
  const frame = measure(
    uniform,
    ends.map((leaf) => ({right: [leaf]})),
    1,
    {pass256: 0.9}
  );
  expect(frame.pass1).toBeCloseTo(5 / 81, 12);
  expect(frame.pass256).toBeCloseTo(1 - ((8 / 9) ** 256 + (80 / 81) ** 256) / 2, 12);
  expect(frame.entropy).toBeCloseTo(((3 / 9) * 2 + (12 / 27) * 3 + (18 / 81) * 4) * Math.log(3), 12);
  expect(frame.gap).toBeCloseTo(0.9 - 5 / 81, 12);
});

describe("DAPO's dynamic sampling", () => {
  const mixed = (group) => new Set(group.map(({reward}) => reward)).size > 1;
  const batch = (method, set = problems) => sampler(set, basePolicy(), {...STANDARD, method})(30);

  it("fills the batch with groups that are neither all right nor all wrong", () => {
    expect(batch("dapo").filter(mixed)).toHaveLength(30);
    expect(batch("grpo").filter(mixed).length).toBeLessThan(30);
  });

  it("gives up where there are none", () => {
    expect(
      batch(
        "dapo",
        problems.map((problem) => ({...problem, right: []}))
      )
    ).toEqual([]);
  });
});

describe("training", () => {
  const standard = outcome();

  it("repeats from a seed", () => {
    expect(outcome().end.rates).toEqual(standard.end.rates);
    expect(outcome({seed: 2}).end.rates).not.toEqual(standard.end.rates);
  });

  it.each(METHODS)("by %s at least doubles pass@1", (method) => {
    const {base, end} = outcome({method});
    expect(end.pass1).toBeGreaterThan(2 * base.pass1);
  });

  it.each(["grpo", "ppo", "reinforce", "rloo", "remax"])("by %s keeps its variety under a KL penalty", (method) => {
    expect(outcome({method, kl: 0.3}).end.entropy).toBeGreaterThan(standard.end.entropy + 0.5);
  });

  it("makes a crossover through sharing, and none without it or from a teacher", () => {
    const overtaker = ({base, end}) => compareFrames(base, end).crossover.overtaker;
    expect([standard, outcome({sharing: false}), outcome({method: "distil"})].map(overtaker)).toEqual([
      "parent",
      null,
      null
    ]);
  });

  it("gives one sharpened and one lost problem to watch", () => {
    const {base, end} = standard;
    expect(watchList(standard).map((i) => fateOf(base.rates[i], end.rates[i]))).toEqual(["sharpened", "lost"]);
  });
});

it("calls a problem lost or found where 256 tries have an even chance", () => {
  expect(1 - (1 - REACH) ** 256).toBeCloseTo(0.5, 12);
  expect([
    fateOf(0.003, 0.002),
    fateOf(0.002, 0.003),
    fateOf(0.001, 0.002),
    fateOf(0.5, 0.1),
    fateOf(0.5, 0.5)
  ]).toEqual(["lost", "found", "out of reach", "weakened", "unchanged"]);
});
