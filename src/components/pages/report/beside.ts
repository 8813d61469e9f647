import {html} from "htl";
import type {Scene} from "../boundary/scene.js";
import {failure} from "../../ui/states.js";

/** What a study has to say on one point: a view, or what it would need in order to speak. */
export type Testimony = Node | {needs: string};

export interface Evidence extends HTMLElement {
  /** Sets the study's result beside the paper's figure, which is left as the reader had it. */
  beside(scene: Scene | null, testimony: (scene: Scene) => Testimony | Promise<Testimony>): Promise<void>;
}

/** A figure of the paper's, with a place for the study's own. The two never share a chart. */
export function evidence(paperFigure: Node): Evidence {
  const study = html`<div></div>`;
  const element = html<Evidence>`<div class="evidence">
    <div>${paperFigure}</div>
    ${study}
  </div>`;
  let latest = 0;
  element.beside = async (scene, testimony) => {
    if (!scene) return;
    const turn = ++latest;
    element.setAttribute("aria-busy", "true");
    const said = await Promise.resolve(scene).then(testimony).catch(failure);
    if (turn !== latest) return;
    const name = scene.report.manifest.bundled ? "The small bundled study" : "This study";
    element.classList.toggle("wide", said instanceof Node);
    study.replaceChildren(
      said instanceof Node
        ? html`<div class="study-side">
            <div class="study-label">${name}</div>
            ${said}
          </div>`
        : html`<p class="small muted">${name} cannot speak to this: it would need ${said.needs}.</p>`
    );
    element.removeAttribute("aria-busy");
  };
  return element;
}
