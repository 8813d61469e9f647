// Step 5, continued: what a large k costs.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {Paper} from "../../lib/paper/types.js";
import {meanTokens} from "../../lib/stats/equal-cost.js";
import {doublings} from "../../lib/stats/grid.js";
import type {Curve} from "../charts/curves.js";
import {endLabels, labelMargin} from "../charts/labels.js";
import {liveFigure} from "../charts/live-figure.js";
import {MARGINS, plot, xAxis, yAxis, type Chart} from "../charts/plot.js";
import {runsOf} from "../comparison/scene.js";
import {ROLE_COLOURS, runName} from "../ui/colours.js";
import {controlBar, slider} from "../ui/controls.js";
import {count, list, percent, plural} from "../ui/format.js";
import {benchmarkOf, hasCurves, passCurves, whyNoExample, type Lesson} from "./lesson.js";
import {standIn} from "./parts.js";

type Point = {run: string; k: number; tokens: number; pass: number};

export function costFigure(lesson: Lesson, paper: Paper): HTMLElement {
  const {scene} = lesson;
  const real = hasCurves(scene);
  const panel = paper.panels.find(({id}) => id === "2-math500-qwen2-5-7b")!;
  const [base] = panel.curves;
  const curves = real
    ? passCurves(scene)
    : [{name: panel.model, colour: ROLE_COLOURS.base, k: base.k, value: base.pass}];
  const lengths = real ? runsOf(scene).map((run) => meanTokens(run, scene.rows)) : [null];
  // Runs differ in length, so one assumed length is put on one run only.
  const counted = lengths.every((tokens) => tokens !== null);
  const shown = counted ? curves : curves.slice(0, 1);
  const problems = real ? scene.rows.length : panel.problems!;
  const stops = doublings(shown[0].k).map((i) => shown[0].k[i]);
  const k = slider("Attempts, k", stops, {param: "budget", value: stops[Math.floor(stops.length / 2)], format: count});
  const assumed = slider("Suppose an attempt takes", [100, 250, 500, 1000, 2000, 4000, 8000, 16000], {
    param: "tokens",
    value: 1000,
    format: (tokens) => `${count(tokens)} tokens`
  });

  const element = liveFigure(real ? scene.report : "paper", controlBar(k, !counted && assumed), () => {
    const priced = shown.map((curve, i) => ({...curve, tokens: counted ? lengths[i] : assumed.value}));
    const [{name, colour, tokens, value, k: ks}] = priced;
    const each = list(priced.map((curve) => `${count(curve.tokens)} for ${curve.name}`));
    const points = priced.flatMap(({name, k, value, tokens}) =>
      k.map((at, i) => ({run: name, k: at, tokens: at * tokens, pass: value[i]}))
    );
    return {
      title: html.fragment`For ${runName(name, colour)} to reach pass@${k.value} = ${percent(value[ks.indexOf(k.value)])} takes ${count(k.value * tokens)} tokens a problem, or ${count(k.value * tokens * problems)} for ${plural(problems, "problem")}`,
      subtitle: `Each dot doubles k. Tokens in an attempt, ${counted ? "on average" : "by your assumption"}: ${each}.`,
      source: real ? benchmarkOf(scene) : `Figure ${panel.figure}, ${panel.benchmark}`,
      chart: (width) => costChart(priced, points, stops, k.value, width),
      rows: points
    };
  });
  const why = real ? "This study has no token counts" : whyNoExample(lesson);
  return html`<div>
    ${counted ? null : standIn(why, `${real ? "" : "the curve is the paper’s and "}the length of an attempt is your assumption`)}${element}
  </div>`;
}

function costChart(
  curves: (Curve & {tokens: number})[],
  points: Point[],
  stops: number[],
  k: number,
  width: number
): Chart {
  const dots = points.filter((point) => stops.includes(point.k));
  const at = {x: "tokens", y: "pass"};
  const names = curves.map(({name}) => name);
  const title = (dot: Point) => `${dot.run}, k = ${dot.k}\n${percent(dot.pass)} for ${count(dot.tokens)} tokens`;
  return plot({
    ariaLabel: "pass@k against the tokens spent on each problem",
    width,
    height: 290,
    ...MARGINS,
    marginRight: labelMargin(names, width),
    color: {domain: names, range: curves.map(({colour}) => colour)},
    x: {...xAxis("Tokens for each problem"), zero: true, ticks: Math.max(3, width / 140)},
    y: {...yAxis("pass@k"), domain: [0, 1], ticks: 5, tickFormat: "%"},
    marks: [
      Plot.line(points, {...at, stroke: "run", strokeWidth: 2.25}),
      Plot.dot(dots, {...at, fill: "run", r: 3}),
      Plot.dot(dots, {...at, filter: (dot: Point) => dot.k === k, r: 7, strokeWidth: 2}),
      endLabels(
        curves.map(({name, colour, k, value, tokens}) => ({
          text: name,
          colour,
          x: k.at(-1)! * tokens,
          y: value.at(-1)!
        }))
      ),
      Plot.tip(dots, Plot.pointer({...at, title}))
    ]
  });
}
