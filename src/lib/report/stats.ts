import type {RunInfo} from "../model/study.js";
import type {BenchmarkSummary, RunSummary} from "./schema.js";
import {curveBand} from "../stats/band.js";
import {eachCurve, meanCurve, smallestN, sum} from "../stats/count.js";
import {coverAt} from "../stats/cover.js";
import {compareRuns, groupingOf} from "./clusters.js";
import {fallbackChanges} from "./disagreements.js";
import {samplingEfficiencyGap} from "../stats/efficiency-gap.js";
import {meanTokens} from "../stats/equal-cost.js";
import {reportedKs} from "../stats/grid.js";
import {accuracyHistogram} from "../stats/histogram.js";
import {meanPassAll} from "../stats/pass-all.js";
import {meanPass, passCurve} from "../stats/pass.js";
import {
  allSamples,
  clustersOf,
  comparedPairs,
  countsOf,
  firstSamples,
  limitingRows,
  majOf,
  sharedRows,
  totalOf,
  unpairedProblems
} from "./rows.js";
import {seedStats} from "./training/seeds.js";
import {expectedSolved, halvesSolved, solvedSets} from "../stats/solved.js";
import {pairFinding} from "./finding.js";
import {averageStats} from "./pair-stats.js";
import {overrulingsNotCounted, verdictsOf} from "./verdicts.js";
import {comparisonWarnings, runWarnings} from "./warnings.js";
import type {ComparisonStats, FallbackStats, RunStats, StudyStats} from "./stats-json.js";

const TAUS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];

export function studyStats(
  runs: readonly RunInfo[],
  summaries: readonly BenchmarkSummary[],
  averaged: readonly BenchmarkSummary[] = summaries
): StudyStats {
  return {
    runs: summaries.flatMap((summary) =>
      summary.runs.filter(({n}) => n.some(Boolean)).map((run) => runStats(summary, run))
    ),
    averages: averageStats(runs, averaged),
    comparisons: summaries.flatMap((summary) =>
      comparedPairs(runs, summary).map(({parent, run}) => comparisonStats(summary, parent, run))
    ),
    seeds: summaries.flatMap((summary) => seedStats(runs, summary))
  };
}

function runStats(summary: BenchmarkSummary, run: RunSummary): RunStats {
  const rows = sharedRows([run]);
  const counts = countsOf(run, rows);
  const k = reportedKs(smallestN(counts));
  const curves = eachCurve(passCurve, counts, k);
  const pass = meanCurve(curves);
  const band = curveBand(curves, k, {clusters: clustersOf(summary, rows)});
  const {blank, entropy, stopAfter} = run;
  const first = countsOf(firstSamples(run), rows);
  const firstKs = upTo(k, smallestN(first));
  const firstPass = stopAfter ? meanPass(first, firstKs) : pass;
  return {
    run: run.run,
    benchmark: summary.name,
    problems: rows.length,
    samples: sum(allSamples(run).n),
    stopAfter: stopAfter ?? null,
    k,
    pass,
    // A stored vote may be rounded.
    maj: majOf(run, k)?.map((vote, i) => (i === 0 ? firstPass[0] : Math.min(vote, firstPass[i]))) ?? null,
    verdicts: verdictsOf(summary, run),
    overrulingsNotCounted: overrulingsNotCounted(summary, [run], rows),
    warnings: runWarnings(summary, run),
    lower: band?.lower ?? null,
    upper: band?.upper ?? null,
    cluster: groupingOf(summary, rows),
    passAll: meanPassAll(first, firstKs),
    cover: {tau: TAUS, share: TAUS.map((tau) => coverAt(counts, tau))},
    histogram: accuracyHistogram(counts),
    limitedBy: limitingRows([run], rows).map((row) => summary.problems[row]),
    meanTokens: meanTokens(run, rows),
    answerEntropy: entropy && totalOf(entropy, rows)! / rows.length,
    truncated: totalOf(run.truncated, rows),
    noAnswer: totalOf(blank, rows),
    undecided: totalOf(run.undecided, rows),
    disagreements: totalOf(run.disagreements, rows),
    unreadableGolds: summary.unreadableGolds,
    fallback: fallbackStats(summary, run, rows, k),
    // It needs the labels: see `withCot`.
    cot: null
  };
}

/** Null unless passk has graded every sample both ways. */
function fallbackStats(
  {grading}: BenchmarkSummary,
  run: RunSummary,
  rows: readonly number[],
  k: readonly number[]
): FallbackStats | null {
  const {passk, fallback} = run.counts;
  if (!passk || !fallback) return null;
  const counts = countsOf({...run, ...fallback}, rows);
  return {
    enabled: grading.lastNumber ?? false,
    noAnswer: totalOf(passk.blank, rows),
    samples: totalOf(fallbackChanges(run), rows)!,
    problems: rows.filter((row) => fallback.c[row] > 0 !== passk.c[row] > 0).length,
    pass: meanPass(counts, upTo(k, smallestN(counts)))
  };
}

function upTo(ks: readonly number[], most: number): number[] {
  return ks.filter((k) => k <= most);
}

function comparisonStats(summary: BenchmarkSummary, parent: RunSummary, run: RunSummary): ComparisonStats {
  const rows = sharedRows([parent, run]);
  const [before, after] = [countsOf(parent, rows), countsOf(run, rows)];
  const comparison = compareRuns(summary, parent, run);
  const {k, difference, band, crossover} = comparison;
  const efficiency = samplingEfficiencyGap(before, after);
  const {sentence, notes} = pairFinding(comparison, {parent: parent.run, run: run.run});
  return {
    benchmark: summary.name,
    parent: parent.run,
    run: run.run,
    problems: rows.length,
    k,
    difference,
    lower: band?.lower ?? null,
    upper: band?.upper ?? null,
    crossover,
    solved: solvedSets(before, after),
    samplingEfficiencyGap: efficiency.gap,
    unpaired: unpairedProblems(summary, parent, run),
    warnings: comparisonWarnings(summary, parent, run),
    q: band?.q ?? null,
    cluster: groupingOf(summary, rows),
    parentPass: comparison.parent,
    runPass: comparison.run,
    solvedAtEqualK: {k: k.at(-1)!, ...expectedSolved(before, after, k.at(-1)!)},
    solvedByHalves: halvesSolved(before),
    samplingEfficiencyK: efficiency.k,
    routes: null,
    limitedBy: limitingRows([parent, run], rows).map((row) => summary.problems[row]),
    verdict: sentence,
    notes,
    cot: null
  };
}
