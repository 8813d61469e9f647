// The figures of routes, as functions of a comparison.
import type {RouteTable} from "../../lib/report/routes/schema.js";
import type {Scene} from "../comparison/scene.js";
import {orNeeds, type StudyResult} from "../figures/result.js";
import {problemOf, refuseOthers, refuseUnknownRuns, sceneIn, type Compared} from "./comparison.js";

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
  refuseUnknownRuns(name, also, names);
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
