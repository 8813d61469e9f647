import type {Band} from "./band.js";
import {interpolate} from "./grid.js";

export type Side = "parent" | "run";

export interface Crossover {
  /** The first k at which the model that did not lead first is ahead. */
  observed: number | null;
  overtaker: Side | null;
  /** From one past the first leader's unbroken supported lead, to the other model's first supported lead. */
  interval: [number, number | null];
  /** Whether a supported lead is followed by a supported lead of the other model. */
  established: boolean;
}

/** A stretch of k, both ends included, in which the band supports one model's lead, or none (null). */
export interface Region {
  from: number;
  to: number;
  ahead: Side | null;
}

export type Limits = Pick<Band, "lower" | "upper">;

/** Who is ahead by more than rounding, given the run's value minus its parent's. */
export function leader(difference: number): Side | null {
  return difference > 1e-9 ? "run" : difference < -1e-9 ? "parent" : null;
}

/** Whoever is ahead at the smallest k where either is. */
export function firstLeader(difference: readonly number[]): Side | null {
  return leader(difference.find(leader) ?? 0);
}

/** Without a band no lead is supported. */
export function findCrossover(
  ks: readonly number[],
  difference: readonly number[],
  band: Limits | null = null
): Crossover {
  const first = firstLeader(difference);
  const other = first === "run" ? "parent" : "run";
  const observed = ks[difference.findIndex((value) => leader(value) === other)] ?? null;
  const stretches = regions(ks, band);
  const supported = stretches.filter(({ahead}) => ahead);
  return {
    observed,
    overtaker: observed === null ? null : other,
    interval: [
      first && stretches[0].ahead === first ? stretches[0].to + 1 : 1,
      supported.find(({ahead}) => ahead === other)?.from ?? null
    ],
    established: supported.some(({ahead}) => ahead !== supported[0].ahead)
  };
}

/** A lead is supported where the band excludes 0. */
export function regions(ks: readonly number[], band: Limits | null): Region[] {
  const stretches: Region[] = [];
  ks.forEach((k, i) => {
    const ahead = band && (band.lower[i] > 0 ? "run" : band.upper[i] < 0 ? "parent" : null);
    const last = stretches.at(-1);
    if (last?.ahead === ahead) last.to = k;
    else stretches.push({from: k, to: k, ahead});
  });
  return stretches;
}

export interface Curve {
  k: readonly number[];
  pass: readonly number[];
}

/**
 * Two plain curves, such as the paper's, compared at each k that either has within the range of both. Between its own
 * points a curve is read as it is drawn: straight, on a log axis.
 */
export function compareCurves(parent: Curve, run: Curve): {k: number[]; difference: number[]; crossover: Crossover} {
  const [from, to] = [Math.max(parent.k[0], run.k[0]), Math.min(parent.k.at(-1)!, run.k.at(-1)!)];
  const k = [...new Set([...parent.k, ...run.k])].filter((at) => at >= from && at <= to).sort((a, b) => a - b);
  const [before, after] = [parent, run].map((curve) =>
    interpolate(curve.k.map(Math.log2), curve.pass, k.map(Math.log2))
  );
  const difference = after.map((value, i) => value - before[i]);
  return {k, difference, crossover: findCrossover(k, difference)};
}
