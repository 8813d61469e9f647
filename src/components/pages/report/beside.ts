import {html} from "htl";
import type {AnyScene} from "../../comparison/scene.js";
import type {StudyResult} from "../../figures/result.js";
import {slot} from "../../ui/states.js";

export interface Evidence extends HTMLElement {
  /** Sets the study's result beside the paper's figure, which is left as the reader had it. */
  beside<S extends AnyScene>(scene: S | null, result: (scene: S) => StudyResult | Promise<StudyResult>): Promise<void>;
}

/** A figure of the paper's, with a place for the study's own. The two never share a chart. */
export function evidence(paperFigure: Node): Evidence {
  const study = slot();
  const element = html<Evidence>`<div class="evidence">
    <div>${paperFigure}</div>
    ${study}
  </div>`;
  const framed = ({report}: AnyScene, said: StudyResult): Node => {
    const name = report.manifest.bundled ? "The small bundled study" : "This study";
    return said instanceof Node
      ? html`<div class="study-side">
          <div class="study-label">${name}</div>
          ${said}
        </div>`
      : html`<p class="small muted">${name} cannot speak to this: it would need ${said.needs}.</p>`;
  };
  element.beside = async (scene, result) => {
    await study.show(
      scene
        ? Promise.resolve(scene)
            .then(result)
            .then((said) => framed(scene, said))
        : html`<div></div>`
    );
    element.classList.toggle("wide", study.querySelector(".study-side") !== null);
  };
  return element;
}
