// Both numbers about routes, at each checkpoint of every training from one starting model.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {routesByStep} from "../../../lib/report/routes/by-step.js";
import type {RouteTable} from "../../../lib/report/routes/schema.js";
import {leftOutNote} from "../../../lib/report/training/sweep.js";
import {multiples} from "../../charts/multiples.js";
import {stepsChart} from "../../charts/steps.js";
import {sceneFigure, sceneLink, type Scene} from "../../comparison/scene.js";
import {runName} from "../../ui/colours.js";
import {count, plural} from "../../ui/format.js";
import type {StudyResult} from "../result.js";
import {CHECKPOINTS, sweepIn} from "../training/sweep.js";
import {WITH_WORKING} from "./new-routes.js";

export function routeStepsView(scene: Scene, table: RouteTable): StudyResult {
  const sweep = sweepIn(scene);
  if (!sweep) return CHECKPOINTS;
  const found = routesByStep(table, sweep);
  if (!found) return WITH_WORKING;
  const {excess, distinct, checkpoints} = found;
  const {start, colour, startColour, source, legend} = sweep;
  const href = (run: string) =>
    run === start.name ? undefined : `${sceneLink(scene, "routes", {run, parent: start.name})}#new-routes`;
  const inPlace = {x: "step", y1: "lower", y2: "upper", strokeOpacity: 0.45, strokeWidth: 1.5};
  const intervals = () => Plot.ruleX(checkpoints, {...inPlace, stroke: ({training}) => colour(training)});
  const options = {colour, startColour, href};
  const cells = [
    {chart: (width: number, height: number) => stepsChart(excess, {...options, width, height, under: intervals()})},
    {chart: (width: number, height: number) => stepsChart(distinct, {...options, width, height, y: {zero: true}})}
  ];
  const above = checkpoints.filter(({lower}) => lower !== null && lower > 0).length;
  const name = () => runName(start.name, startColour);
  const some = above
    ? `${count(above)} of ${plural(checkpoints.length, "checkpoint")} clearly ${above > 1 ? "take" : "takes"}`
    : "No checkpoint clearly takes";
  return sceneFigure(scene, {
    call: ["routeStepsFigure"],
    title: html`<span>${some} more new routes than ${name()} does against itself</span>`,
    subtitle: html`<span
      >The dashed rule is ${name()}. ${excess.note} ${distinct.note} ${leftOutNote(sweep.parts)} Click a checkpoint for
      its traces.</span
    >`,
    source,
    legend,
    chart: (width) => multiples(cells, {width, least: 340, height: 240, most: 2}),
    rows: checkpoints
  });
}
