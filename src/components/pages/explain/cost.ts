// Step 5, continued: what a large k costs.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {FEWEST_ATTEMPTS} from "./model/subject.js";
import {costOf, meanTokens} from "../../../lib/stats/equal-cost.js";
import {doublings, reportedKs} from "../../../lib/stats/grid.js";
import {meanPass} from "../../../lib/stats/pass.js";
import {countsOf} from "../../../lib/report/rows.js";
import type {Curve} from "../../charts/curves.js";
import {endLabels, labelMargin} from "../../charts/labels.js";
import {plot, type Chart} from "../../charts/plot.js";
import {ROLE_COLOURS, runName} from "../../ui/colours.js";
import {controlBar, slider} from "../../ui/controls.js";
import {count, list, percent, plural} from "../../ui/format.js";
import {whyNoExample, type Lesson} from "./lesson.js";
import {liveFigure, standIn} from "./parts.js";

type Priced = Curve & {tokens: number | null};

export function costFigure(lesson: Lesson): HTMLElement {
  const {report, subject, paper} = lesson;
  const real = subject !== null && subject.n >= FEWEST_ATTEMPTS;
  const panel = paper.panels.find(({id}) => id === "2-math500-qwen2-5-7b")!;
  const curves: Priced[] = real
    ? studyCurves(lesson)
    : [{name: panel.model, colour: ROLE_COLOURS.base, k: panel.curves[0].k, value: panel.curves[0].pass, tokens: null}];
  // Runs differ in length, so one assumed length is put on one run only.
  const counted = curves.every(({tokens}) => tokens !== null);
  const shown = counted ? curves : curves.slice(0, 1);
  const problems = real ? subject.rows.length : panel.problems!;
  const stops = doublings(shown[0].k).map((i) => shown[0].k[i]);
  const k = slider("Attempts, k", stops, {param: "budget", value: stops[Math.floor(stops.length / 2)], format: count});
  const assumed = slider("Suppose an attempt takes", [100, 250, 500, 1000, 2000, 4000, 8000, 16000], {
    param: "tokens",
    value: 1000,
    format: (tokens) => `${count(tokens)} tokens`
  });

  const element = liveFigure(real ? report : "paper", controlBar(k, !counted && assumed), () => {
    const priced = shown.map((curve) => ({...curve, tokens: counted ? curve.tokens! : assumed.value}));
    const [{name, colour, tokens, value, k: ks}] = priced;
    const each = list(priced.map((curve) => `${count(curve.tokens)} for ${curve.name}`));
    const points = priced.flatMap((curve) => {
      const costs = costOf(curve.k, curve.tokens);
      return curve.k.map((at, i) => ({run: curve.name, k: at, tokens: costs[i], pass: curve.value[i]}));
    });
    return {
      title: html.fragment`For ${runName(name, colour)} to reach pass@${k.value} = ${percent(value[ks.indexOf(k.value)])} takes ${count(k.value * tokens)} tokens a problem, or ${count(k.value * tokens * problems)} for ${plural(problems, "problem")}`,
      subtitle: `Each dot doubles k. Tokens in an attempt, ${counted ? "on average" : "by your assumption"}: ${each}.`,
      source: real ? subject.source : `Figure ${panel.figure}, ${panel.benchmark}`,
      chart: (width) => costChart(priced, points, stops, k.value, width),
      rows: points
    };
  });
  const why = real ? "This study has no token counts" : whyNoExample(lesson);
  return html`<div>
    ${counted ? null : standIn(why, `${real ? "" : "the curve is the paper’s and "}the length of an attempt is your assumption`)}${element}
  </div>`;
}

function studyCurves({subject, colour}: Lesson): Priced[] {
  const {first, trained, rows, n} = subject!;
  const k = reportedKs(n);
  return (trained ? [first, trained] : [first]).map((run) => ({
    name: run.run,
    colour: colour(run.run),
    k,
    value: meanPass(countsOf(run, rows), k),
    tokens: meanTokens(run, rows)
  }));
}

type Point = {run: string; k: number; tokens: number; pass: number};

function costChart(curves: Priced[], points: Point[], stops: number[], k: number, width: number): Chart {
  const dots = points.filter((point) => stops.includes(point.k));
  const at = {x: "tokens", y: "pass"};
  const names = curves.map(({name}) => name);
  return plot({
    ariaLabel: "pass@k against the tokens spent on each problem",
    width,
    height: 290,
    marginTop: 28,
    marginLeft: 44,
    marginBottom: 40,
    marginRight: labelMargin(names, width),
    color: {domain: names, range: curves.map(({colour}) => colour)},
    x: {
      zero: true,
      label: "Tokens for each problem",
      labelAnchor: "center",
      labelArrow: "none",
      ticks: Math.max(3, width / 140),
      tickSize: 4
    },
    y: {domain: [0, 1], label: "pass@k", labelArrow: "none", ticks: 5, tickFormat: "%", tickSize: 0, grid: true},
    marks: [
      Plot.line(points, {...at, stroke: "run", strokeWidth: 2.25}),
      Plot.dot(dots, {...at, fill: "run", r: 3}),
      Plot.dot(
        dots.filter((dot) => dot.k === k),
        {...at, r: 7, strokeWidth: 2}
      ),
      endLabels(
        curves.map(({name, colour, k: ks, value, tokens}) => ({
          text: name,
          colour,
          x: ks.at(-1)! * tokens!,
          y: value.at(-1)!
        }))
      ),
      Plot.tip(
        dots,
        Plot.pointer({
          ...at,
          title: (dot: Point) => `${dot.run}, k = ${dot.k}\n${percent(dot.pass)} for ${count(dot.tokens)} tokens`
        })
      )
    ]
  });
}
