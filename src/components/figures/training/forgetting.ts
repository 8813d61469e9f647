import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {countsIn} from "../../../lib/report/training/shared.js";
import {lossesAlong, lossesK, type Losses} from "../../../lib/stats/forgetting.js";
import {endLabels, labelMargin} from "../../charts/labels.js";
import {multiples} from "../../charts/multiples.js";
import {MARGINS, plot, yAxis, type Chart} from "../../charts/plot.js";
import {stepScale} from "../../charts/steps.js";
import {sceneFigure, type Scene} from "../../comparison/scene.js";
import {runName} from "../../ui/colours.js";
import {count, decimal, plural} from "../../ui/format.js";
import type {StudyResult} from "../result.js";
import {pathIn} from "./sweep.js";

type Point = Losses & {run: string; step: number};

interface Line {
  key: keyof Losses;
  name: string;
  /** Chance has none. */
  colour?: string;
}

/** Problems lost and gained at each checkpoint, at equal k, beside what chance alone would give. */
export function forgettingView(scene: Scene): StudyResult {
  const path = pathIn(scene);
  if (!path || path.runs.length < 3) return {needs: "two or more checkpoints on the way to the chosen run"};
  const [start, ...checkpoints] = path.runs;
  const byRun = path.runs.map(({name}) => countsIn(path, name));
  const k = lossesK(byRun);
  if (k === 0) return {needs: `more than one sample of each problem from ${start.name}`};
  const points = lossesAlong(byRun, k).map((losses, i): Point => ({
    run: checkpoints[i].name,
    step: checkpoints[i].step ?? 0,
    ...losses
  }));
  const last = points[points.length - 1];
  const [before, after] = [start.name, last.run].map(scene.colour);
  const panels: [string, Line[]][] = [
    [
      "Against the start",
      [
        {key: "lost", name: "lost", colour: before},
        {key: "gained", name: "learnt", colour: after},
        {key: "byChance", name: "by chance"}
      ]
    ],
    [
      "Against the start and every earlier checkpoint",
      [
        {key: "forgotten", name: "lost", colour: before},
        {key: "forgottenByChance", name: "by chance"}
      ]
    ]
  ];
  const cells = panels.map(([title, lines]) => ({
    title,
    chart: (width: number, height: number) =>
      lossesChart(
        points,
        lines.filter(({key}) => last[key] !== null),
        width,
        height
      )
  }));
  const second =
    last.forgottenByChance === null
      ? "Against every earlier checkpoint it cannot be given, because sampling stopped early."
      : "Against every earlier checkpoint, it is what would be lost if all their samples were dealt out afresh.";
  return sceneFigure(scene, {
    call: ["forgettingFigure"],
    title: html`<span
      >At k = ${count(k)}, ${runName(last.run, after)} has lost ${decimal(last.lost, 1)} of the problems that
      ${runName(start.name, before)} solves, where chance alone would lose ${decimal(last.byChance, 1)}</span
    >`,
    subtitle: `The numbers to expect if every model had ${plural(k, "sample")} of each problem. Against the start, chance is what differs between two sets of its own samples. ${second}`,
    source: path.source,
    chart: (width) => multiples(cells, {width, least: 340, height: 230, most: 2}),
    rows: points.map(({run, step, lost, gained, byChance, forgotten, forgottenByChance}) => ({
      ...{run, step, k, lost, learnt: gained, by_chance: byChance},
      ...{lost_from_any_earlier: forgotten, lost_from_any_earlier_by_chance: forgottenByChance}
    }))
  });
}

function lossesChart(points: Point[], lines: Line[], width: number, height: number): Chart {
  const last = points[points.length - 1];
  const marginRight = labelMargin(
    lines.map(({name}) => name),
    width
  );
  const describe = (point: Point): string =>
    [
      `${point.run}, step ${count(point.step)}`,
      ...lines.map(({key, name}) => `${decimal(point[key], 1)}  ${name}`)
    ].join("\n");
  return plot({
    ariaLabel: `Problems lost against training step. ${describe(last)}`,
    width,
    height,
    ...MARGINS,
    marginRight,
    x: stepScale(
      points.map(({step}) => step),
      width - MARGINS.marginLeft - marginRight
    ),
    y: {...yAxis("Problems"), zero: true, nice: true, ticks: 4},
    marks: [
      lines.map(({key, colour}) =>
        Plot.line(points, {
          x: "step",
          y: key,
          ...(colour
            ? {stroke: colour, strokeWidth: 2, marker: points.length <= 16}
            : {stroke: "var(--muted)", strokeDasharray: "4 4"})
        })
      ),
      endLabels(
        lines.map(({key, name, colour = "var(--muted)"}) => ({text: name, colour, x: last.step, y: last[key] ?? 0}))
      ),
      Plot.tip(points, Plot.pointerX({x: "step", y: lines[0].key, title: describe, maxRadius: 200}))
    ]
  });
}
