// The figures of a column of the samples, and the split of the gain, as functions of a comparison.
import {parseFilter, type Condition} from "../../lib/model/filter.js";
import type {Behaviour} from "../figures/behaviour.js";
import {empty} from "../ui/states.js";
import {refuseOthers, sceneIn, type Compared} from "./comparison.js";

interface BehaviourOptions {
  /** Which values of the column count as having it. */
  when?: Condition;
}

export async function behaviourFigure(c: Compared, column: string, options?: BehaviourOptions): Promise<HTMLElement> {
  return drawn(c, column, options, (await import("../figures/behaviour.js")).shareView);
}

export async function behaviourAccuracyFigure(
  c: Compared,
  column: string,
  options?: BehaviourOptions
): Promise<HTMLElement> {
  return drawn(c, column, options, (await import("../figures/behaviour.js")).accuracyView);
}

export async function behaviourStepsFigure(
  c: Compared,
  column: string,
  options?: BehaviourOptions
): Promise<HTMLElement> {
  const {behaviourStepsView} = await import("../figures/behaviour-steps.js");
  const none = () => empty("The study cannot give this figure.", "It would need two checkpoints of one training.");
  return drawn(c, column, options, (behaviour) => behaviourStepsView(behaviour) ?? none());
}

export async function gainFigure(comparison: Compared): Promise<HTMLElement> {
  return (await import("../figures/gain.js")).gainView(sceneIn(comparison));
}

async function drawn(
  comparison: Compared,
  column: string,
  {when, ...rest}: BehaviourOptions = {},
  draw: (behaviour: Behaviour) => HTMLElement
): Promise<HTMLElement> {
  refuseOthers(rest, "only when");
  const [scene, {behaviourOf, noValues}] = [sceneIn(comparison), await import("../figures/behaviour.js")];
  const behaviour = await behaviourOf(
    scene,
    column,
    when === undefined ? when : parseFilter(JSON.stringify({[column]: when})).get(column)
  );
  return behaviour ? draw(behaviour) : noValues(scene, column);
}
