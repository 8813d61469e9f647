import {html} from "htl";
import type {LabelIndex} from "../../../lib/labels/log.js";
import {resolve} from "../../../lib/labels/resolve.js";
import {loadQueue} from "../../../lib/report/review/queues.js";
import {named, sceneLink, type Scene} from "../../comparison/scene.js";
import {plural} from "../../ui/format.js";

/** What the study's own labels say: the estimate of CoT-pass@k, and the way to its lucky answers. Null without labels. */
export async function luckyNote(scene: Scene): Promise<HTMLElement | null> {
  const labels = await scene.report.labels();
  if (labels.size === 0) return null;
  return html`<div>${await luckyAnswers(scene, labels)}${await estimate(scene)}</div>`;
}

async function estimate(scene: Scene): Promise<HTMLElement | null> {
  const [{labelledScene, reviewOf}, {cotView}] = await Promise.all([
    import("../../comparison/review.js"),
    import("../../figures/cot.js")
  ]);
  const review = await reviewOf(await labelledScene(scene));
  if (!review.estimates.own.some(Boolean)) return null;
  const {lead, notes} = review.claim;
  return html`<div>
    <p>
      <i>CoT-pass@k</i> counts a right answer only if its reasoning is valid too.
      ${named(scene, [...(lead ? [`${lead}.`] : []), ...notes].join(" "))}
      <a href=${sceneLink(scene, "review", {}, {queue: "estimate"})}>Check the labels, or add to them</a>.
    </p>
    ${cotView(review)}
  </div>`;
}

async function luckyAnswers(scene: Scene, labels: LabelIndex): Promise<HTMLElement | null> {
  const {report, summary} = scene;
  const {items} = await loadQueue(report, summary.name, "invalid", labels);
  if (items.length === 0) return null;
  const byModel = items.filter(
    ({key, samples}) => resolve(labels.get(key) ?? [], samples[0].correct)?.by === "model"
  ).length;
  const whose = byModel === 0 ? "" : byModel === items.length ? " (model-labelled)" : " (partly model-labelled)";
  const answers = items.flatMap(({samples}) => samples).length;
  return html`<p>
    This study has its own: on ${summary.name},
    <a href=${sceneLink(scene, "review", {}, {queue: "invalid"})}
      >read ${plural(answers, "correct answer")} reached by wrong reasoning</a
    >${whose}.
  </p>`;
}
