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
  /** Whether the sweep reaches the parent's entropy from both sides. If not, the real match lies beyond it. */
  bracketed: boolean;
}

/** Compares them on `problems`, which every point must have. Null if the run was measured at one temperature. */
export function matchTemperature(sweep: EntropyPoint[], parent: EntropyPoint, problems: string[]): Match | null {
  if (sweep.length < 2) return null;
  const gaps = sweep.map((point) => meanEntropy(point, problems) - meanEntropy(parent, problems));
  const sizes = gaps.map(Math.abs);
  const {temperature} = sweep[sizes.indexOf(Math.min(...sizes))];
  return {temperature, bracketed: Math.min(...gaps) <= 0 && Math.max(...gaps) >= 0};
}
