// A scene with its labels. Every figure of reviewed reasoning is drawn from one.
import type {LabelIndex} from "../../lib/labels/log.js";
import {cotClaim, type Claim} from "../../lib/report/review/claim.js";
import {readingsOf} from "../../lib/report/review/estimate.js";
import {
  labelledCounts,
  labelsOn,
  withProblems,
  type Labelled,
  type ReviewedCounts
} from "../../lib/report/review/labelled.js";
import {allSamples, firstSamples} from "../../lib/report/rows.js";
import type {ProblemDetail} from "../../lib/report/schema.js";
import {rowsIn} from "../ui/figure.js";
import {callWorker} from "../ui/worker-calls.js";
import type {ReviewAnswer, ReviewQuestion} from "./review-worker.js";
import {NAMES, runsOf, sceneFigure, sceneOf, sourceOf, type Scene, type SceneFigureOptions} from "./scene.js";

export interface LabelledScene extends Labelled<ProblemDetail> {
  scene: Scene;
  /** Whether models' labels count. */
  models: boolean;
  /** For each of the benchmark's runs, over every sample that can be read. */
  reviewed: ReviewedCounts[];
}

export interface Review extends LabelledScene, ReviewAnswer {
  /** With stand-ins for the names: pass its texts to `named`. */
  claim: Claim;
}

export interface LabelOptions {
  models?: boolean;
  /** By default, those that the study had when it was opened. */
  labels?: LabelIndex;
  /** Problems that were fetched for this scene before. It gains those that are fetched now. */
  fetched?: Map<string, ProblemDetail>;
}

/** The workbench judges the graders' verdicts, and counts overrulings as they are given. So `reviewed` is where it ends. */
export function underReview(scene: Scene): Scene | Promise<Scene> {
  const {report, comparison} = scene;
  return comparison.verdicts === "reviewed" ? sceneOf(report, {...comparison, verdicts: "standing"}) : scene;
}

export async function labelledScene(
  chosen: Scene,
  {models = true, labels, fetched}: LabelOptions = {}
): Promise<LabelledScene> {
  const scene = await underReview(chosen);
  const {report, summary} = scene;
  const counted = labelsOn(summary.name, labels ?? (await report.labels()), models);
  const labelled = await withProblems(report, summary.name, counted, fetched);
  const runs = summary.runs.map((run) => ({...run, ...allSamples(run)}));
  return {
    ...labelled,
    scene,
    models,
    reviewed: labelledCounts({...summary, runs}, labelled.problems.values(), counted)
  };
}

let askWorker: ((question: ReviewQuestion) => Promise<ReviewAnswer>) | undefined;

export async function reviewOf(labelled: LabelledScene): Promise<Review> {
  const {scene, labels, problems} = labelled;
  const runs = runsOf(scene).map(firstSamples);
  askWorker ??= callWorker(import.meta.resolve("./review-worker.js"));
  const answer = await askWorker({
    readings: readingsOf(scene.summary, runsOf(scene), labelled),
    counts: [runs, labelledCounts({...scene.summary, runs}, problems.values(), labels)]
  });
  return {...labelled, ...answer, claim: cotClaim(answer.estimates, NAMES)};
}

export interface ReviewFigureOptions extends SceneFigureOptions {
  /** Whether a model's labels are among those that count. */
  byModel: boolean;
}

/** These figures always count overrulings, on top of the verdicts that are chosen. */
export function reviewFigure(scene: Scene, {byModel, rows, ...options}: ReviewFigureOptions): HTMLElement {
  const runs = runsOf(scene).map((run) => ({...firstSamples(run), overruled: run.overruled.map(() => 0)}));
  const first = runsOf(scene).some(({stopAfter}) => stopAfter)
    ? ", only the samples drawn before sampling could stop"
    : "";
  const counted = `${options.source ?? sourceOf(scene, runs) + first}, with reviewers’ overrulings${byModel ? ", model-labelled" : ""}`;
  const marked = rows && (() => rowsIn(rows).map((row) => ({...row, counted})));
  return sceneFigure(scene, {...options, source: counted, rows: marked});
}
