import {expect, test} from "vitest";
import {seededRandom} from "../../../src/lib/random.js";
import {accuracyGap, meanShare} from "../../../src/lib/stats/behaviour.js";
import {splitGain} from "../../../src/lib/stats/gain-split.js";

const split = (hasC, hasN, lacksC, lacksN) => ({has: {n: hasN, c: hasC}, lacks: {n: lacksN, c: lacksC}});

test("each problem weighs the same in a share", () => {
  expect(meanShare([split(0, 1, 0, 1), split(0, 0, 0, 98)]).value).toBe(0.25);
  expect(meanShare([split(0, 1, 0, 3)])).toEqual({value: 0.25, lower: null, upper: null});
});

test("a behaviour that comes with hard problems, and helps in each, is found to help", () => {
  // Pooled, it is right in 28 of 100 samples, against 73 of 100 without.
  const {has, lacks, value} = accuracyGap([split(18, 90, 1, 10), split(10, 10, 72, 90)]);
  expect([has, lacks, value].map((share) => +share.toFixed(9))).toEqual([0.6, 0.45, 0.15]);
});

test("the gain splits into Δa × mean b and Δb × mean a", () => {
  const parent = [
    {n: 10, c: 2, blank: 6},
    {n: 20, c: 4, blank: 8}
  ];
  const run = [
    {n: 10, c: 7, blank: 0},
    {n: 10, c: 5, blank: 0}
  ];
  // a goes from 0.5 to 1, and b from 0.4 to 0.6.
  const {answering, right, gain} = splitGain(parent, run);
  expect([answering, right, gain].map(({value}) => +value.toFixed(9))).toEqual([0.25, 0.15, 0.4]);
  expect(splitGain([{n: 4, c: 0, blank: 4}], [{n: 4, c: 1, blank: 0}])).toBeNull();
});

test("the intervals of both parts hold the truth at least 93% of the time", () => {
  const random = seededRandom(1);
  const draw = (a, b) => {
    const luck = Array.from({length: 8}, random);
    return {n: 8, c: luck.filter((x) => x < a * b).length, blank: luck.filter((x) => x >= a).length};
  };
  // Skill is uniform. The parent has a = 0.5 and b = 0.5, and the run a = 0.9 and b = 0.6.
  const truth = {answering: 0.4 * 0.55, right: 0.1 * 0.7};
  const held = {answering: 0, right: 0};
  for (let trial = 0; trial < 200; trial++) {
    const skills = Array.from({length: 300}, random);
    const parts = splitGain(
      skills.map((s) => draw(0.5, s)),
      skills.map((s) => draw(0.9, 0.2 + 0.8 * s))
    );
    for (const [name, value] of Object.entries(truth))
      held[name] += +(parts[name].lower < value && value < parts[name].upper);
  }
  expect(Math.min(held.answering, held.right)).toBeGreaterThanOrEqual(186);
});
