import {narrowed, runsIn, trainingOf, trainingsOf} from "../../lib/model/training.js";
import {shareOf} from "../../lib/stats/behaviour.js";
import {mean} from "../../lib/stats/count.js";
import {spreadOf} from "../../lib/stats/seeds.js";
import {changeWords} from "../../lib/text/words.js";
import {stepsChart} from "../charts/steps.js";
import {trainingColours} from "../ui/colours.js";
import {count, plural} from "../ui/format.js";
import {behaviourFrame, ofRun, rowsOfAll, tracesWith, type Behaviour} from "./behaviour.js";

/** Its share at each checkpoint of each training. Null where no training has two. */
export function behaviourStepsView(behaviour: Behaviour): HTMLElement | null {
  const {scene, splits, label} = behaviour;
  const {runs: all} = scene.report.manifest;
  const trainings = narrowed(trainingsOf(all), (run) => splits.has(run)).filter(
    ({checkpoints}) => checkpoints.length > 1
  );
  const starts = all.filter(({name}) => splits.has(name) && trainings.some(({start}) => start === name));
  const rows = rowsOfAll(
    behaviour,
    [...starts, ...trainings.flatMap(runsIn)].map(({name}) => name)
  );
  if (trainings.length === 0 || rows.length === 0) return null;

  const shareIn = (run: string): number => mean(ofRun(behaviour, run, rows).own.map(shareOf));
  const lines = trainings.map(({name, start, checkpoints}) => {
    // A start's own step, if it has one, is of another training.
    const origin = starts.filter((run) => run.name === start && (checkpoints[0].step ?? 0) > 0);
    const points = [...origin.map((run) => ({step: 0, runs: [run]})), ...checkpoints].map(({step, runs: seeds}) => {
      const runs = seeds.map(({name}) => name);
      const values = runs.map(shareIn);
      return {step: step ?? 0, runs, values, ...spreadOf(values)};
    });
    return {training: name, points};
  });
  const own = lines[trainings.indexOf(trainingOf(trainings, scene.comparison.run) ?? trainings[0])];
  const [first, last] = [own.points[0], own.points[own.points.length - 1]];
  const hasSeeds = lines.some(({points}) => points.some(({sd}) => sd !== null));
  const href = (run: string) => (shareIn(run) > 0 ? tracesWith(behaviour, run) : undefined);
  return behaviourFrame(behaviour, "behaviourStepsFigure", {
    title: `From step ${count(first.step)} to ${count(last.step)} of ${own.training}, the share with ${label} ${changeWords(first.mean, last.mean)}`,
    subtitle: `On the ${plural(rows.length, "problem")} that every checkpoint has.${hasSeeds ? " A line is the mean over training seeds, shaded to one standard deviation between them." : ""}`,
    chart: (width) =>
      stepsChart(
        {label: "Share of samples", unit: "share", start: null, lines},
        {width, height: 280, colour: trainingColours(all), href}
      ),
    rows: lines.flatMap(({training, points}) =>
      points.map(({step, runs, mean: share, sd}) => ({training, step, runs: runs.join(" "), share, sd}))
    )
  });
}
