import {groupingOf} from "../../lib/report/clusters.js";
import {clustersOf, countsOf, firstSamples} from "../../lib/report/rows.js";
import type {RunSummary} from "../../lib/report/schema.js";
import type {Band} from "../../lib/stats/band.js";
import {compareProblemCurves, withBand, type PairedCurves} from "../../lib/stats/compare.js";
import {meanCurve, smallestN} from "../../lib/stats/count.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {problemCurves, type Evidence, type Metric} from "../../lib/stats/metric.js";
import type {Curve} from "../charts/curves.js";
import {plural} from "../ui/format.js";
import {callWorker} from "../ui/worker-calls.js";
import type {BandQuestion, Bands} from "./band-worker.js";
import {runsOf, type Scene} from "./scene.js";

/** A scene under one metric. */
export interface SceneCurves {
  metric: Metric;
  k: number[];
  /** The parent's, if any, then the run's. */
  curves: Curve[];
  /** For the same runs, each problem's values. */
  byProblem: number[][][];
  paired: PairedCurves | null;
  /** The same with its bands, which follow from a worker. Null once they are here. */
  banded: Promise<SceneCurves> | null;
}

let askWorker: ((question: BandQuestion) => Promise<Bands>) | undefined;

/** Where a run's answers cannot vote, maj@k gives way to pass@k. */
export async function curvesOf(scene: Scene, metric: Metric = "pass@k"): Promise<SceneCurves> {
  const runs = runsOf(scene);
  const evidence = await Promise.all(runs.map((run) => evidenceOf(scene, run, metric)));
  if (!evidence.every((each) => each !== null)) return curvesOf(scene);
  const k = reportedKs(smallestN(evidence.flatMap(({counts}) => counts)));
  askWorker ??= callWorker(import.meta.resolve("./band-worker.js"));
  const bands = askWorker({metric, k, runs: evidence, clusters: clustersOf(scene.summary, scene.rows)});
  const byProblem = evidence.map((each) => problemCurves(metric, each, k));
  const paired = scene.parent && {
    ...compareProblemCurves(byProblem[0], byProblem[1], k, {band: false}),
    grouping: groupingOf(scene.summary, scene.rows)
  };
  const curves = runs.map(({run}, i) => ({name: run, colour: scene.colour(run), k, value: meanCurve(byProblem[i])}));
  const plain = {metric, k, curves, byProblem, paired};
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

/** A further run is drawn on those of the scene's problems that it has, and says so if that is not all. */
export async function otherCurve(scene: Scene, run: RunSummary, {metric, k: ks}: SceneCurves): Promise<Curve[]> {
  const rows = scene.rows.filter((row) => run.n[row] > 0);
  const evidence = rows.length ? await evidenceOf({...scene, rows}, run, metric) : null;
  if (!evidence) return [];
  const largest = smallestN(evidence.counts);
  const k = ks.filter((at) => at <= largest);
  const name = rows.length < scene.rows.length ? `${run.run} (${plural(rows.length, "problem")})` : run.run;
  return [{name, colour: scene.colour(run.run), k, value: meanCurve(problemCurves(metric, evidence, k))}];
}

async function evidenceOf({report, summary, rows}: Scene, run: RunSummary, metric: Metric): Promise<Evidence | null> {
  const counts = countsOf(metric === "pass@k" ? run : firstSamples(run), rows);
  if (metric !== "maj@k") return {counts};
  const votes = await report.votes(summary.name, run.run);
  return votes && {counts, votes: rows.map((row) => votes[row])};
}
