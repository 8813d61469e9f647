import {html} from "htl";
import {sum} from "../../../lib/stats/count.js";
import {named, NAMES, type AnyScene} from "../../comparison/scene.js";
import {findingPanel} from "../../figures/finding.js";
import {plural} from "../../ui/format.js";
import {studyCurves} from "./opening.js";
import type {SceneCurves} from "../../comparison/curves.js";

/** The study that ships with the program, said to be small and framed apart from the paper's numbers. */
export function bundledStudy(scene: AnyScene, curves: SceneCurves): HTMLElement {
  const {title, description, runs, benchmarks} = scene.report.manifest;
  return html`<div class="study-side bundled" id="bundled-study">
    <div class="study-label">The small bundled study</div>
    <p>
      The paper published no samples, so this site brings a small study of its own, in which every number leads down to
      real responses: <strong>${title}</strong>, with ${plural(runs.length, "run")} on
      ${plural(sum(benchmarks.map(({problems}) => problems)), "problem")}. Beside the paper’s figures, its own stand in
      a frame like this one.
    </p>
    <p class="small muted">
      ${description ?? "It is far smaller than the paper’s, which it neither confirms nor refutes."}
      ${runs.some(({name, role}) => name === scene.parent?.run && role === "base") ? named(scene, `Here ${NAMES.parent} is the base model, and ${NAMES.run} the trained one.`) : null}
    </p>
    ${findingPanel(scene, curves)}${studyCurves(scene, curves)}
  </div>`;
}
