import type {EntropyPoint} from "./schema.js";

/**
 * −Σ q ln q, in nats, where q ∝ exp(logprob / temperature) over the tokens given. Those are only the likeliest few, so
 * it falls short of the whole distribution's entropy, and more so the higher the temperature.
 */
export function tokenEntropy(logprobs: number[], temperature: number): number {
  if (temperature === 0) return 0;
  const most = Math.max(...logprobs);
  const scaled = logprobs.map((logprob) => (logprob - most) / temperature);
  const total = scaled.reduce((sum, x) => sum + Math.exp(x), 0);
  return Math.log(total) - scaled.reduce((sum, x) => sum + x * Math.exp(x), 0) / total;
}

/** The mean over the problems named, or over all. */
export function meanEntropy({problems, entropy}: EntropyPoint, only: string[] = problems): number {
  const of = new Map(problems.map((problem, i) => [problem, entropy[i]]));
  return only.reduce((sum, problem) => sum + of.get(problem)!, 0) / only.length;
}

export interface Match {
  /** The measured temperature at which the run's entropy is closest to its parent's. */
  temperature: number;
  /** Where a straight line between two temperatures meets the parent's entropy; null if the sweep falls short of it. */
  crossing: number | null;
}

/** Compares them on `problems`, which every point must have. `sweep` is in order of temperature; with one, null. */
export function matchTemperature(sweep: EntropyPoint[], parent: EntropyPoint, problems: string[]): Match | null {
  if (sweep.length < 2) return null;
  const gaps = sweep.map((point) => meanEntropy(point, problems) - meanEntropy(parent, problems));
  const sizes = gaps.map(Math.abs);
  const {temperature} = sweep[sizes.indexOf(Math.min(...sizes))];
  const i = gaps.findIndex((gap, j) => gap * gaps[j + 1] <= 0);
  if (i < 0) return {temperature, crossing: null};
  const [low, high] = [sweep[i].temperature, sweep[i + 1].temperature];
  return {temperature, crossing: low + (high - low) * (sizes[i] && sizes[i] / (sizes[i] + sizes[i + 1]))};
}
