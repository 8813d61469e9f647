import {indexLabels} from "../../lib/labels/log.js";
import {labelledCounts} from "../../lib/report/review/labelled.js";
import {reviewOutcome} from "../../lib/report/review/outcome.js";
import {labelledProblems} from "../../lib/report/review/queues.js";
import type {ProblemDetail} from "../../lib/report/schema.js";
import {runsOf, type Scene} from "../comparison/scene.js";
import {cotFigures, underReview} from "../figures/cot.js";

/** The Review page's two charts, from the labels as they were when the study was opened. */
export async function labelledFigures(chosen: Scene, models: boolean): Promise<HTMLElement> {
  const scene = await underReview(chosen);
  const {report, summary} = scene;
  const all = [...(await report.labels()).values()].flat();
  const labels = indexLabels(
    all.filter(({benchmark, reviewer}) => benchmark === summary.name && (models || reviewer.kind === "person"))
  );
  const details: ProblemDetail[] = [];
  for await (const detail of report.eachProblem(summary.name, labelledProblems(summary.name, labels)))
    details.push(detail);
  const reviewed = labelledCounts(summary, details, labels);
  const compared = runsOf(scene).flatMap(({run}) => reviewed.filter((counts) => counts.run === run));
  const {curves, headline} = reviewOutcome(runsOf(scene), compared);
  const figures = cotFigures(report);
  figures.show(scene, {curves, headline, blind: false, byModel: compared.some(({labelled}) => labelled.model > 0)});
  return figures.full;
}
