import {html} from "htl";
import {resolve} from "../../../lib/labels/resolve.js";
import {loadQueue} from "../../../lib/report/review/queues.js";
import {sceneLink, type Scene} from "../../comparison/scene.js";
import {plural} from "../../ui/format.js";

/** The way to a scene's correct answers that were reached by wrong reasoning; null if its labels hold none. */
export async function luckyNote(scene: Scene): Promise<HTMLElement | null> {
  const {report, summary} = scene;
  const labels = await report.labels();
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
