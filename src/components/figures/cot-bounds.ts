import * as Plot from "@observablehq/plot";
import type {BoundedCurve} from "../../lib/report/review/bounds.js";
import {curveChart, type Curve} from "../charts/curves.js";
import {reviewFigure, type Review} from "../comparison/review.js";
import {marked, withRuns} from "../ui/colours.js";
import {count, list, percent} from "../ui/format.js";

/** Between which curves CoT-pass@k must lie, from every label of every queue. */
export function cotBoundsView({scene, bounds: {curves, crossover}, reviewed, models}: Review): HTMLElement {
  const range = ({lower, upper}: BoundedCurve): string =>
    [...new Set([percent(lower.at(-1)), percent(upper.at(-1))])].join(" to ");
  const ranges = list(curves.map((curve) => `${range(curve)} for ${marked(curve.run)}`));
  const fate =
    crossover &&
    {
      survives: `They prove that the crossover of pass@k, at k = ${count(crossover.k)}, survives on these problems.`,
      falls: `They prove that the crossover of pass@k, at k = ${count(crossover.k)}, is gone.`,
      open: `They leave open whether the crossover of pass@k, at k = ${count(crossover.k)}, survives.`
    }[crossover.fate];
  const lines = curves.map(({run, k, lower, upper}): Curve => {
    return {name: run, colour: scene.colour(run), k, value: upper, lower, upper};
  });
  const under = curves.map(({run, k, lower}) =>
    Plot.line(k, {x: k, y: lower, stroke: scene.colour(run), strokeWidth: 1})
  );
  return reviewFigure(scene, {
    call: ["cotBoundsFigure", {models}],
    byModel: reviewed.some(({run, labelled}) => labelled.model > 0 && curves.some((curve) => curve.run === run)),
    title: withRuns(`However the rest is labelled, CoT-pass@${count(curves[0].k.at(-1))} is ${ranges}`, scene.colour),
    subtitle: `The thick lines take every unlabelled or ambiguous trace as valid, and the thin lines none. ${fate ?? ""}`,
    chart: (width) => curveChart(lines, {width, height: 280, label: "CoT-pass@k, at most", under}),
    rows: () =>
      curves.flatMap(({run, k, pass, lower, upper}) =>
        k.map((k, i) => ({run, k, pass: pass[i], at_least: lower[i], at_most: upper[i]}))
      )
  });
}
