import {html} from "htl";
import {sum} from "../../../lib/stats/count.js";
import {named, NAMES, type Scene} from "../boundary/scene.js";
import {verdictPanel} from "../boundary/verdict-panel.js";
import {plural} from "../../ui/format.js";
import {studyCurves} from "./opening.js";

/** The study that ships with the program, said to be small and framed apart from the paper's numbers. */
export async function bundledStudy(scene: Scene): Promise<HTMLElement> {
  const {title, description} = scene.report.manifest;
  const samples = sum(scene.summary.runs.flatMap(({n}) => n));
  return html`<div class="study-side bundled" id="bundled-study">
    <div class="study-label">The small bundled study</div>
    <p>
      The paper published no samples, so this site brings a small study of its own, in which every number leads down to
      real responses: <strong>${title}</strong>, with ${plural(samples, "sample")} of
      ${plural(scene.summary.problems.length, "problem")}. Its figures always stand in a frame like this one.
    </p>
    <p class="small muted">
      ${description ?? "It is far smaller than the paper’s, which it neither confirms nor refutes."}
      ${scene.parent && named(scene, `Here ${NAMES.parent} is the base model, and ${NAMES.run} the trained one.`)}
    </p>
    ${await verdictPanel(scene)}${await studyCurves(scene)}
  </div>`;
}
