import {html} from "htl";
import {groupingOf} from "../../lib/report/clusters.js";
import {pairFinding, runFinding, type Finding} from "../../lib/report/finding.js";
import {comparisonWarnings, runWarnings} from "../../lib/report/warnings.js";
import {withBands, type SceneCurves} from "../comparison/curves.js";
import {named, NAMES, type Scene} from "../comparison/scene.js";
import {failure} from "../ui/states.js";

/** The finding of each metric in one sentence, with how sure it is, and beside it whatever makes it unfair. */
export function findingPanel(scene: Scene, ...shown: SceneCurves[]): HTMLElement {
  const among = scene.comparison.samples.size > 0 ? "Among the filtered samples only: " : "";
  const sentences = shown.map((curves) => {
    const opening = among + (shown.length > 1 && curves.metric === "pass@k" ? "In pass@k, " : "");
    const {headline, sentence} = findingOf(scene, curves);
    const waiting = scene.parent
      ? `${headline}; the 95% band, which says how sure that is, is being worked out.`
      : sentence;
    const text = html`<p class="finding-sentence" role="status" aria-busy="true">
      ${named(scene, opening + waiting)}
    </p>`;
    withBands(curves)
      .then((banded) => text.replaceChildren(named(scene, opening + findingOf(scene, banded).sentence)))
      .catch((error) => text.after(failure(error)))
      .finally(() => text.removeAttribute("aria-busy"));
    return text;
  });
  const {notes} = findingOf(scene, shown[0]);
  return html`<section class="finding" aria-label="Finding">
    <div>
      ${sentences}${notes.length ? html`<p class="finding-notes small muted">${named(scene, notes.join(" "))}</p>` : null}
    </div>
    ${warningsNotice(scene)}
  </section>`;
}

/** With stand-ins for the names: pass its texts to `named`. */
export function findingOf({summary, rows}: Scene, {metric, k, curves, paired}: SceneCurves): Finding {
  return paired
    ? pairFinding(paired, NAMES, metric)
    : runFinding(NAMES.run, k, curves[0].value, rows.length, metric, groupingOf(summary, rows));
}

export function warningsNotice({summary, parent, run}: Scene): HTMLElement | null {
  const warnings = parent ? comparisonWarnings(summary, parent, run) : runWarnings(summary, run);
  if (!warnings.length) return null;
  return html`<div class="notice warnings">
    <strong>${parent ? "This comparison may be unfair" : "Read this curve with care"}</strong>
    <ul>
      ${warnings.map((warning) => html`<li>${warning}</li>`)}
    </ul>
  </div>`;
}
