import * as Plot from "@observablehq/plot";
import {flatGroup} from "d3-array";
import {html} from "htl";
import {leader, type Side} from "../../lib/stats/crossover.js";
import {listed} from "../../lib/text/words.js";
import {MARGINS, plot, withoutTabStops, type Chart} from "../charts/plot.js";
import {count, percent, plural} from "../ui/format.js";
import {
  isPair,
  named,
  NAMES,
  rowsHref,
  rowsLink,
  sidesOf,
  sceneFigure,
  type PairScene,
  type Scene
} from "../comparison/scene.js";
import {needsPair} from "./solved.js";
import {countsOf} from "../../lib/report/rows.js";
import {accuracyNote} from "../../lib/report/warnings.js";

/** Where "never" is drawn, apart from the rates just above it. */
const NEVER = -0.08;

interface Spot {
  parent: number;
  run: number;
  rows: number[];
}

/** Each problem's accuracy under the parent against that under the run. */
export function scatterView(scene: Scene): HTMLElement {
  if (!isPair(scene)) return needsPair("The plot of one run against another");
  const [parent, run] = [scene.parent, scene.run].map((each) => countsOf(each, scene.rows).map(({n, c}) => c / n));
  const spots = flatGroup(
    scene.rows.keys(),
    (i) => parent[i],
    (i) => run[i]
  ).map(([parent, run, places]): Spot => ({parent, run, rows: places.map((i) => scene.rows[i])}));
  const favouring = (side: Side | null) => scene.rows.filter((_, i) => leader(run[i] - parent[i]) === side);
  const [better, worse, level] = [favouring("run"), favouring("parent"), favouring(null)];
  return sceneFigure(scene, {
    call: ["scatterFigure"],
    title: named(
      scene,
      `${NAMES.run} is right more often on ${plural(better.length, "problem")}, and less often on ${count(worse.length)}`
    ),
    subtitle: html`<span
      >Each dot leads to its problems; a larger one holds several. Open the
      ${rowsLink(scene, better, `${count(better.length)} above`)} the diagonal, the
      ${rowsLink(scene, worse, `${count(worse.length)} below`)} it, or the
      ${rowsLink(scene, level, `${count(level.length)} on it`)}.${accuracyNote([scene.parent, scene.run])}</span
    >`,
    chart: (width) => scatterChart(scene, spots, width),
    rows: () => scene.rows.map((row, i) => ({problem: scene.summary.problems[row], parent: parent[i], run: run[i]}))
  });
}

function scatterChart(scene: PairScene, spots: Spot[], width: number): Chart {
  const {names} = sidesOf(scene);
  const place = (rate: number) => rate || NEVER;
  const axis = {
    domain: [NEVER, 1],
    inset: 12,
    ticks: [NEVER, 0.25, 0.5, 0.75, 1],
    tickFormat: (rate: number) => (rate < 0 ? "never" : percent(rate, 0)),
    tickSize: 0,
    grid: true,
    labelArrow: "none"
  } as const;
  const largest = spots.reduce((most, {rows}) => Math.max(most, rows.length), 1);
  const smallest = spots.length > 200 ? 2.6 : 4;
  const channels = {
    x: ({parent}: Spot) => place(parent),
    y: ({run}: Spot) => place(run),
    title: ({parent, run, rows}: Spot) =>
      `${rows.length > 1 ? "Problems" : "Problem"} ${listed(
        rows.map((row) => scene.summary.problems[row]),
        4
      )}\n${percent(parent)}  ${names.parent}\n${percent(run)}  ${names.run}`
  };
  const colour = ({parent, run}: Spot) =>
    run === parent ? "var(--muted)" : scene.colour(run > parent ? names.run : names.parent);
  const side = Math.min(width, 520);
  const chart = plot({
    ariaLabel: `Each problem's accuracy under ${names.parent} against that under ${names.run}`,
    width: side,
    height: Math.round(side * 0.82),
    ...MARGINS,
    x: {...axis, label: `Correct samples of ${names.parent}`, labelAnchor: "center"},
    y: {...axis, label: `Correct samples of ${names.run}`},
    r: {type: "identity"},
    color: {type: "identity"},
    marks: [
      Plot.line([NEVER, 1], {x: [NEVER, 1], y: [NEVER, 1], strokeOpacity: 0.4, strokeWidth: 1}),
      Plot.dot(spots, {
        x: channels.x,
        y: channels.y,
        r: ({rows}: Spot) =>
          Math.sqrt(rows.length) * Math.min(smallest, 13 / Math.sqrt(largest)) + (largest > 25 ? 1 : 0),
        fill: colour,
        fillOpacity: 0.55,
        href: ({rows}: Spot) => rowsHref(scene, rows),
        ariaLabel: channels.title
      }),
      Plot.tip(spots, Plot.pointer({...channels, lineWidth: 30}))
    ]
  });
  // Hundreds of dots would be as many tab stops. The subtitle's links lead to the same problems.
  return withoutTabStops(chart);
}
