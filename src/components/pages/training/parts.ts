import {html} from "htl";
import {trainingOf, trainingsOf} from "../../../lib/model/training.js";
import {Refusal} from "../../../lib/refusal.js";
import {commonK, kChoices} from "../../../lib/report/training/by-step.js";
import {hasRun} from "../../../lib/report/training/shared.js";
import {partsOf, sceneLink, type AnyScene, type Scene} from "../../comparison/scene.js";
import {orNeeds, type StudyResult} from "../../figures/result.js";
import {PROBLEMS_SECTION, sweepIn, type SceneSweep} from "../../figures/training/sweep.js";
import {choice, type Control} from "../../ui/controls.js";
import {count} from "../../ui/format.js";
import {empty} from "../../ui/states.js";

/** A view, or why there is none. */
export async function shown(view: () => StudyResult | Promise<StudyResult>): Promise<Node> {
  try {
    return await orNeeds(view());
  } catch (error) {
    if (error instanceof Refusal) return empty(error.problem, error.fix);
    throw error;
  }
}

/** Null also where the runs share no problem, which the figure then says. */
export function sweepOrNone(scene: AnyScene): SceneSweep | null {
  try {
    return sweepIn(scene);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** The k of the second chart. Null where there is no choice. */
export function kChoice(scene: AnyScene): Control<number> | null {
  const sweep = sweepOrNone(scene);
  const ks = sweep ? kChoices(sweep) : [];
  if (!sweep || ks.length < 2) return null;
  return choice("Samples per problem, k", ks, {param: "k", value: commonK(sweep), format: count, menu: ks.length > 7});
}

/** A view of one benchmark's problems. An average has none of its own. */
export function ofProblems(scene: AnyScene, view: (scene: Scene) => StudyResult): StudyResult {
  if (!("parts" in scene)) return view(scene);
  const links = scene.parts.map((part) => [
    " ",
    html`<a href=${sectionLink(part, part.run.run)}>${part.summary.name}</a>`
  ]);
  return empty(
    "This figure is of one benchmark’s problems.",
    html`<span class="links">Choose one:${links.flat()}</span>`
  );
}

/** The same checkpoint under the other training seeds. */
export function seedLinks(scene: AnyScene): Node | string {
  const {run} = scene.run;
  const {checkpoints = []} = trainingOf(trainingsOf(scene.report.manifest.runs), run) ?? {};
  const seeds = checkpoints.find(({runs}) => runs.some(({name}) => name === run))?.runs ?? [];
  const others = seeds.filter(({name}) => name !== run && partsOf(scene).every(({summary}) => hasRun(summary, name)));
  if (others.length === 0) return "";
  const links = others.map(({name}) => [" ", html`<a href=${sectionLink(scene, name)}>${name}</a>`]);
  return html`<span class="links">It follows one training seed. The others:${links.flat()}</span>`;
}

function sectionLink(scene: AnyScene, run: string): string {
  return `${sceneLink(scene, "training", {run})}#${PROBLEMS_SECTION}`;
}
