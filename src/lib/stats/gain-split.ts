// pass@1 = a·b, where a is the share of samples that give an answer, and b the share of those that are right.
import type {BandOptions} from "./band.js";
import {meanChange, type Estimate} from "./behaviour.js";
import {mean, type Count} from "./count.js";

/** `blank` counts the wrong samples that give no answer. */
export type Answering = Count & {blank: number};

export interface GainSplit {
  parent: {a: number; b: number};
  run: {a: number; b: number};
  /** Δa × mean b, and Δb × mean a. They add up to the gain. */
  answering: Estimate;
  right: Estimate;
  gain: Estimate;
}

/** For two runs on the same problems. Null if one of them never answers, so that its b is unknown. */
export function splitGain(
  parent: readonly Answering[],
  run: readonly Answering[],
  options?: BandOptions
): GainSplit | null {
  const [before, after] = [factors(parent), factors(run)];
  if (before.a === 0 || after.a === 0) return null;
  const [change, meanB] = [after.a - before.a, (before.b + after.b) / 2];
  // The delta method: each problem's value is the part itself, plus that problem's pull on it.
  const answering = parent.map(
    (_, i) => (after.answers[i] - before.answers[i]) * meanB + (change * (before.pulls[i] + after.pulls[i])) / 2
  );
  const gains = parent.map((_, i) => after.passes[i] - before.passes[i]);
  const right = gains.map((gain, i) => gain - answering[i]);
  const none = gains.map(() => 0);
  return {
    parent: {a: before.a, b: before.b},
    run: {a: after.a, b: after.b},
    answering: meanChange(none, answering, options),
    right: meanChange(none, right, options),
    gain: meanChange(none, gains, options)
  };
}

function factors(counts: readonly Answering[]) {
  const [answers, passes] = [counts.map(({n, blank}) => (n - blank) / n), counts.map(({n, c}) => c / n)];
  const a = mean(answers);
  const b = mean(passes) / a;
  return {a, b, answers, passes, pulls: passes.map((pass, i) => (pass - b * answers[i]) / a)};
}
