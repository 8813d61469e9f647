import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {namesOf} from "../../../lib/model/training.js";
import {compareIn, reachOf} from "../../../lib/report/training/shared.js";
import {leftOutNote} from "../../../lib/report/training/sweep.js";
import {firstLeader, leader, type Crossover} from "../../../lib/stats/crossover.js";
import {endLabels, labelMargin} from "../../charts/labels.js";
import {kScale, MARGINS, plot, withoutTabStops, yAxis, type Chart} from "../../charts/plot.js";
import {stepScale} from "../../charts/steps.js";
import {sceneFigure, sceneLink, type AnyScene} from "../../comparison/scene.js";
import {runName} from "../../ui/colours.js";
import {count, plural} from "../../ui/format.js";
import type {StudyResult} from "../result.js";
import {CHECKPOINTS, sweepIn, type SceneSweep} from "./sweep.js";

interface Crossing extends Crossover {
  training: string;
  step: number;
  runs: string[];
  /** The largest k that this checkpoint and the start both have. */
  n: number;
  /** The first k at which the start is ahead, and whether it is so from the outset. */
  from: number | null;
  behind: boolean;
}

/** At each checkpoint, the k from which the starting model is ahead. Each is searched up to its own n. */
export async function crossoversView(scene: AnyScene): Promise<StudyResult> {
  const sweep = sweepIn(scene);
  if (!sweep) return CHECKPOINTS;
  const {start, parts, focus, colour, startColour, source, legend} = sweep;
  if (reachOf(parts, start.name) === 1) return {needs: `more than one sample of each problem from ${start.name}`};
  const crossings = await crossingsOf(sweep);
  const own = crossings.filter(({training}) => training === focus.name);
  const crossed = own.filter(({from, behind}) => from !== null && !behind);
  const last = own[own.length - 1];
  const tally = `The curves cross that way at ${crossed.length} of ${plural(own.length, "checkpoint")}, and the band establishes ${crossed.filter(({established}) => established).length || "none"} of those crossovers`;
  const seeded = crossings.some(({runs}) => runs.length > 1);
  return sceneFigure(scene, {
    call: ["crossoversFigure"],
    title: html`<span
      >At step ${count(last.step)} of ${runName(focus.name, colour(focus.name))}, ${runName(start.name, startColour)}
      ${standing(last)}${crossed.length ? `. ${tally}` : ""}</span
    >`,
    subtitle: [
      `A dot is the first k at which ${start.name} is ahead, and is filled where the 95% band establishes a crossover.`,
      "Its bar spans the k at which the band supports neither lead.",
      `A triangle says that ${start.name} is never ahead, up to that checkpoint’s n.`,
      seeded ? "Seeds are averaged first. The band covers the choice of problems, and not of seeds." : "",
      leftOutNote(parts)
    ].join(" "),
    source,
    legend,
    name: () => `crossovers ${sweep.name}`,
    chart: (width) => crossoversChart(scene, sweep, crossings, Math.min(width, 820)),
    rows: crossings.map(({training, step, runs, n, from, observed, overtaker, interval, established}) => ({
      ...{training, step, runs: runs.join(" "), n, start_ahead_from: from, observed, overtaker},
      ...{interval_from: interval[0], interval_to: interval[1], established}
    }))
  });
}

async function crossingsOf({start, trainings, parts}: SceneSweep): Promise<Crossing[]> {
  const crossings: Crossing[] = [];
  for (const {name: training, checkpoints} of trainings) {
    for (const checkpoint of checkpoints) {
      // A band for each of many checkpoints would hold up the page.
      await new Promise((resume) => setTimeout(resume));
      const runs = namesOf(checkpoint);
      const {k, difference, crossover} = compareIn(parts, start.name, runs);
      const behind = firstLeader(difference) === "parent";
      const from = behind ? k[difference.findIndex((value) => leader(value) !== null)] : crossover.observed;
      crossings.push({...crossover, training, step: checkpoint.step ?? 0, runs, n: k[k.length - 1], from, behind});
    }
  }
  return crossings;
}

function standing({from, behind, n}: Crossing): string {
  if (from === null) return `is not ahead at any k up to ${count(n)}`;
  return `${behind ? "is the first to lead," : "overtakes it"} at k = ${count(from)}`;
}

function crossoversChart(scene: AnyScene, sweep: SceneSweep, crossings: Crossing[], width: number): Chart {
  const {start, trainings, colour} = sweep;
  const marginRight = labelMargin(
    trainings.map(({name}) => name),
    width
  );
  const place = {x: "step", y: ({from, n}: Crossing) => from ?? n};
  const describe = (crossing: Crossing): string =>
    `${crossing.training}, step ${count(crossing.step)}\n${start.name} ${standing(crossing)}` +
    (crossing.from === null || crossing.behind
      ? ""
      : `\nThe crossover is ${crossing.established ? "" : "not "}established`);
  const lines = trainings.map(({name}) => crossings.filter(({training}) => training === name));
  const r = lines.every(({length}) => length <= 16) ? 4.5 : 3;
  const marks = lines.flatMap((line, i) => {
    const style = {stroke: colour(line[0].training), dx: (i - (lines.length - 1) / 2) * r};
    const crossed = line.filter(({from, behind}) => from !== null && !behind);
    return [
      Plot.ruleX(crossed, {
        ...style,
        x: "step",
        y1: ({interval}) => interval[0],
        y2: ({interval, n}) => interval[1] ?? n,
        strokeWidth: r,
        strokeOpacity: 0.2
      }),
      Plot.line(line, {...style, x: "step", y: "from", strokeWidth: 1}),
      Plot.dot(line, {
        ...style,
        ...place,
        r,
        symbol: ({from}: Crossing) => (from === null ? "triangle" : "circle"),
        fill: ({established, behind}: Crossing) => (established && !behind ? style.stroke : "var(--paper)"),
        href: ({runs}: Crossing) => sceneLink(scene, "boundary", {run: runs[0], parent: start.name}),
        ariaLabel: describe
      })
    ];
  });
  const ends = lines.map((line) => line[line.length - 1]);
  const chart = plot({
    ariaLabel: `The k from which ${start.name} is ahead, against training step. ${ends.map(describe).join(". ")}`,
    width,
    height: 280,
    ...MARGINS,
    marginRight,
    x: {
      ...stepScale([sweep.startStep, ...crossings.map(({step}) => step)], width - MARGINS.marginLeft - marginRight),
      insetRight: 10
    },
    y: {
      ...kScale(Math.max(...crossings.map(({n}) => n)), 300),
      ...yAxis("Samples per problem, k"),
      labelAnchor: "top",
      inset: 6
    },
    color: {type: "identity"},
    symbol: {type: "identity"},
    marks: [
      ...marks,
      endLabels(ends.map((end) => ({text: end.training, colour: colour(end.training), x: end.step, y: place.y(end)}))),
      Plot.tip(crossings, Plot.pointer({...place, title: describe, lineWidth: 30}))
    ]
  });
  // The control at the top of the Boundary page leads to the same comparisons.
  return withoutTabStops(chart);
}
