// The figures of routes, as functions of a comparison.
import {Refusal} from "../../lib/refusal.js";
import type {RouteTable} from "../../lib/report/routes/schema.js";
import type {ProblemDetail} from "../../lib/report/schema.js";
import {listed} from "../../lib/text/words.js";
import type {Scene} from "../comparison/scene.js";
import {orNeeds, type StudyResult} from "../figures/result.js";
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

export async function routesFigure(comparison: Compared, options: {also?: string[]} = {}): Promise<HTMLElement> {
  const {also = [], ...rest} = options;
  refuseOthers(rest, "only also");
  const {name, runs} = sceneIn(comparison).summary;
  const names = runs.map(({run}) => run);
  const unknown = also.find((run) => !names.includes(run));
  if (unknown) throw new Refusal(`${name} has no run named “${unknown}”.`, `It has ${listed(names, 12)}.`);
  const {newRoutesView} = await import("../figures/routes/new-routes.js");
  return ofAllRoutes(comparison, (scene, table) => newRoutesView(scene, table, also));
}

export async function distinctRoutesFigure(comparison: Compared): Promise<HTMLElement> {
  return ofAllRoutes(comparison, (await import("../figures/routes/distinct.js")).distinctView);
}

export async function routeStepsFigure(comparison: Compared): Promise<HTMLElement> {
  return ofAllRoutes(comparison, (await import("../figures/routes/by-step.js")).routeStepsView);
}

async function ofAllRoutes(
  comparison: Compared,
  draw: (scene: Scene, table: RouteTable) => StudyResult
): Promise<HTMLElement> {
  const [scene, {withRoutes}] = [sceneIn(comparison), await import("../figures/routes/with-routes.js")];
  return orNeeds(withRoutes(scene, (table) => draw(scene, table)));
}

async function problemOf({report, summary}: Scene, id: string): Promise<ProblemDetail> {
  const detail = await report.problem(summary.name, `${id}`);
  if (!detail) throw new Refusal(`There is no problem “${id}” in ${summary.name}.`, "Check its id.");
  return detail;
}
