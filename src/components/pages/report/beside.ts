import {html} from "htl";
import type {AnyScene} from "../../comparison/scene.js";
import type {StudyResult} from "../../figures/result.js";
import {slot} from "../../ui/states.js";

export interface Evidence extends HTMLElement {
  /** Sets the bundled study's result beside the paper's figure, which is left as the reader had it. */
  beside<S extends AnyScene>(scene: S | null, result: (scene: S) => StudyResult | Promise<StudyResult>): Promise<void>;
}

/** A figure of the paper's, with a place for the bundled study's. A user's own study has its results above the paper. */
export function evidence(paperFigure: Node): Evidence {
  const study = slot();
  const element = html<Evidence>`<div class="evidence">
    <div>${paperFigure}</div>
    ${study}
  </div>`;
  element.beside = async (scene, result) => {
    await study.show(
      scene?.report.manifest.bundled ? Promise.resolve(scene).then(result).then(framed) : html`<div></div>`
    );
    element.classList.toggle("wide", study.querySelector(".study-side") !== null);
  };
  return element;
}

export function framed(said: StudyResult): Node {
  return said instanceof Node
    ? html`<div class="study-side">
        <div class="study-label">The small bundled study</div>
        ${said}
      </div>`
    : html`<div></div>`;
}
