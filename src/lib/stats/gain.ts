// How much a run gains in accuracy, by how often its parent is right. A problem on which the parent was unlucky would
// seem both hard and much improved, so one half of its samples sorts the problems and the other half is compared.
import {differenceBand, groupsOf, type BandOptions} from "./band.js";
import {sum, type Count} from "./count.js";
import {hypergeometric} from "./hypergeometric.js";

export const GAIN_BINS = ["never", "≤ 25%", "≤ 50%", "≤ 75%", "< 100%", "always"];

export function gainBin({n, c}: Count): number {
  return c === n ? GAIN_BINS.length - 1 : Math.ceil((4 * c) / n);
}

export interface Gain {
  bin: number;
  /** How many problems fall in it, on average over every way to halve the parent's samples. */
  problems: number;
  /** The accuracy of the parent's other half, and of the run. */
  parent: number;
  run: number;
  gain: number;
  /** A 95% interval for this bin alone. Null with one problem or one group. */
  lower: number | null;
  upper: number | null;
}

/** The bins that hold at least one problem. The parent needs two samples of each. */
export function gainByAccuracy(parent: readonly Count[], run: readonly Count[], {clusters}: BandOptions = {}): Gain[] {
  const size = parent.length;
  const bins = GAIN_BINS.map(() => ({weights: new Float64Array(size), others: new Float64Array(size)}));
  parent.forEach(({n, c}, i) => {
    const half = n >> 1;
    hypergeometric(n, c, half).forEach((chance, x) => {
      const {weights, others} = bins[gainBin({n: half, c: x})];
      weights[i] += chance;
      others[i] += (chance * (c - x)) / (n - half);
    });
  });
  const groupSize = size / groupsOf(size, clusters).length;
  return bins.flatMap(({weights, others}, bin) => {
    const problems = sum(weights);
    if (problems < 1 - 1e-9) return [];
    const runs = run.map(({n, c}, i) => (weights[i] * c) / n);
    const gain = (sum(runs) - sum(others)) / problems;
    // A weighted mean is the plain mean of these, which have its residuals.
    const scale = size / problems;
    const values = runs.map((value, i) => [gain + scale * (value - others[i] - gain * weights[i])]);
    const band = differenceBand(
      values.map(() => [0]),
      values,
      [1],
      {clusters, leastUnseen: scale * groupSize}
    );
    const [lower, upper] = [band?.lower[0] ?? null, band?.upper[0] ?? null];
    return {bin, problems, parent: sum(others) / problems, run: sum(runs) / problems, gain, lower, upper};
  });
}
