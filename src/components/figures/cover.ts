import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {coverAt, coverCurve, covers} from "../../lib/stats/cover.js";
import {endLabels, labelMargin} from "../charts/labels.js";
import {MARGINS, plot} from "../charts/plot.js";
import {controlBar, slider} from "../ui/controls.js";
import {percent} from "../ui/format.js";
import {runName} from "../ui/colours.js";
import {named, NAMES, rowsLink, runsOf, sceneFigure, type Scene} from "../comparison/scene.js";
import {countsOf} from "../../lib/report/rows.js";
import {accuracyNote} from "../../lib/report/warnings.js";

const TAUS = Array.from({length: 20}, (_, i) => (i + 1) / 20);

/** Cover@τ: how many problems are solved reliably, for every standard of reliability. A stated τ is not kept in the address. */
export function coverView(scene: Scene, stated?: number): HTMLElement {
  const value = stated ?? 0.5;
  const stops = [...new Set([...TAUS, value])].sort((a, b) => a - b);
  const tau = slider("Required share of correct samples, τ", stops, {
    param: stated === undefined ? "tau" : undefined,
    value,
    format: (at) => percent(at, 0)
  });
  const runs = runsOf(scene).map((run) => {
    const counts = countsOf(run, scene.rows);
    return {name: run.run, colour: scene.colour(run.run), counts, steps: coverCurve(counts)};
  });
  const shares = (at: number) => runs.map(({counts}) => coverAt(counts, at));
  const tip = (at: number) =>
    [`τ = ${percent(at, 0)}`, ...shares(at).map((share, i) => `${percent(share)}  ${runs[i].name}`)].join("\n");
  const scale = {
    domain: [0, 1],
    ticks: 5,
    tickFormat: (share: number) => percent(share, 0),
    labelArrow: "none"
  } as const;
  const chart = (width: number) =>
    plot({
      ariaLabel: `Cover@τ against τ. ${tip(tau.value)}`,
      width,
      height: 300,
      ...MARGINS,
      marginRight: labelMargin(
        runs.map(({name}) => name),
        width
      ),
      x: {...scale, label: "Required share of correct samples, τ", labelAnchor: "center"},
      y: {...scale, label: "Cover@τ", grid: true, tickSize: 0},
      color: {type: "identity"},
      marks: [
        runs.map(({steps, colour}) =>
          Plot.line([{...steps[0], tau: 0}, ...steps], {
            x: "tau",
            y: "cover",
            curve: "step-before",
            z: null,
            stroke: () => colour,
            strokeWidth: 2.25
          })
        ),
        Plot.ruleX([tau.value], {strokeOpacity: 0.6}),
        endLabels(runs.map(({name, colour, steps}) => ({text: name, colour, x: 1, y: steps.at(-1)!.cover}))),
        Plot.tip(TAUS, Plot.pointerX({x: TAUS, y: (at: number) => shares(at)[0], title: tip, lineWidth: 30}))
      ]
    });
  const content = () => {
    const [first, second] = shares(tau.value).map((share) => percent(share));
    const reliably = `of problems at least ${percent(tau.value, 0)} of the time`;
    const links = runs.map(({name, colour, counts}, i) => {
      const rows = scene.rows.filter((_, problem) => covers(counts[problem], tau.value));
      return html.fragment`${i ? " and " : ""}${rowsLink(scene, rows)} for ${runName(name, colour)}`;
    });
    return {
      title: named(
        scene,
        second
          ? `${NAMES.run} solves ${second} ${reliably}, and ${NAMES.parent} ${first}`
          : `${NAMES.run} solves ${first} ${reliably}`
      ),
      subtitle: html`<span>That is ${links}.${accuracyNote(runsOf(scene))}</span>`
    };
  };
  const element = sceneFigure(scene, {
    call: () => ["coverFigure", {tau: tau.value}],
    ...content(),
    controls: controlBar(tau),
    chart,
    rows: runs.flatMap(({name, steps}) => steps.map((step) => ({run: name, ...step})))
  });
  tau.addEventListener("input", () => element.update(content()));
  return element;
}
