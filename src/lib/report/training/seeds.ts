// `seeds` of `passk stats --json`.
import type {RunInfo} from "../../model/study.js";
import {namesOf, narrowed, trainingsOf} from "../../model/training.js";
import type {BenchmarkSummary} from "../schema.js";
import type {SeedStats} from "../stats-json.js";
import {compareIn, hasRun, seedCurves, sharedBy} from "./shared.js";

/** Each checkpoint that has several training seeds on this benchmark, on the problems that all of them have. */
export function seedStats(infos: readonly RunInfo[], summary: BenchmarkSummary): SeedStats[] {
  return narrowed(trainingsOf(infos), (run) => hasRun(summary, run)).flatMap(({name, algorithm, start, checkpoints}) =>
    checkpoints.flatMap((checkpoint) => {
      const runs = namesOf(checkpoint);
      const part = runs.length > 1 && sharedBy(summary, runs);
      if (!part) return [];
      const {k, spreads} = seedCurves([part], runs);
      return {
        algorithm,
        step: checkpoint.step,
        benchmark: summary.name,
        training: name,
        runs,
        trainingSeeds: checkpoint.runs.map(({trainingSeed}) => trainingSeed ?? null),
        problems: part.rows.length,
        k,
        pass: spreads.map(({mean}) => mean),
        sd: spreads.map(({sd}) => sd ?? 0),
        comparison: start === null ? null : againstStart(summary, start, runs)
      };
    })
  );
}

function againstStart(summary: BenchmarkSummary, parent: string, seeds: string[]): SeedStats["comparison"] {
  const part = sharedBy(summary, [parent, ...seeds]);
  if (!part) return null;
  const {problems, k, difference, band, agreeing, crossover} = compareIn([part], parent, seeds);
  return {parent, problems, k, difference, lower: band?.lower ?? null, upper: band?.upper ?? null, agreeing, crossover};
}
