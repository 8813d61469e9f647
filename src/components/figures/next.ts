import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {passStrata} from "../../lib/report/average.js";
import {whatNext} from "../../lib/report/next.js";
import type {Next} from "../../lib/report/stats-json.js";
import {
  adviceWords,
  assumptionWords,
  costWords,
  forecastWords,
  purchaseTable,
  RECORD_WORDS
} from "../../lib/report/next-words.js";
import {meanCurve} from "../../lib/stats/count.js";
import {curveChart, curveRows, type Curve} from "../charts/curves.js";
import {named, NAMES, partsOf, sceneFigure, type AnyScene} from "../comparison/scene.js";
import {count} from "../ui/format.js";
import {empty} from "../ui/states.js";
import {dataTable} from "../ui/table.js";
import {fitted} from "./curves.js";

/** What more problems or more samples would do for pass@k, and what they would cost. */
export function nextView(scene: AnyScene): HTMLElement {
  if (scene.comparison.samples.size > 0)
    return empty("Filtered samples cannot say what more samples would show.", "Clear the filter on samples.");
  const parts = partsOf(scene);
  const next = whatNext(parts);
  const [advice, ...more] = adviceWords(next);
  const [heads, ...rows] = purchaseTable(next);
  return html`<div class="next-view">
    <div>
      <p><strong>${advice}</strong> ${more.join(" ")}</p>
      ${dataTable("What more would buy", heads, rows)}
      <p class="small muted">${assumptionWords(parts)}</p>
    </div>
    ${forecastFigure(scene, next)}
  </div>`;
}

function forecastFigure(scene: AnyScene, next: Next): HTMLElement | null {
  const {n, forecast, cost} = next;
  if (!forecast) return null;
  const {k, strata} = passStrata(partsOf(scene));
  const [measured, fits]: Curve[][] = [[], []];
  for (const side of ["parent", "run"] as const) {
    const [name, value] = [scene[side]?.run, forecast[side]];
    if (name === undefined || !value) continue;
    const colour = scene.colour(name);
    measured.push({name, colour, k, value: meanCurve(strata.map((each) => meanCurve(each[side] ?? [])))});
    fits.push({name: `${name}, forecast`, colour, k: forecast.k, value, dashed: true});
  }
  const curves = [...measured.map((curve) => ({...curve, unlabelled: true})), ...fits];
  const beyond = {x1: n, x2: forecast.k.at(-1), fill: "currentColor", fillOpacity: 0.05};
  return sceneFigure(scene, {
    call: ["nextFigure"],
    title: named(scene, forecastWords(next, NAMES) ?? ""),
    subtitle:
      `Solid lines are measured, up to k = ${count(n)}. Dashed lines are a beta-binomial fit, and the shaded part is its forecast. ` +
      `${RECORD_WORDS} Measuring it would take ${costWords(cost.forecast)} more.`,
    chart: (width) => curveChart(curves, {width, height: 260, y: fitted(curves), under: [Plot.rect([0], beyond)]}),
    rows: () => curveRows(curves)
  });
}
