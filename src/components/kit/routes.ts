// The figures of routes, as functions of a comparison.
import {Refusal} from "../../lib/refusal.js";
import type {ProblemDetail} from "../../lib/report/schema.js";
import type {Scene} from "../comparison/scene.js";
import {refuseOthers, sceneIn, type Compared} from "./comparison.js";

export async function mapFigure(comparison: Compared, problem: string): Promise<HTMLElement> {
  const scene = sceneIn(comparison);
  return (await import("../figures/routes/map.js")).routeMap(scene, await problemOf(scene, problem));
}

export async function nearestFigure(
  comparison: Compared,
  problem: string,
  options: {run?: string; sample?: number} = {}
): Promise<HTMLElement> {
  const scene = sceneIn(comparison);
  const {run = scene.run.run, sample = 0, ...rest} = options;
  refuseOthers(rest, "run and sample");
  const {nearestFigure} = await import("../figures/routes/nearest.js");
  return nearestFigure(scene, await problemOf(scene, problem), {run, sample});
}

async function problemOf({report, summary}: Scene, id: string): Promise<ProblemDetail> {
  const detail = await report.problem(summary.name, `${id}`);
  if (!detail) throw new Refusal(`There is no problem “${id}” in ${summary.name}.`, "Check its id.");
  return detail;
}
