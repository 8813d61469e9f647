import {expect, test} from "vitest";
import {chanceNeeded, expectedSamples} from "../../../loaders/sampling/need.js";
import {Stopper} from "../../../loaders/sampling/stopper.js";
import {seededRandom} from "../../../src/lib/random.js";
import {sum} from "../../../src/lib/stats/count.js";
import {settledAt} from "../../../src/lib/stats/stopping.js";
import {range} from "./serve.js";

const RULE = {correct: 8, atLeast: 16, n: 256};

test("the chance that a sample is needed is that of Pólya's urn", () => {
  const rule = {correct: 2, atLeast: 2, n: 4};
  // After one right of two, the next is wrong with chance 1.5 / 3, and the one after with 2.5 / 4.
  expect([0, 1, 2].map((pending) => chanceNeeded({n: 2, c: 1}, pending, rule))).toEqual([1, 0.5, 0.3125]);
  expect(expectedSamples({n: 2, c: 1}, {n: 2, c: 1}, rule)).toBe(1.5);
});

test("a server stays full as the open problems thin out, and little of its work is wasted", () => {
  const [random, slots] = [seededRandom(1), 64];
  const truth = range(100).map((i) => range(RULE.n).map(() => random() < (i / 100) ** 2));
  const stopper = new Stopper(RULE, Object.keys(truth), () => false);
  const flying: {problem: string; sample: number; ends: number}[] = [];
  let [now, asked, busy] = [0, 0, 0];
  for (;;) {
    for (let ask; flying.length < slots && (ask = stopper.take(1)); asked++) {
      const [{problem}, [sample]] = [ask, ask.samples];
      const takes = (0.5 + random()) * (truth[problem][sample] ? 1 : 3);
      flying.push({problem, sample, ends: now + takes});
      busy += takes;
    }
    const next = flying.sort((a, b) => b.ends - a.ends).pop();
    if (!next) break;
    now = next.ends;
    stopper.record(next.problem, next.sample, truth[next.problem][next.sample]);
  }
  const needed = sum(truth.map((outcomes) => settledAt(outcomes, RULE) ?? RULE.n));
  expect([stopper.open, stopper.saved]).toEqual([0, 100 * RULE.n - asked]);
  expect(asked / needed).toBeGreaterThanOrEqual(1);
  expect(asked / needed).toBeLessThan(1.02);
  expect(busy / (slots * now)).toBeGreaterThan(0.97);
});
