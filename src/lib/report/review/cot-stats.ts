// The estimates of CoT-pass@k as `passk stats`, `passk export` and SQL give them.
import {estimateCot, type Banded, type CotEstimate} from "../../stats/cot.js";
import type {Summaries} from "../report.js";
import {comparedPairs} from "../rows.js";
import type {BenchmarkSummary, RunSummary} from "../schema.js";
import type {BandedStats, CotStats, StudyStats} from "../stats-json.js";
import {readingsOf} from "./estimate.js";
import {labelsOn, withProblems} from "./labelled.js";

export interface RunCot {
  benchmark: string;
  run: string;
  cot: CotStats | null;
  parent: string | null;
  difference: CotStats | null;
}

/** For each run of the benchmarks that have labels. */
export async function studyCot(report: Summaries, summaries: readonly BenchmarkSummary[]): Promise<RunCot[]> {
  const found: RunCot[] = [];
  for (const summary of summaries) {
    const labels = labelsOn(summary.name, await report.labels());
    if (labels.size === 0) continue;
    const labelled = await withProblems(report, summary.name, labels);
    const statsOf = (...compared: RunSummary[]): CotStats | null => {
      const {runs, k, clusters} = readingsOf(summary, compared, labelled);
      const cot = estimateCot(runs, k, clusters);
      return cot && cotStats(cot, compared.length > 1);
    };
    const pairs = comparedPairs(report.manifest.runs, summary);
    for (const run of summary.runs) {
      const parent = pairs.find((pair) => pair.run === run)?.parent;
      const versus = {parent: parent?.run ?? null, difference: parent ? statsOf(parent, run) : null};
      found.push({benchmark: summary.name, run: run.run, cot: statsOf(run), ...versus});
    }
  }
  return found;
}

/** Fills in each run's and each comparison's `cot`. */
export function withCot(stats: StudyStats, cots: readonly RunCot[]): StudyStats {
  const of = ({benchmark, run}: {benchmark: string; run: string}): RunCot | undefined =>
    cots.find((each) => each.benchmark === benchmark && each.run === run);
  return {
    ...stats,
    runs: stats.runs.map((run) => ({...run, cot: of(run)?.cot ?? null})),
    comparisons: stats.comparisons.map((pair) => ({...pair, cot: of(pair)?.difference ?? null}))
  };
}

function cotStats(cot: CotEstimate, paired: boolean): CotStats {
  const {k, problems, problemsRead, problemsOpen, labelledBy, band, forecast} = cot;
  const flat = ({estimate, band}: Banded): BandedStats => ({
    estimate,
    lower: band?.lower ?? null,
    upper: band?.upper ?? null
  });
  const settled = band !== null && (band.lower[k.length - 1] > 0 || band.upper[k.length - 1] < 0);
  return {
    ...{k, ...flat(cot), problems, problemsRead, problemsOpen, labelledBy},
    ambiguousAsValid: flat(cot.ambiguousAsValid ?? cot),
    labelsToFinish: band && (forecast?.all.labels ?? 0),
    labelsToSettle: !paired ? null : settled ? 0 : (forecast?.settle?.labels ?? null)
  };
}
