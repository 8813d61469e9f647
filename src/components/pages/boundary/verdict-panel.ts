import {html} from "htl";
import {runVerdict, verdict, type Verdict} from "../../../lib/report/finding.js";
import {comparisonWarnings, runWarnings} from "../../../lib/report/warnings.js";
import {failure} from "../../ui/states.js";
import {measured, type Measured} from "./measured.js";
import {named, NAMES, type Scene} from "./scene.js";

/** The verdict in one sentence, with how sure it is, and beside it whatever makes the comparison unfair. */
export async function verdictPanel(scene: Scene): Promise<HTMLElement> {
  const first = (await measured(scene))!;
  const {finding, sentence, notes} = verdictOf(scene, first);
  const waiting = scene.parent
    ? `${finding}; the 95% band, which says how sure that is, is being worked out.`
    : sentence;
  const text = html`<p class="verdict-sentence" role="status" aria-busy="true">${named(scene, waiting)}</p>`;
  first
    .banded!.then((banded) => text.replaceChildren(named(scene, verdictOf(scene, banded).sentence)))
    .catch((error) => text.after(failure(error)))
    .finally(() => text.removeAttribute("aria-busy"));
  return html`<section class="verdict" aria-label="Verdict">
    <div>
      ${text}${notes.length ? html`<p class="verdict-notes small muted">${named(scene, notes.join(" "))}</p>` : null}
    </div>
    ${warningsNotice(scene)}
  </section>`;
}

/** With stand-ins for the names: pass its texts to `named`. */
export function verdictOf({rows}: Scene, {measure, k, curves, comparison}: Measured): Verdict {
  return comparison ? verdict(comparison, NAMES, measure) : runVerdict(NAMES.run, k, curves[0].value, rows.length);
}

export function warningsNotice(scene: Scene): HTMLElement | null {
  const {summary, parent, run} = scene;
  const warnings = parent ? comparisonWarnings(summary, parent, run, scene) : runWarnings(summary, run, scene);
  if (!warnings.length) return null;
  return html`<div class="notice warnings">
    <strong>${parent ? "This comparison may be unfair" : "Read this curve with care"}</strong>
    <ul>
      ${warnings.map((warning) => html`<li>${warning}</li>`)}
    </ul>
  </div>`;
}
