// The figures of the built-in pages, each as a function of a comparison.
import {html} from "htl";
import {Refusal} from "../../lib/refusal.js";
import {scoreColumns, type Score} from "../../lib/report/score.js";
import type {Metric} from "../../lib/stats/metric.js";
import {listed} from "../../lib/text/words.js";
import {curvesOf, otherCurves, withBands, type SceneCurves} from "../comparison/curves.js";
import {partsOf, type AnyScene} from "../comparison/scene.js";
import {costView} from "../figures/cost.js";
import {coverView} from "../figures/cover.js";
import * as overK from "../figures/curves.js";
import {findingPanel} from "../figures/finding.js";
import {gradingFigures, gradingTable} from "../figures/grading.js";
import {histogramView} from "../figures/histogram.js";
import type {MeasureFigure} from "../figures/measure.js";
import {multiplesView} from "../figures/benchmarks.js";
import {scatterView} from "../figures/scatter.js";
import {needsPair, solvedView} from "../figures/solved.js";
import {orNeeds} from "../figures/result.js";
import {empty} from "../ui/states.js";
import {anySceneIn, refuseOthers, refuseUnknownRuns, sceneIn, type Compared} from "./comparison.js";

const METRICS: Metric[] = ["pass@k", "maj@k", "pass^k", "best@k"];

interface MetricOptions extends Partial<Score> {
  /** One, or several to draw together. */
  metric?: Metric | Metric[];
}

interface OverKOptions extends MetricOptions {
  /** Where the marker stands. */
  k?: number;
}

interface CurvesOptions extends OverKOptions {
  /** Whether each run has its own band. */
  bands?: boolean;
  /** Further runs to draw. */
  also?: string[];
}

/** The finding in a sentence, with how sure it is and whatever makes it unfair. */
export async function finding(comparison: Compared, options: MetricOptions = {}): Promise<HTMLElement> {
  const {metric, score, lowest, ...rest} = options;
  refuseOthers(rest, "metric, score and lowest");
  const scene = anySceneIn(comparison);
  return findingPanel(scene, ...(await curvesFor(scene, {metric, score, lowest})));
}

export async function curvesFigure(comparison: Compared, options: CurvesOptions = {}): Promise<HTMLElement> {
  const {metric, score, lowest, k, bands = false, also = [], ...rest} = options;
  refuseOthers(rest, "metric, score, lowest, k, bands and also");
  const scene = anySceneIn(comparison);
  const shown = await curvesFor(scene, {metric, score, lowest});
  const names = partsOf(scene)[0].summary.runs.map(({run}) => run);
  refuseUnknownRuns(scene.comparison.benchmark, also, names);
  const runs = names.filter((run) => also.includes(run));
  const others = await otherCurves(scene, runs, shown);
  return overK.curvesFigure(scene, bands ? await Promise.all(shown.map(withBands)) : shown, {others, k});
}

export async function differenceFigure(comparison: Compared, options: OverKOptions = {}): Promise<HTMLElement> {
  const {metric, score, lowest, k, ...rest} = options;
  refuseOthers(rest, "metric, score, lowest and k");
  const scene = anySceneIn(comparison);
  const banded = await Promise.all((await curvesFor(scene, {metric, score, lowest})).map(withBands));
  return overK.differenceFigure(scene, banded, undefined, k) ?? needsPair("The difference");
}

export async function nextFigure(comparison: Compared): Promise<HTMLElement> {
  return (await import("../figures/next.js")).nextView(anySceneIn(comparison));
}

export function solvedFigure(comparison: Compared): HTMLElement {
  return solvedView(sceneIn(comparison));
}

export function scatterFigure(comparison: Compared): HTMLElement {
  return scatterView(sceneIn(comparison));
}

export function histogramFigure(comparison: Compared): HTMLElement {
  return histogramView(sceneIn(comparison));
}

export function coverFigure(comparison: Compared, {tau = 0.5, ...rest}: {tau?: number} = {}): HTMLElement {
  refuseOthers(rest, "only tau");
  if (!(tau > 0 && tau <= 1)) throw new Refusal(`tau is ${tau}.`, "It must be a share above 0, and at most 1.");
  return coverView(sceneIn(comparison), tau);
}

export function costFigure(comparison: Compared): HTMLElement {
  return costView(sceneIn(comparison));
}

export function benchmarksFigure(comparison: Compared): Promise<HTMLElement> {
  return multiplesView(anySceneIn(comparison));
}

