// What `passk stats` gives for a pair beyond one benchmark's curves.
import type {RunInfo} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {whole} from "../text/words.js";
import {averageFinding, averagePair, pairingsOf, pairingWarnings, reachOf} from "./average.js";
import {pairFinding} from "./finding.js";
import {whatNext} from "./next.js";
import {intervalAt} from "./one-k.js";
import type {BenchmarkSummary} from "./schema.js";
import type {AverageStats, OnRequest, StudyStats} from "./stats-json.js";

/** For each run that shares two of these benchmarks or more with its parent. */
export function averageStats(runs: readonly RunInfo[], summaries: readonly BenchmarkSummary[]): AverageStats[] {
  return runs.flatMap(({name: run, parent}) => {
    const paired = parent === null ? null : averagePair(summaries, parent, run);
    if (parent === null || !paired) return [];
    const {benchmarks, k, difference, band, crossover} = paired;
    const pairings = pairingsOf(summaries, run, parent);
    const {sentence, notes} = averageFinding(pairFinding(paired, {parent, run}), pairings);
    return {
      ...{parent, run, benchmarks, k, difference, lower: band?.lower ?? null, upper: band?.upper ?? null},
      ...{q: band?.q ?? null, crossover, parentPass: paired.parent, runPass: paired.run},
      ...{verdict: sentence, notes, warnings: pairingWarnings(pairings)}
    };
  });
}

export interface Requests {
  /** Where to give the t interval. A pair with fewer samples goes without. */
  k?: number[];
  /** Whether to say what more problems or samples would buy. */
  next?: boolean;
}

/** The same, with what was asked for on each comparison and average. */
export function withRequests(
  stats: StudyStats,
  summaries: readonly BenchmarkSummary[],
  {k: ks, next}: Requests
): StudyStats {
  if (!ks && !next) return stats;
  const unusable = ks?.find((k) => !Number.isInteger(k) || k < 1);
  if (unusable !== undefined) throw new Refusal(`k cannot be ${unusable}.`, "Give whole numbers from 1.");
  const reach = Math.max(0, ...[...stats.comparisons, ...stats.averages].map(({k}) => k[k.length - 1]));
  const beyond = ks?.find((k) => k > reach);
  if (beyond !== undefined) {
    const fix = reach ? `Choose a k up to ${whole(reach)}.` : "Select a run together with its parent.";
    throw new Refusal(`No comparison reaches k = ${whole(beyond)}.`, fix);
  }
  const answers = ({run, parent}: {run: string; parent: string}, benchmarks: string[]): OnRequest => {
    const pairings = pairingsOf(
      summaries.filter(({name}) => benchmarks.includes(name)),
      run,
      parent
    );
    const reached = ks?.filter((k) => pairings.every((pairing) => k <= reachOf(pairing)));
    return {
      ...(reached && {intervals: reached.flatMap((k) => intervalAt(pairings, k) ?? [])}),
      ...(next && {next: whatNext(pairings)})
    };
  };
  return {
    ...stats,
    comparisons: stats.comparisons.map((each) => ({...each, ...answers(each, [each.benchmark])})),
    averages: stats.averages.map((each) => ({...each, ...answers(each, each.benchmarks)}))
  };
}
