// Several runs on the problems that all of them have. Over several benchmarks a figure is their plain mean.
import {Refusal} from "../../refusal.js";
import {meanCurve, smallestN, sum, type Count} from "../../stats/count.js";
import {samplingEfficiencyGap} from "../../stats/efficiency-gap.js";
import {reportedKs} from "../../stats/grid.js";
import {meanPass} from "../../stats/pass.js";
import {compareSeeds, spreadOf, type SeedComparison, type Spread} from "../../stats/seeds.js";
import {listed} from "../../text/words.js";
import {clustersOf, countsOf, sharedRows} from "../rows.js";
import type {BenchmarkSummary, RunSummary} from "../schema.js";

/** A benchmark, cut to the problems that some runs share. Its summary holds only those runs. */
export interface Shared {
  summary: BenchmarkSummary;
  rows: number[];
}

export function hasRun({runs}: BenchmarkSummary, name: string): boolean {
  return runs.some(({run, n}) => run === name && n.some(Boolean));
}

/** Null if the benchmark lacks one of the runs, or they have no problem in common. */
export function sharedBy(summary: BenchmarkSummary, names: readonly string[]): Shared | null {
  if (!names.every((name) => hasRun(summary, name))) return null;
  const runs = summary.runs.filter(({run}) => names.includes(run));
  const rows = sharedRows(runs);
  return rows.length > 0 ? {summary: {...summary, runs}, rows} : null;
}

/** `sharedBy`, for runs that the benchmark has. */
export function mustShare(summary: BenchmarkSummary, names: readonly string[]): Shared {
  const part = sharedBy(summary, names);
  if (part) return part;
  throw new Refusal(
    `No problem of ${summary.name} has samples of all of ${listed(names)}.`,
    "Add the samples that are missing."
  );
}

export function runIn({summary}: Shared, name: string): RunSummary {
  const found = summary.runs.find(({run}) => run === name);
  if (!found) throw new Error(`${name} is not among the runs on ${summary.name}.`);
  return found;
}

export function countsIn(part: Shared, run: string): Count[] {
  return countsOf(runIn(part, run), part.rows);
}

/** The largest k that all these runs can be asked for. */
export function reachOf(parts: readonly Shared[], ...runs: string[]): number {
  return Math.min(...parts.flatMap((part) => runs.map((run) => smallestN(countsIn(part, run)))));
}

export function passIn(parts: readonly Shared[], run: string, ks: readonly number[]): number[] {
  return meanCurve(parts.map((part) => meanPass(countsIn(part, run), ks)));
}

/** ΔSE, with the K of each benchmark. */
export function gapIn(parts: readonly Shared[], start: string, run: string): {gap: number; ks: number[]} {
  const gaps = parts.map((part) => samplingEfficiencyGap(countsIn(part, start), countsIn(part, run)));
  return {gap: sum(gaps.map(({gap}) => gap)) / gaps.length, ks: [...new Set(gaps.map(({k}) => k))]};
}

/** A checkpoint's seeds against the start. */
export function compareIn(parts: readonly Shared[], start: string, seeds: readonly string[]): SeedComparison {
  return compareSeeds(
    parts.map((part) => ({
      parent: countsIn(part, start),
      seeds: seeds.map((run) => countsIn(part, run)),
      clusters: clustersOf(part.summary, part.rows)
    }))
  );
}

/** The mean and the spread of the seeds' pass@k, as far as all of them go. */
export function seedCurves(parts: readonly Shared[], seeds: readonly string[]): {k: number[]; spreads: Spread[]} {
  const k = reportedKs(reachOf(parts, ...seeds));
  const curves = seeds.map((run) => passIn(parts, run, k));
  return {k, spreads: k.map((_, at) => spreadOf(curves.map((curve) => curve[at])))};
}
