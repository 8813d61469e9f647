// CoT-pass@k beside pass@k, and a small copy of it for the workbench.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {CotCurve} from "../../lib/report/review/outcome.js";
import type {Report} from "../../lib/report/report.js";
import {curveChart, curveRows, type Curve} from "../charts/curves.js";
import {runColours, runName} from "../ui/colours.js";
import {figure, type FigureOptions} from "../ui/figure.js";
import {count, list, percent} from "../ui/format.js";
import {basisOf, notebookButton, sceneOf, type Scene} from "../comparison/scene.js";

export interface CotView {
  curves: CotCurve[];
  headline: string;
  /** Whether a model's labels are among those that count. */
  byModel: boolean;
  blind: boolean;
}

/** These figures always count overrulings, on top of the verdicts that are chosen. */
export function reviewedBasis(scene: Scene): string {
  return `${scene.summary.name}, ${basisOf(scene, undefined, [])}, with reviewers’ overrulings`;
}

/** The workbench judges the graders' verdicts, and counts overrulings as they are given. So `reviewed` is where it ends. */
export function underReview(scene: Scene): Scene | Promise<Scene> {
  const {report, comparison} = scene;
  return comparison.verdicts === "reviewed" ? sceneOf(report, {...comparison, verdicts: "standing"}) : scene;
}

export function cotFigures(report: Report): {
  live: HTMLElement;
  full: HTMLElement;
  show(scene: Scene, view: CotView): void;
} {
  const colour = runColours(report.manifest.runs);
  const action = html`<span></span>`;
  const blank = (height: number): FigureOptions => ({
    title: "",
    from: report,
    chart: () => html`<div style=${{height: `${height}px`}}></div>`
  });
  const [live, plain, checked] = [figure(blank(190)), figure(blank(320)), figure({...blank(320), action})];

  function show(scene: Scene, {curves, headline, byModel, blind}: CotView): void {
    action.replaceChildren(notebookButton(scene, ["cotFigure", {models: byModel}]));
    const line = ({run, k}: CotCurve): Omit<Curve, "value"> => ({name: run, colour: colour(run), k});
    const passes = curves.map((curve) => ({...line(curve), value: curve.pass}));
    const bands = curves.map((curve) => ({...line(curve), value: curve.upper, lower: curve.lower, upper: curve.upper}));
    const y = {domain: [0, Math.max(0.01, ...curves.map(({pass}) => pass.at(-1) ?? 0))]};
    const under = (): Plot.Markish[] =>
      curves.flatMap(({run, k, pass, lower}) => [
        Plot.line(k, {x: k, y: pass, strokeOpacity: 0.45, strokeDasharray: "3 3"}),
        Plot.line(k, {x: k, y: lower, stroke: colour(run), strokeWidth: 1})
      ]);
    const atEnd = (metric: string, value: (curve: CotCurve) => string): string =>
      `${metric}@${count(curves[0].k.at(-1))} is ${list(curves.map((curve) => `${value(curve)} for ${curve.run}`))}`;
    const range = ({lower, upper}: CotCurve): string =>
      [...new Set([percent(lower.at(-1)), percent(upper.at(-1))])].join(" to ");
    const verdicts = reviewedBasis(scene);
    const source = `${verdicts}${byModel ? ", includes model-labelled traces" : ""}`;
    const rowsOf = (lines: Curve[]) => () => curveRows(lines).map((row) => ({...row, counted: source}));

    plain.update({
      title: atEnd("pass", ({pass}) => percent(pass.at(-1))),
      subtitle: "A correct answer counts however it was reached. Verdicts that a reviewer overruled are changed.",
      chart: (width) => curveChart(passes, {width, height: 320, y}),
      source: verdicts,
      rows: rowsOf(passes)
    });
    checked.update({
      title: atEnd("CoT-pass", range),
      subtitle:
        "The reasoning must be valid too. The thick line takes every open trace as valid, and the thin line none, so it mostly shows how much was read. Dashes are pass@k.",
      source,
      chart: (width) => curveChart(bands, {width, height: 320, y, label: "CoT-pass@k", under: under()}),
      rows: rowsOf(bands)
    });
    live.update({
      title: headline,
      source: verdicts,
      subtitle: html`<span
        >${curves.map(({run}, i) => [i > 0 ? " and " : "", runName(run, colour(run))]).flat()}${byModel ? ", with model-labelled traces" : ""}.
        ${blind ? "It moves each time you leave a problem." : ""}</span
      >`,
      chart: (width) => curveChart(bands, {width, height: 190, y, label: "CoT-pass@k", under: under(), marginRight: 14})
    });
  }
  return {live, full: html`<div class="columns">${plain}${checked}</div>`, show};
}
