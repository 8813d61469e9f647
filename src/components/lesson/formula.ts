// Step 1, continued: the number that the tally was heading for, and the curve that it makes.
import {range} from "d3-array";
import {html} from "htl";
import {smallestN} from "../../lib/stats/count.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {meanPass, passAtK, passCurve} from "../../lib/stats/pass.js";
import {countsOf} from "../../lib/report/rows.js";
import {curveChart, curveRows, type Curve} from "../charts/curves.js";
import type {Scene} from "../comparison/scene.js";
import {count, percent, plural} from "../ui/format.js";
import {modelOf} from "./lesson.js";
import type {Table} from "./table.js";

export function formulaFigure({scene, figure}: Table): HTMLElement {
  const whole = scene && scene.rows.length > 1 ? [benchmarkCurve(scene)] : [];
  return figure({drawing: false}, ({ballot: {n, c}, k}) => {
    const ks = reportedKs(n);
    const curves = [{name: "This problem", colour: "var(--good)", k: ks, value: passCurve(n, c, ks)}, ...whole];
    const overall = whole[0]?.value[whole[0].k.indexOf(k)];
    return {
      title: `pass@${k} is ${percent(passAtK(n, c, k))} on this problem${overall === undefined ? "" : `, and ${percent(overall)} over all the problems`}`,
      subtitle: `${count(n - c)} of its ${count(n)} attempts ${n - c === 1 ? "is" : "are"} wrong.`,
      chart: (width) =>
        html`<div>${working(n, c, k, width)}${curveChart(curves, {width, height: 270, k, y: {domain: [0, 1]}})}</div>`,
      rows: () => curveRows(curves)
    };
  });
}

function benchmarkCurve(scene: Scene): Curve {
  const model = modelOf(scene);
  const counts = countsOf(model, scene.rows);
  const k = reportedKs(smallestN(counts));
  return {
    name: `All ${plural(counts.length, "problem")}`,
    colour: scene.colour(model.run),
    k,
    value: meanPass(counts, k)
  };
}

/** The chance of a miss, one card at a time. A product that has reached 0 goes no further. */
function working(n: number, c: number, k: number, width: number): HTMLElement {
  const factors = range(Math.min(k, n - c + 1)).map(
    (i) =>
      html`<span class="fraction"
        ><span>${n - c - i}</span><span class="visually-hidden">/</span><span>${n - i}</span></span
      >`
  );
  const room = width > 560 ? 6 : 3;
  const shown = factors.length > room ? [...factors.slice(0, room - 2), "…", factors.at(-1)] : factors;
  const pass = passAtK(n, c, k);
  return html`<dl class="working">
    <dt>${k === 1 ? "It is wrong" : `All ${k} wrong`}</dt>
    <dd>${shown.flatMap((factor, i) => (i ? [" × ", factor] : [factor]))} = ${percent(1 - pass)}</dd>
    <dt>Any right</dt>
    <dd>100% − ${percent(1 - pass)} = <b class="right">${percent(pass)}</b></dd>
  </dl>`;
}
