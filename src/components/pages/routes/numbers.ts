import {html} from "htl";
import {fewRuns} from "../../../lib/model/training.js";
import type {Scene} from "../../comparison/scene.js";
import {orNeeds} from "../../figures/result.js";
import {routeStepsView} from "../../figures/routes/by-step.js";
import {distinctView} from "../../figures/routes/distinct.js";
import {newRoutesView} from "../../figures/routes/new-routes.js";
import {withRoutes} from "../../figures/routes/with-routes.js";

/** Every figure that needs the routes of the whole benchmark, so that they share one offer to find them. */
export function routeNumbers(scene: Scene): Promise<HTMLElement> {
  const {runs} = scene.report.manifest;
  const siblings = runs.filter(({name, parent}) => parent === scene.parent?.run && name !== scene.run.run);
  const present = scene.summary.runs.map(({run}) => run).filter((run) => siblings.some(({name}) => name === run));
  const untrained = siblings.filter(({step}) => step === null).map(({name}) => name);
  const also = fewRuns(runs, present, untrained.slice(0, 3));
  return orNeeds(
    withRoutes(
      scene,
      async (table) =>
        html`<div>
          ${await orNeeds(newRoutesView(scene, table, also))}
          <h2>How many ways does it know?</h2>
          <p>A model that only sharpens finds its first route sooner, and finds fewer others.</p>
          ${await orNeeds(distinctView(scene, table))}
          <h2>From checkpoint to checkpoint</h2>
          ${await orNeeds(routeStepsView(scene, table))}
        </div>`
    )
  );
}
