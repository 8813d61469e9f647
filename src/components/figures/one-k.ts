import {html} from "htl";
import {intervalWords, labelledInterval} from "../../lib/report/one-k.js";
import {atOneK} from "../../lib/stats/band.js";
import {pairedInterval} from "../../lib/stats/one-k.js";
import type {SceneCurves} from "../comparison/curves.js";

/** The interval that papers report, at the k of the slider. It stands beside the band, and is never the finding. */
export function oneKNote({metric, k, strata, paired}: SceneCurves, at: number): HTMLElement | null {
  const i = k.indexOf(at);
  const found = paired && i >= 0 && pairedInterval(strata.map((stratum) => atOneK(stratum, i)));
  if (!found) return null;
  const interval = labelledInterval(
    at,
    found,
    strata.some(({clusters}) => clusters)
  );
  return html`<p class="one-k small muted">
    ${intervalWords(interval, metric)} ${interval.warning && html`<strong>${interval.warning}</strong>`} For a k that
    you picked after seeing the curves, use the band.
  </p>`;
}
