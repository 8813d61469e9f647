// `seeds` of `passk stats --json`.
import type {RunInfo} from "../model/study.js";
import {narrowed, trainingsOf} from "../model/training.js";
import {smallestN} from "../stats/count.js";
import {reportedKs} from "../stats/grid.js";
import {meanPass} from "../stats/pass.js";
import {compareSeeds, spreadOf} from "../stats/seeds.js";
import {clustersOf, countsOf, sharedRows} from "./rows.js";
import type {BenchmarkSummary, RunSummary} from "./schema.js";
import type {SeedStats} from "./stats-json.js";

/** Each checkpoint that has several training seeds on this benchmark, on the problems that all of them have. */
export function seedStats(infos: readonly RunInfo[], summary: BenchmarkSummary): SeedStats[] {
  const present = new Map(summary.runs.filter(({n}) => n.some(Boolean)).map((run) => [run.run, run]));
  return narrowed(trainingsOf(infos), (run) => present.has(run)).flatMap(({name, algorithm, start, checkpoints}) =>
    checkpoints.flatMap(({step, runs}) => {
      const seeds = runs.flatMap((run) => present.get(run.name) ?? []);
      const rows = sharedRows(seeds);
      if (seeds.length < 2 || rows.length === 0) return [];
      const counts = seeds.map((run) => countsOf(run, rows));
      const k = reportedKs(Math.min(...counts.map(smallestN)));
      const curves = counts.map((each) => meanPass(each, k));
      const spreads = k.map((_, at) => spreadOf(curves.map((curve) => curve[at])));
      const parent = present.get(start ?? "");
      return {
        algorithm,
        step,
        benchmark: summary.name,
        training: name,
        runs: seeds.map(({run}) => run),
        trainingSeeds: runs.map(({trainingSeed}) => trainingSeed ?? null),
        problems: rows.length,
        k,
        pass: spreads.map(({mean}) => mean),
        sd: spreads.map(({sd}) => sd ?? 0),
        comparison: parent ? againstStart(summary, parent, seeds) : null
      };
    })
  );
}

function againstStart(summary: BenchmarkSummary, parent: RunSummary, seeds: RunSummary[]): SeedStats["comparison"] {
  const rows = sharedRows([parent, ...seeds]);
  if (rows.length === 0) return null;
  const {problems, k, difference, band, agreeing, crossover} = compareSeeds(
    countsOf(parent, rows),
    seeds.map((run) => countsOf(run, rows)),
    {clusters: clustersOf(summary, rows)}
  );
  const [lower, upper] = [band?.lower ?? null, band?.upper ?? null];
  return {parent: parent.run, problems, k, difference, lower, upper, agreeing, crossover};
}
