// The JSON of `passk stats --json`. Scripts depend on it: add keys, but never rename or reshape one.
import type {Grader, StopRule} from "../model/study.js";
import type {Grouping} from "../stats/compare.js";
import type {CotEstimate} from "../stats/cot.js";
import type {Crossover} from "../stats/crossover.js";
import type {Variances} from "../stats/narrowing.js";
import type {Interval} from "../stats/one-k.js";
import type {Solved} from "../stats/solved.js";
import type {RouteStats} from "./routes/schema.js";

export interface StudyStats {
  runs: RunStats[];
  comparisons: ComparisonStats[];
  seeds: SeedStats[];
  averages: AverageStats[];
}

/** What a comparison or an average has only where it was asked for. */
export interface OnRequest {
  intervals?: IntervalAtK[];
  next?: Next;
}

export interface IntervalAtK extends Interval {
  k: number;
  warning: string | null;
}

/** Samples of all the runs together. `tokens` is null where a run has no token counts. */
export interface Cost {
  samples: number;
  tokens: number | null;
}

export interface Next {
  /** The largest k that is measured. */
  n: number;
  /** Each run's fitted pass@k, from k = 1 to 8n, and its largest distance from a measured curve. Null at n = 1, where no spread of success rates can be seen. */
  forecast: {k: number[]; parent: number[] | null; run: number[]; misfit: number} | null;
  /** Half the band's width at k = 1 and at k = n: now, and with twice the problems or samples. Empty with no band. */
  halfWidths: (Variances & {k: number})[];
  /** Of an average: the benchmark that widens the band most at k = n, and its share of the variance. */
  widest: {benchmark: string; share: number} | null;
  cost: {moreProblems: Cost; moreSamples: Cost; forecast: Cost};
}

type Curves = "k" | "difference" | "lower" | "upper" | "q" | "crossover" | "parentPass" | "runPass";

export interface AverageStats
  extends OnRequest, Pick<ComparisonStats, "parent" | "run" | Curves | "verdict" | "notes" | "warnings"> {
  benchmarks: string[];
}

/** Null is unknown, or does not apply. docs/statistics.md describes each key. */
export interface RunStats {
  run: string;
  benchmark: string;
  problems: number;
  samples: number;
  /** With a rule, `maj` and `passAll` end at k = `atLeast`, and so are shorter than `k`. */
  stopAfter: StopRule | null;
  k: number[];
  pass: number[];
  maj: number[] | null;
  verdicts: Grader | "mixed" | "fallback" | "reviewed";
  /** Samples whose verdict reviewers have reversed, where these figures do not count that. */
  overrulingsNotCounted: number;
  warnings: string[];
  lower: number[] | null;
  upper: number[] | null;
  cluster: Grouping | null;
  passAll: number[];
  cover: {tau: number[]; share: number[]};
  histogram: number[];
  limitedBy: string[];
  meanTokens: number | null;
  answerEntropy: number | null;
  truncated: number | null;
  noAnswer: number | null;
  undecided: number | null;
  disagreements: number | null;
  unreadableGolds: string[];
  fallback: FallbackStats | null;
  cot: CotStats | null;
}

export interface BandedStats {
  estimate: number[];
  lower: number[] | null;
  upper: number[] | null;
}

/** Of a run, or of a run minus its parent. docs/estimate.md describes each key. */
export interface CotStats extends BandedStats {
  k: number[];
  problems: number;
  problemsRead: number;
  problemsOpen: number;
  labelledBy: CotEstimate["labelledBy"];
  ambiguousAsValid: BandedStats;
  labelsToFinish: number | null;
  labelsToSettle: number | null;
}

/** What switching the last-number fallback the other way would change in passk's own verdicts. */
export interface FallbackStats {
  enabled: boolean;
  noAnswer: number | null;
  samples: number;
  problems: number;
  pass: number[];
}

export interface ComparisonStats extends OnRequest {
  benchmark: string;
  parent: string;
  run: string;
  problems: number;
  k: number[];
  difference: number[];
  lower: number[] | null;
  upper: number[] | null;
  crossover: Crossover;
  solved: Solved;
  samplingEfficiencyGap: number;
  unpaired: string[];
  warnings: string[];
  q: number | null;
  cluster: Grouping | null;
  parentPass: number[];
  runPass: number[];
  solvedAtEqualK: Solved & {k: number};
  solvedByHalves: (Solved & {k: number}) | null;
  samplingEfficiencyK: number;
  limitedBy: string[];
  /** Null unless asked for. */
  routes: RouteStats | null;
  /** The finding, under its released name. */
  verdict: string;
  notes: string[];
  cot: CotStats | null;
}

/** One checkpoint over its training seeds. docs/training.md describes each key. */
export interface SeedStats {
  algorithm: string | null;
  step: number | null;
  benchmark: string;
  training: string;
  runs: string[];
  trainingSeeds: (number | null)[];
  problems: number;
  k: number[];
  pass: number[];
  sd: number[];
  comparison:
    | (Pick<ComparisonStats, "parent" | "problems" | "k" | "difference" | "lower" | "upper" | "crossover"> & {
        agreeing: number[];
      })
    | null;
}
