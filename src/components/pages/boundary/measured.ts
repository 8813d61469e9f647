import type {RunSummary} from "../../../lib/report/schema.js";
import type {Band} from "../../../lib/stats/band.js";
import {compareProblemCurves, withBand, type Comparison} from "../../../lib/stats/compare.js";
import {meanCurve, smallestN} from "../../../lib/stats/count.js";
import {reportedKs} from "../../../lib/stats/grid.js";
import {problemCurves, type Evidence, type Measure} from "../../../lib/stats/metric.js";
import type {Curve} from "../../charts/curves.js";
import {callWorker} from "../../ui/worker-calls.js";
import {plural} from "../../ui/format.js";
import type {BandQuestion, Bands} from "./band-worker.js";
import {runsOf, sceneCounts, type Scene} from "./scene.js";

/** A scene under one measure. */
export interface Measured {
  measure: Measure;
  k: number[];
  /** The parent's, if any, then the run's. */
  curves: Curve[];
  /** Those of the scene's further runs. */
  others: Curve[];
  /** For the same runs as `curves`, each problem's values. */
  byProblem: number[][][];
  comparison: Comparison | null;
  /** The same with its bands, which follow from a worker. Null once they are here. */
  banded: Promise<Measured> | null;
}

const known = new WeakMap<Scene, Map<Measure, Promise<Measured | null>>>();

/** Null for maj@k where a run's answers cannot vote. */
export function measured(scene: Scene, measure: Measure = "pass@k"): Promise<Measured | null> {
  if (!known.has(scene)) known.set(scene, new Map());
  const byMeasure = known.get(scene)!;
  if (!byMeasure.has(measure)) byMeasure.set(measure, compute(scene, measure));
  return byMeasure.get(measure)!;
}

/** Waits for the bands too. */
export async function fullyMeasured(scene: Scene, measure: Measure = "pass@k"): Promise<Measured | null> {
  return (await measured(scene, measure))?.banded ?? null;
}

async function compute(scene: Scene, measure: Measure): Promise<Measured | null> {
  const runs = runsOf(scene);
  const evidence = await Promise.all(runs.map((run) => evidenceOf(scene, run, measure)));
  if (!evidence.every((each) => each !== null)) return null;
  const k = reportedKs(smallestN(evidence.flatMap(({counts}) => counts)));
  const bands = askWorker({measure, k, runs: evidence});
  const byProblem = evidence.map((each) => problemCurves(measure, each, k));
  const comparison = scene.parent && compareProblemCurves(byProblem[0], byProblem[1], k, false);
  const curves = runs.map(({run}, i) => ({name: run, colour: scene.colour(run), k, value: meanCurve(byProblem[i])}));
  const others = (await Promise.all(scene.others.map((run) => otherCurve(scene, run, measure, k)))).flat();
  const plain = {measure, k, curves, others, byProblem, comparison};
  const limits = (band: Band | null) => ({lower: band?.lower, upper: band?.upper});
  const banded = bands.then(({own, difference}) => ({
    ...plain,
    curves: curves.map((curve, i) => ({...curve, ...limits(own[i])})),
    comparison: comparison && withBand(comparison, difference),
    banded: null
  }));
  return {...plain, banded};
}

async function evidenceOf(scene: Scene, run: RunSummary, measure: Measure): Promise<Evidence | null> {
  const counts = sceneCounts(scene, run);
  if (measure !== "maj@k") return {counts};
  const votes = await scene.report.votes(scene.summary.name, run.run, scene.verdicts);
  return votes && {counts, votes: scene.rows.map((row) => votes[row])};
}

/** A further run is drawn on those of the scene's problems that it has, and says so if that is not all. */
async function otherCurve(scene: Scene, run: RunSummary, measure: Measure, ks: number[]): Promise<Curve[]> {
  const rows = scene.rows.filter((row) => run.n[row] > 0);
  const evidence = rows.length ? await evidenceOf({...scene, rows}, run, measure) : null;
  if (!evidence) return [];
  const largest = smallestN(evidence.counts);
  const k = ks.filter((at) => at <= largest);
  const name = rows.length < scene.rows.length ? `${run.run} (${plural(rows.length, "problem")})` : run.run;
  return [{name, colour: scene.colour(run.run), k, value: meanCurve(problemCurves(measure, evidence, k))}];
}

let call: ((question: BandQuestion) => Promise<Bands>) | undefined;
let queue: Promise<unknown> = Promise.resolve();

function askWorker(question: BandQuestion): Promise<Bands> {
  const ask = (call ??= callWorker(import.meta.resolve("./band-worker.js"), new AbortController().signal));
  const answer = queue.then(() => ask(question));
  queue = answer.catch(() => undefined);
  return answer;
}
