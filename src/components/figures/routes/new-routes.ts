// The share of a run's correct samples on routes that its parent never took, beside the parent's own.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {compareRoutes, routesFinding} from "../../../lib/report/routes/compare.js";
import type {RouteStats, RouteTable} from "../../../lib/report/routes/schema.js";
import {firstSamplesNote} from "../../../lib/report/warnings.js";
import {percentTick} from "../../../lib/text/words.js";
import {plot, xAxis, type Chart} from "../../charts/plot.js";
import {isPair, named, NAMES, runsOf, sceneFigure, sceneLink, sourceOf, type Scene} from "../../comparison/scene.js";
import {percent, plural, points} from "../../ui/format.js";
import {A_PAIR, type StudyResult} from "../result.js";
import {tracesBehind} from "./traces-behind.js";

export const WITH_WORKING = {needs: "problems that both runs solve, in traces that work out values or hold a program"};

const WHISKER = "The whisker is that interval, measured from the baseline.";

interface Row extends RouteStats {
  run: string;
  colour: string;
  href: string;
}

/** @param also Further runs to set against the same parent. */
export function newRoutesView(scene: Scene, table: RouteTable, also: readonly string[] = []): StudyResult {
  if (!isPair(scene)) return A_PAIR;
  const {summary, parent, colour} = scene;
  const own = compareRoutes(table, summary, parent, scene.run);
  if (!own) return WITH_WORKING;
  const others = summary.runs.filter((run) => also.includes(run.run) && !runsOf(scene).includes(run));
  const rows = [scene.run, ...others].flatMap((each): Row[] => {
    const {run} = each;
    const compared = each === scene.run ? own : compareRoutes(table, summary, parent, each);
    const href = `${sceneLink(scene, "routes", {run})}#new-routes`;
    return compared ? [{run, ...compared.stats, colour: colour(run), href}] : [];
  });
  const {headline, sentence, notes} = routesFinding(own.stats, NAMES);
  const solved = own.problems.map(({row}) => row);
  const gained = scene.rows.filter((row) => scene.run.c[row] > 0 && parent.c[row] === 0).length;
  if (gained > 0) notes.push(`This leaves out ${plural(gained, "problem")} that only ${NAMES.run} solves.`);
  const figure = sceneFigure(scene, {
    call: others.length ? ["routesFigure", {also: others.map(({run}) => run)}] : ["routesFigure"],
    title: named(scene, headline),
    subtitle: named(
      scene,
      [sentence, own.stats.lower === null ? "" : WHISKER, ...notes, firstSamplesNote(runsOf(scene))].join(" ")
    ),
    source: sourceOf(scene, runsOf(scene), solved),
    chart: (width) => newRoutesChart(rows, {width, parent: parent.run, parentColour: colour(parent.run)}),
    rows: rows.map(({run, problems, unseen, baseline, lower, upper}) => ({
      ...{parent: parent.run, run, problems},
      ...{unseen, baseline, lower, upper}
    }))
  });
  figure.querySelector("figcaption")?.before(tracesBehind(scene, own.problems));
  return html`<div>${figure}</div>`;
}

/** Two bars for each run. */
function newRoutesChart(
  rows: Row[],
  {width, parent, parentColour}: {width: number; parent: string; parentColour: string}
): Chart {
  const edge = (key: "lower" | "upper") => (row: Row) =>
    row[key] === null ? null : Math.min(1, Math.max(0, row.baseline + row[key]));
  const describe = ({run, unseen, baseline, lower, upper, problems}: Row): string =>
    `${run}: ${percent(unseen)}\n${parent} against itself: ${percent(baseline)}\n` +
    `${points(unseen - baseline)} points${lower === null ? "" : ` (${points(lower)} to ${points(upper)})`}, on ${plural(problems, "problem")}`;
  const largest = Math.max(0.1, ...rows.flatMap((row) => [row.unseen, row.baseline, edge("upper")(row) ?? 0]));
  const [OWN, BASE] = [-6, 13];
  const bar = {y: "run", x1: 0, strokeLinecap: "butt"};
  const label = {y: "run", textAnchor: "start", dx: 6} as const;
  return plot({
    ariaLabel: `Correct samples on routes that ${parent} never took. ${rows.map(describe).join(". ")}`,
    width,
    height: 54 + 68 * rows.length,
    marginTop: 10,
    marginBottom: 44,
    marginLeft: 10,
    marginRight: 52,
    x: {
      ...xAxis("Correct samples on a new route"),
      domain: [0, largest],
      nice: true,
      ticks: 5,
      tickFormat: percentTick
    },
    y: {type: "point", domain: rows.map(({run}) => run), axis: null, padding: 0.5},
    color: {type: "identity"},
    marks: [
      Plot.text(rows, {
        y: "run",
        x: 0,
        dy: -24,
        textAnchor: "start",
        text: ({run, unseen}: Row) => `${run}: ${percent(unseen)}`,
        fill: "colour",
        fontWeight: 650
      }),
      Plot.ruleY(rows, {
        ...bar,
        x2: "unseen",
        dy: OWN,
        stroke: "colour",
        strokeWidth: 18,
        href: "href",
        ariaLabel: describe
      }),
      Plot.ruleY(rows, {...bar, x2: "baseline", dy: BASE, stroke: parentColour, strokeWidth: 10}),
      Plot.ruleY(rows, {y: "run", x1: edge("lower"), x2: edge("upper"), dy: OWN, stroke: "var(--ink)", marker: "tick"}),
      Plot.text(rows, {
        ...label,
        x: "baseline",
        dy: BASE,
        fill: parentColour,
        text: ({baseline}: Row) => percent(baseline) + ((1 - baseline / largest) * width > 150 ? ", baseline" : "")
      }),
      Plot.tip(rows, Plot.pointerY({y: "run", x: "unseen", title: describe, lineWidth: 40}))
    ]
  });
}
