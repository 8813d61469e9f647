// What the page shows of a training. Nothing here is sampled: the tree is small enough to add up every path.
import {sum} from "../../../../lib/stats/count.js";
import {compareCurves} from "../../../../lib/stats/crossover.js";
import {curveEfficiencyGap} from "../../../../lib/stats/efficiency-gap.js";
import {answerEntropy} from "../../../../lib/stats/entropy.js";
import {reportedKs} from "../../../../lib/stats/grid.js";
import {meanPassAtRates} from "../../../../lib/stats/pass.js";
import type {Policy} from "./policy.js";
import {train, type Training} from "./train.js";
import {LEAVES} from "./tree.js";
import {makeProblems, type ToyProblem} from "./world.js";

export interface Settings extends Training {
  /** The temperature at which both models are measured. */
  testTemperature: number;
}

export const STANDARD: Settings = {
  method: "grpo",
  rollouts: 8,
  kl: 0,
  temperature: 1,
  testTemperature: 1,
  sharing: true,
  seed: 1
};

export const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];
export const LARGEST_K = 256;
export const KS = reportedKs(LARGEST_K);

/** The policy at one step. Lists are by problem. */
export interface Frame {
  flows: Float32Array[];
  /** The chance that one response is right. */
  rates: number[];
  pass1: number;
  pass256: number;
  /** Of a problem's whole responses, in nats, averaged over problems. */
  entropy: number;
  /** ΔSE. */
  gap: number;
}

export interface Experiment {
  settings: Settings;
  right: number[][];
  /** The base model first. */
  frames: Frame[];
}

/** Trains, and measures every `every` steps. */
export function runExperiment(settings: Settings, every = 1): Experiment {
  const problems = makeProblems(settings.seed);
  const frames: Frame[] = [];
  let step = 0;
  for (const policy of train(problems, settings)) {
    if (step++ % every === 0) frames.push(measure(policy, problems, settings.testTemperature, frames[0]));
  }
  return {settings, right: problems.map(({right}) => right), frames};
}

export function measure(policy: Policy, problems: readonly ToyProblem[], temperature: number, base?: Frame): Frame {
  const flows = problems.map((_, i) => policy.flow(i, temperature));
  const rates = problems.map(({right}, i) => Math.min(1, sum(right.map((leaf) => flows[i][leaf]))));
  const [pass1, pass256] = meanPassAtRates(rates, [1, LARGEST_K]);
  const entropies = flows.map((flow) => answerEntropy({c: 0, wrong: LEAVES.map((leaf) => flow[leaf])}));
  return {
    flows: flows.map((flow) => Float32Array.from(flow)),
    rates,
    pass1,
    pass256,
    entropy: sum(entropies) / problems.length,
    gap: curveEfficiencyGap({k: [LARGEST_K], pass: [base?.pass256 ?? pass256]}, pass1).gap
  };
}

export function compareFrames(base: Frame, now: Frame): ReturnType<typeof compareCurves> {
  return compareCurves({k: KS, pass: meanPassAtRates(base.rates, KS)}, {k: KS, pass: meanPassAtRates(now.rates, KS)});
}

/** A training's two ends, for a table. */
export interface Outcome {
  settings: Settings;
  base: Frame;
  end: Frame;
}

export function outcomeOf({settings, frames}: Experiment): Outcome {
  return {settings, base: frames[0], end: frames.at(-1)!};
}

/** Equal for equal settings. */
export function keyOf(settings: Settings): string {
  return JSON.stringify(settings, Object.keys(STANDARD));
}
