import type {Random} from "../../../../lib/random.js";
import {sum} from "../../../../lib/stats/count.js";
import {FORKS, TREE} from "./tree.js";
import {weightedIndex} from "./world.js";

/**
 * A softmax at each fork. The logit of a step is what pretraining left, plus a weight that all problems share, plus
 * the problem's own weight. All weights start at 0, which is the pretrained model.
 */
export class Policy {
  /** One row of steps for each problem, then the shared row. */
  readonly weights: Float64Array;
  private readonly sharedRow: number;
  /** How much the shared and the own weight count. Without sharing, a problem's own weights do all the work. */
  private readonly mix: {shared: number; own: number};

  constructor(
    private readonly pretrained: readonly (readonly number[])[],
    sharing: boolean
  ) {
    this.sharedRow = pretrained.length * TREE.length;
    this.weights = new Float64Array(this.sharedRow + TREE.length);
    this.mix = sharing ? {shared: 0.8, own: 0.2} : {shared: 0, own: 1};
  }

  /** The chance of each child of a fork. */
  choices(problem: number, fork: number, temperature: number): number[] {
    const {weights, mix, sharedRow} = this;
    const logits = TREE[fork].children.map(
      (step) =>
        this.pretrained[problem][step] +
        mix.shared * weights[sharedRow + step] +
        mix.own * weights[problem * TREE.length + step]
    );
    const top = Math.max(...logits);
    const odds = logits.map((logit) => Math.exp((logit - top) / temperature));
    const total = sum(odds);
    return odds.map((value) => value / total);
  }

  /** ln π(step | the steps before it). */
  logChance(problem: number, step: number, temperature: number): number {
    const fork = TREE[step].parent;
    return Math.log(this.choices(problem, fork, temperature)[step - TREE[fork].children[0]]);
  }

  /** Adds scale × ∇ ln π(step) to a gradient. For a softmax, ∂ ln π(a) / ∂ logit(b) = ([a = b] − π(b)) / T. */
  addLogGradient(gradient: Float64Array, problem: number, step: number, temperature: number, scale: number): void {
    const fork = TREE[step].parent;
    this.choices(problem, fork, temperature).forEach((chance, i) => {
      const other = TREE[fork].children[i];
      const slope = (scale * (Number(other === step) - chance)) / temperature;
      gradient[this.sharedRow + other] += this.mix.shared * slope;
      gradient[problem * TREE.length + other] += this.mix.own * slope;
    });
  }

  sample(problem: number, temperature: number, random: Random): number[] {
    return this.walk(problem, temperature, (chances) => weightedIndex(chances, random));
  }

  /** The likeliest step at every fork. */
  greedy(problem: number): number[] {
    return this.walk(problem, 1, (chances) => chances.indexOf(Math.max(...chances)));
  }

  /** The exact chance that a response passes through each node. */
  flow(problem: number, temperature: number): number[] {
    const flow = TREE.map(() => 1);
    for (const fork of FORKS) {
      const chances = this.choices(problem, fork, temperature);
      TREE[fork].children.forEach((step, i) => (flow[step] = flow[fork] * chances[i]));
    }
    return flow;
  }

  private walk(problem: number, temperature: number, choose: (chances: number[]) => number): number[] {
    const steps: number[] = [];
    for (let node = 0; TREE[node].children.length; steps.push(node)) {
      node = TREE[node].children[choose(this.choices(problem, node, temperature))];
    }
    return steps;
  }
}
