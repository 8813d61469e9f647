import {html} from "htl";
import {averageFinding, pairingWarnings} from "../../lib/report/average.js";
import {groupingOf} from "../../lib/report/clusters.js";
import {pairFinding, runFinding, type Finding} from "../../lib/report/finding.js";
import {scoreWords} from "../../lib/report/score.js";
import {withBands, type SceneCurves} from "../comparison/curves.js";
import {named, NAMES, partsOf, type AnyScene} from "../comparison/scene.js";
import {failure, slot} from "../ui/states.js";
import {getParam, setParams} from "../ui/url.js";

/** The finding of each metric in one sentence, with how sure it is, and beside it whatever makes it unfair. */
export function findingPanel(scene: AnyScene, ...shown: SceneCurves[]): HTMLElement {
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
    ${warningsNotice(scene)} ${scene.comparison.samples.size > 0 ? null : nextDetails(scene)}
  </section>`;
}

/** It is loaded and worked out only when it is opened. */
function nextDetails(scene: AnyScene): HTMLElement {
  const view = slot();
  const toggled = (): void => {
    if (details.isConnected) setParams({next: details.open || null});
    if (details.open && !view.hasChildNodes())
      void view.show(import("./next.js").then(({nextView}) => nextView(scene)));
  };
  const details = html<HTMLDetailsElement>`<details
    class="next"
    open=${getParam("next") === "true"}
    ontoggle=${toggled}
  >
    <summary>What should I buy next?</summary>
    ${view}
  </details>`;
  return details;
}

/** With stand-ins for the names: pass its texts to `named`. */
export function findingOf(scene: AnyScene, {metric: name, scored, k, curves, byProblem, paired}: SceneCurves): Finding {
  const metric = scored ? `${name} by the ${scoreWords(scored)}` : name;
  const grouping = "parts" in scene ? null : groupingOf(scene.summary, scene.rows);
  const finding = paired
    ? pairFinding(paired, NAMES, metric)
    : runFinding(NAMES.run, k, curves[0].value, byProblem[0].length, metric, grouping);
  return "parts" in scene ? averageFinding(finding, scene.parts) : finding;
}

export function warningsNotice(scene: AnyScene): HTMLElement | null {
  const warnings = pairingWarnings(partsOf(scene));
  if (!warnings.length) return null;
  return html`<div class="notice warnings">
    <strong>${scene.parent ? "This comparison may be unfair" : "Read this curve with care"}</strong>
    <ul>
      ${warnings.map((warning) => html`<li>${warning}</li>`)}
    </ul>
  </div>`;
}
