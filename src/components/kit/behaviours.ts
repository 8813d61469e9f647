// The figures of a column of the samples, and the split of the gain, as functions of a comparison.
import type {Condition} from "../../lib/model/filter.js";
import {Refusal} from "../../lib/refusal.js";
import {listed} from "../../lib/text/words.js";
import {runsOf} from "../comparison/scene.js";
import type {Behaviour} from "../figures/behaviour.js";
import {empty} from "../ui/states.js";
import {filterOf, refuseOthers, sceneIn, type Compared} from "./comparison.js";

interface BehaviourOptions {
  /** Which values of the column count as having it. */
  when?: Condition;
}

interface GroupsOptions {
  /** In place of the comparison's two. */
  runs?: string[];
  /** Only these of its problems, by id, and only the samples that also pass this filter. */
  problems?: string[];
  samples?: object;
}

export async function groupsFigure(c: Compared, column: string, options: GroupsOptions = {}): Promise<HTMLElement> {
  const {runs: names, problems, samples, ...rest} = options;
  refuseOthers(rest, "runs, problems and samples");
  const [scene, {groupsFigure, rowsOfAny}] = [sceneIn(c), await import("../figures/groups.js")];
  const {summary} = scene;
  const checkKnown = (what: string, asked: string[] = [], known: string[]): void => {
    const all = new Set(known);
    const unknown = asked.find((name) => !all.has(name));
    if (unknown !== undefined)
      throw new Refusal(`${summary.name} has no ${what} “${unknown}”.`, `It has ${listed(known, 12)}.`);
  };
  checkKnown(
    "run",
    names,
    summary.runs.map(({run}) => run)
  );
  checkKnown("problem", problems, summary.problems);
  const runs = names ? summary.runs.filter(({run}) => names.includes(run)) : runsOf(scene);
  const ids = problems && new Set(problems);
  const rows = (names ? rowsOfAny(runs) : scene.rows).filter((row) => ids?.has(summary.problems[row]) ?? true);
  return groupsFigure(scene, column, {rows, runs, filter: filterOf(samples), page: "traces"});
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

export async function gainSplitFigure(comparison: Compared): Promise<HTMLElement> {
  return (await import("../figures/gain-split.js")).gainSplitView(sceneIn(comparison));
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
    when === undefined ? when : filterOf({[column]: when}).get(column)
  );
  return behaviour ? draw(behaviour) : noValues(scene, column);
}
