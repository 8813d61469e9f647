// The study's routes, beside the paper's claims on sharpening and on distillation.
import type {RunInfo} from "../../../lib/model/study.js";
import {comparedPairs} from "../../../lib/report/rows.js";
import {isPair, otherScene, type Scene} from "../../comparison/scene.js";
import {A_PAIR, type StudyResult} from "../../figures/result.js";
import {newRoutesView} from "../../figures/routes/new-routes.js";
import {withRoutes} from "../../figures/routes/with-routes.js";

export async function sharpening(scene: Scene): Promise<StudyResult> {
  return isPair(scene) ? withRoutes(scene, (table) => newRoutesView(scene, table)) : A_PAIR;
}

/** The first distilled run, with the others from its parent and the chosen run for contrast. */
export async function distillation(scene: Scene, distilled: readonly RunInfo[]): Promise<Node> {
  const [first, ...others] = comparedPairs(distilled, scene.summary);
  const own = await otherScene(scene, {...scene.comparison, run: first.run.run, parent: first.parent.run});
  const also = [...others, scene].filter(({parent}) => parent?.run === first.parent.run).map(({run}) => run.run);
  const said = own && (await withRoutes(own, (table) => newRoutesView(own, table, also)));
  return said instanceof Node ? said : new DocumentFragment();
}
