// How many different correct routes k samples of a problem hold.
import * as Plot from "@observablehq/plot";
import {sort} from "d3-array";
import {html} from "htl";
import {distinctCurves, distinctSentence, routePairs} from "../../../lib/report/routes/compare.js";
import type {RouteTable} from "../../../lib/report/routes/schema.js";
import {firstSamplesNote} from "../../../lib/report/warnings.js";
import {endLabels, labelMargin} from "../../charts/labels.js";
import {kScale, MARGINS, plot, yAxis, type Chart} from "../../charts/plot.js";
import {isPair, named, NAMES, runsOf, sceneFigure, type Scene} from "../../comparison/scene.js";
import {count, decimal, plural} from "../../ui/format.js";
import {dataTable} from "../../ui/table.js";
import {A_PAIR, type StudyResult} from "../result.js";
import {foldedTable, mapLink} from "./traces-behind.js";

interface Point {
  run: string;
  k: number;
  routes: number;
}

export function distinctView(scene: Scene, table: RouteTable): StudyResult {
  if (!isPair(scene)) return A_PAIR;
  const pairs = routePairs(table, scene.summary, scene.parent, scene.run);
  const curves = distinctCurves(pairs);
  if (!curves) return {needs: "correct traces that work out values or hold a program"};
  const {k, atLargest, problems} = curves;
  const lines = (["parent", "run"] as const).map((side) =>
    k.map((k, i): Point => ({run: scene[side].run, k, routes: curves[side][i]}))
  );
  const figure = sceneFigure(scene, {
    call: ["distinctRoutesFigure"],
    title: named(scene, distinctSentence(atLargest, NAMES)),
    subtitle: `The mean over all ${plural(pairs.length, "problem")}, an unsolved one having none. At k = 1 it is pass@1. There is no band, and a lucky slip counts as a route. ${firstSamplesNote(runsOf(scene))}`,
    chart: (width) => distinctChart(lines, width, scene.colour),
    rows: lines.flat()
  });
  const differing = sort(
    problems.filter(({parent, run}) => parent !== run),
    ({parent, run}) => run - parent
  );
  const cell = (routes: number): string => decimal(routes, Number.isInteger(routes) ? 0 : 1);
  const behind = () =>
    dataTable(
      "Distinct correct routes by problem",
      ["Problem", scene.parent.run, scene.run.run],
      differing.map(({row, parent, run}) => [mapLink(scene, row, scene.summary.problems[row]), cell(parent), cell(run)])
    );
  if (differing.length > 0)
    figure
      .querySelector("figcaption")
      ?.before(foldedTable(`See the ${plural(differing.length, "problem")} on which they differ`, behind));
  return html`<div>${figure}</div>`;
}

function distinctChart(lines: Point[][], width: number, colour: (run: string) => string): Chart {
  const [points, ends] = [lines.flat(), lines.map((line) => line[line.length - 1])];
  const describe = ({run, k, routes}: Point): string => `${run}\nk = ${count(k)}: ${decimal(routes)} routes`;
  const marginRight = labelMargin(
    ends.map(({run}) => run),
    width
  );
  const place = {x: "k", y: "routes"};
  return plot({
    ariaLabel: `Distinct correct routes against k. ${ends.map(describe).join(". ")}`,
    width,
    height: 260,
    ...MARGINS,
    marginRight,
    x: kScale(ends[0].k, width - MARGINS.marginLeft - marginRight),
    y: {...yAxis("Distinct correct routes"), zero: true, nice: true, ticks: 5},
    color: {type: "identity"},
    marks: [
      Plot.line(points, {...place, z: "run", stroke: ({run}: Point) => colour(run), strokeWidth: 2}),
      Plot.dot(ends, {...place, r: 3, fill: ({run}: Point) => colour(run)}),
      endLabels(ends.map(({run, k, routes}) => ({text: run, colour: colour(run), x: k, y: routes}))),
      Plot.tip(points, Plot.pointer({...place, title: describe}))
    ]
  });
}
