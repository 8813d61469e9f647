import {groupingOf} from "../../lib/report/clusters.js";
import {clustersOf, countsOf, firstSamples} from "../../lib/report/rows.js";
import type {RunSummary} from "../../lib/report/schema.js";
import {rankedSamples, type Score} from "../../lib/report/score.js";
import type {Band, Stratum} from "../../lib/stats/band.js";
import {compareAverage, withBand, type PairedCurves} from "../../lib/stats/compare.js";
import {meanCurve, smallestN, sum} from "../../lib/stats/count.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {problemCurves, type Evidence, type Metric} from "../../lib/stats/metric.js";
import type {Curve} from "../charts/curves.js";
import {plural} from "../ui/format.js";
import {callWorker} from "../ui/worker-calls.js";
import type {BandQuestion, Bands} from "./band-worker.js";
import {partsOf, runsOf, type AnyScene, type Scene} from "./scene.js";

/** A scene under one metric. */
export interface SceneCurves {
  metric: Metric;
  /** For best@k: its score, and how many samples have none. */
  scored?: Score & {lacking: number};
  k: number[];
  /** The parent's, if any, then the run's. */
  curves: Curve[];
  /** For the same runs, each problem's values. */
  byProblem: number[][][];
  /** The same values for each benchmark. */
  strata: Stratum[];
  paired: PairedCurves | null;
  /** The same with its bands, which follow from a worker. Null once they are here. */
  banded: Promise<SceneCurves> | null;
}

type Found = Evidence & {lacking?: number};

let askWorker: ((question: BandQuestion) => Promise<Bands>) | undefined;

/** Where a run's answers cannot vote, or its samples have no score, the metric gives way to pass@k. */
export async function curvesOf(scene: AnyScene, metric: Metric = "pass@k", score?: Score): Promise<SceneCurves> {
  const parts = partsOf(scene);
  const found = await Promise.all(parts.map((part) => evidenceOf(part, runsOf(part), metric, score)));
  if (!found.every((each) => each !== null)) return curvesOf(scene);
  const k = reportedKs(smallestN(found.flat().flatMap(({counts}) => counts)));
  const benchmarks = parts.map(({summary, rows}, b) => ({runs: found[b], clusters: clustersOf(summary, rows)}));
  askWorker ??= callWorker(import.meta.resolve("./band-worker.js"));
  const bands = askWorker({metric, k, benchmarks});

  const values = found.map((runs) => runs.map((each) => problemCurves(metric, each, k)));
  const names = runsOf(parts[0]).map(({run}) => run);
  const byProblem = names.map((_, i) => values.flatMap((runs) => runs[i]));
  const curves = names.map((name, i) => ({
    name,
    colour: scene.colour(name),
    k,
    value: meanCurve(values.map((runs) => meanCurve(runs[i])))
  }));
  const pairs = values.map(([parent, run], b) => ({parent, run, clusters: benchmarks[b].clusters}));
  const strata = scene.parent ? pairs : pairs.map(({parent: run, clusters}) => ({run, clusters}));
  const grouping = "parts" in scene ? null : groupingOf(scene.summary, scene.rows);
  const paired = scene.parent && {...compareAverage(pairs, k, {band: false}), grouping};
  const lacking = sum(found.flat().map(({lacking = 0}) => lacking));
  const scored = metric === "best@k" && score ? {...score, lacking} : undefined;
  const plain = {metric, scored, k, curves, byProblem, strata, paired};

  const limits = (band: Band | null) => ({lower: band?.lower, upper: band?.upper});
  const banded = bands.then(({own, difference}) => ({
    ...plain,
    curves: curves.map((curve, i) => ({...curve, ...limits(own[i])})),
    paired: paired && withBand(paired, difference),
    banded: null
  }));
  return {...plain, banded};
}

export function withBands(curves: SceneCurves): Promise<SceneCurves> {
  return curves.banded ?? Promise.resolve(curves);
}

/** For a cell: the curves at once, and again when their bands are there. */
export async function* thenWithBands(shown: SceneCurves[]): AsyncGenerator<SceneCurves[]> {
  yield shown;
  yield Promise.all(shown.map(withBands));
}

/** The runs that could be drawn beside a scene's own: those that each of its benchmarks has. */
export function otherRuns(scene: AnyScene): string[] {
  const [first, ...rest] = partsOf(scene).map(({summary}) => summary.runs.map(({run}) => run));
  const own = [scene.run.run, scene.parent?.run];
  return first.filter((run) => !own.includes(run) && rest.every((runs) => runs.includes(run)));
}

/** For each of the metrics shown, the curves of further runs. */
export function otherCurves(scene: AnyScene, runs: readonly string[], shown: SceneCurves[]): Promise<Curve[][]> {
  return Promise.all(
    shown.map(async (curves) => (await Promise.all(runs.map((run) => otherCurve(scene, run, curves)))).flat())
  );
}

/** A further run is drawn on those of the scene's problems that it has, and says so if that is not all. */
async function otherCurve(scene: AnyScene, run: string, {metric, scored, k: ks}: SceneCurves): Promise<Curve[]> {
  const parts = partsOf(scene);
  const found = await Promise.all(
    parts.map(async (part) => {
      const runs = part.summary.runs.filter((each) => each.run === run);
      const rows = part.rows.filter((row) => runs[0]?.n[row] > 0);
      return rows.length ? evidenceOf({...part, rows}, runs, metric, scored) : null;
    })
  );
  if (!found.every((each) => each !== null)) return [];
  const counts = found.flat().flatMap(({counts}) => counts);
  const largest = smallestN(counts);
  const k = ks.filter((at) => at <= largest);
  const name =
    counts.length < sum(parts.map(({rows}) => rows.length)) ? `${run} (${plural(counts.length, "problem")})` : run;
  const value = meanCurve(found.flat().map((each) => meanCurve(problemCurves(metric, each, k))));
  return [{name, colour: scene.colour(run), k, value}];
}

/** For each of the runs, or null if one of them cannot give the metric. */
async function evidenceOf(scene: Scene, runs: RunSummary[], metric: Metric, score?: Score): Promise<Found[] | null> {
  const {report, summary, rows} = scene;
  const counts = runs.map((run) => countsOf(metric === "pass@k" ? run : firstSamples(run), rows));
  if (metric === "best@k") {
    const ranked = score && (await rankedSamples(report, summary, runs, rows, score));
    return ranked ? ranked.map((each, i) => ({...each, counts: counts[i]})) : null;
  }
  if (metric !== "maj@k") return counts.map((each) => ({counts: each}));
  const votes = await Promise.all(runs.map(({run}) => report.votes(summary.name, run)));
  if (!votes.every((each) => each !== null)) return null;
  return votes.map((each, i) => ({counts: counts[i], votes: rows.map((row) => each[row])}));
}