export function gradingFigure(comparison: Compared): HTMLElement {
  const scene = sceneIn(comparison);
  return html`<div>${gradingTable(scene)}${gradingFigures(scene)}</div>`;
}

export async function gapFigure(comparison: Compared): Promise<HTMLElement> {
  return orNeeds((await import("../figures/trainings.js")).algorithms(sceneIn(comparison)));
}

export async function trainingsFigure(comparison: Compared): Promise<HTMLElement> {
  return orNeeds((await import("../figures/trainings.js")).settings(sceneIn(comparison)));
}

export async function stepsFigure(comparison: Compared, {k, ...rest}: {k?: number} = {}): Promise<HTMLElement> {
  refuseOthers(rest, "only k");
  if (k !== undefined && !(Number.isInteger(k) && k > 0))
    throw new Refusal(`k is ${k}.`, "It must be a whole number, from 1.");
  return orNeeds((await import("../figures/training/steps.js")).stepsView(anySceneIn(comparison), {k}));
}

export async function storiesFigure(comparison: Compared): Promise<HTMLElement> {
  return orNeeds((await import("../figures/training/stories.js")).storiesView(sceneIn(comparison)));
}

export async function forgettingFigure(comparison: Compared): Promise<HTMLElement> {
  return orNeeds((await import("../figures/training/forgetting.js")).forgettingView(sceneIn(comparison)));
}

export async function crossoversFigure(comparison: Compared): Promise<HTMLElement> {
  return orNeeds((await import("../figures/training/crossovers.js")).crossoversView(anySceneIn(comparison)));
}

export async function seedsFigure(comparison: Compared): Promise<HTMLElement> {
  return orNeeds((await import("../figures/training/seeds.js")).seedsView(anySceneIn(comparison)));
}

export async function difficultyFigure(comparison: Compared): Promise<HTMLElement> {
  return orNeeds((await import("../figures/training/gain.js")).gainView(sceneIn(comparison)));
}

export async function perplexityFigure(comparison: Compared): Promise<HTMLElement> {
  return measured(comparison, (await import("../figures/perplexity.js")).perplexityFigure, "perplexity");
}

export async function entropyFigure(comparison: Compared): Promise<HTMLElement> {
  return measured(comparison, (await import("../figures/entropy.js")).entropyFigure, "entropy");
}

export async function guessFigure(comparison: Compared): Promise<HTMLElement> {
  return measured(comparison, (await import("../figures/guess.js")).guessFigure, "guess");
}

/** One step of the explainer, with its controls. */
export async function lessonFigure(comparison: Compared, step = "draw"): Promise<HTMLElement> {
  const scene = sceneIn(comparison);
  const {lessonSteps} = await import("../lesson/steps.js");
  return (await lessonSteps(scene.report, scene)).alone(step);
}

async function measured(comparison: Compared, draw: MeasureFigure, key: string): Promise<HTMLElement> {
  const scene = sceneIn(comparison);
  const need = `Add ${key} under measures in study.yaml, and run passk sample.`;
  return (await draw(scene.report, scene.summary.name, scene)) ?? empty("The study has no such measurement.", need);
}

/** A slider draws a figure again at each step, and must not work out its bands again. */
const known = new WeakMap<AnyScene, Map<string, Promise<SceneCurves>>>();

function curvesFor(scene: AnyScene, {metric: asked, score, lowest}: MetricOptions): Promise<SceneCurves[]> {
  const made = known.get(scene) ?? new Map<string, Promise<SceneCurves>>();
  known.set(scene, made);
  const columns = scoreColumns(scene.report.manifest);
  return Promise.all(
    [asked ?? (score === undefined ? "pass@k" : "best@k")].flat().map(async (metric) => {
      if (!METRICS.includes(metric))
        throw new Refusal(`There is no metric “${metric}”.`, `The choices are ${listed(METRICS)}.`);
      if (metric === "best@k" && !columns.some((name) => name === score))
        throw new Refusal("best@k needs a column of numbers as its score.", `The choices are ${listed(columns, 12)}.`);
      const by = metric === "best@k" && score !== undefined ? {score, lowest} : undefined;
      const key = JSON.stringify([metric, by]);
      const coming = made.get(key) ?? curvesOf(scene, metric, by);
      made.set(key, coming);
      const curves = await coming;
      if (curves.metric === metric) return curves;
      if (by) throw new Refusal(`A run has no samples with a value of ${score}.`, "Choose another score.");
      throw new Refusal("maj@k needs answers that can be put to a vote, and these runs have none.", "Use pass@k.");
    })
  );
}
