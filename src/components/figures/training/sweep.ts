// What the figures of a training share.
import type {RunInfo} from "../../../lib/model/study.js";
import {pathOf, trainingOf, trainingsOf, type Training} from "../../../lib/model/training.js";
import {hasRun, sharedBy, type Shared} from "../../../lib/report/training/shared.js";
import {sweepOf, type Sweep} from "../../../lib/report/training/sweep.js";
import {averageSource, partsOf, sceneLink, sourceOf, type AnyScene, type Scene} from "../../comparison/scene.js";
import {startColour, trainingColours} from "../../ui/colours.js";

export const CHECKPOINTS = {
  needs: "checkpoints of a training, each added with its step, and the model that it started from"
};

/** The id of the Training page's section on problems. */
export const PROBLEMS_SECTION = "problem-by-problem";

export interface SceneSweep extends Sweep {
  /** Its start, its trainings and its benchmark, for a file's name. */
  name: string;
  /** The training of the scene's run, or else the first. */
  focus: Training;
  colour: (training: string) => string;
  startColour: string;
  source: string;
  /** Every line, for a legend. */
  legend: {name: string; colour: string}[];
}

export function sweepIn(scene: AnyScene): SceneSweep | null {
  const {runs} = scene.report.manifest;
  const sweep = sweepOf(
    runs,
    partsOf(scene).map(({summary}) => summary),
    scene.run.run
  );
  if (!sweep) return null;
  const {start, trainings, parts} = sweep;
  const [colour, first] = [trainingColours(runs), startColour(runs, start.name)];
  return {
    ...sweep,
    name: [start, ...trainings.slice(0, 4)]
      .map(({name}) => name)
      .concat(scene.comparison.benchmark)
      .join(" "),
    focus: trainingOf(trainings, scene.run.run) ?? trainings[0],
    colour,
    startColour: first,
    source: "parts" in scene ? averageSource(scene) : sourceOf(scene, parts[0].summary.runs, parts[0].rows),
    legend: [{name: start.name, colour: first}, ...trainings.map(({name}) => ({name, colour: colour(name)}))]
  };
}

/** Leads to what became of each problem on the way to a checkpoint. */
export function storiesLink(scene: AnyScene, {start}: Sweep, run: string): string | undefined {
  if (run === start.name) return undefined;
  return `${sceneLink(scene, "training", {run, parent: start.name})}#${PROBLEMS_SECTION}`;
}

/** One seed's way from its start to the scene's run, on the problems that every model on it has. */
export interface Path extends Shared {
  /** The start, and then each checkpoint. */
  runs: RunInfo[];
  source: string;
}

export function pathIn(scene: Scene): Path | null {
  const [infos, {run}] = [scene.report.manifest.runs, scene.run];
  const start = infos.filter(({name}) => name === trainingOf(trainingsOf(infos), run)?.start);
  const all = [...start, ...pathOf(infos, run)].filter(({name}) => hasRun(scene.summary, name));
  const runs = all.slice(0, all.findLastIndex(({name}) => name === run) + 1);
  const part =
    runs.length > 1 &&
    sharedBy(
      scene.summary,
      runs.map(({name}) => name)
    );
  return part ? {...part, runs, source: sourceOf(scene, part.summary.runs, part.rows)} : null;
}
