import {smallestN, type Count} from "./count.js";
import type {Curve} from "./crossover.js";
import {meanPass} from "./pass.js";

const BOUND_K = 256;

/** ΔSE: the parent's pass@K minus the run's pass@1. K is 256, or the parent's n if smaller. Lower is better. */
export function samplingEfficiencyGap(parent: readonly Count[], run: readonly Count[]): {gap: number; k: number} {
  const k = Math.min(BOUND_K, smallestN(parent));
  return {gap: meanPass(parent, [k])[0] - meanPass(run, [1])[0], k};
}

/** ΔSE from curves alone, as in the paper's panels: the parent's is read at its last k up to 256. */
export function curveEfficiencyGap(parent: Curve, runPassAt1: number): {gap: number; k: number} {
  const at = parent.k.findLastIndex((k) => k <= BOUND_K);
  return {gap: parent.pass[at] - runPassAt1, k: parent.k[at]};
}
