import * as Plot from "@observablehq/plot";
import {narrowed, runsIn, trainingOf, trainingsOf} from "../../lib/model/training.js";
import {shareOf} from "../../lib/stats/behaviour.js";
import {mean} from "../../lib/stats/count.js";
import {spreadOf} from "../../lib/stats/seeds.js";
import {changeWords} from "../../lib/text/words.js";
import {endLabels, labelMargin} from "../charts/labels.js";
import {MARGINS, plot, shareScale, xAxis, type Chart} from "../charts/plot.js";
import {trainingColours} from "../ui/colours.js";
import {count, percent, plural} from "../ui/format.js";
import {behaviourFrame, ofRun, rowsOfAll, tracesWith, type Behaviour} from "./behaviour.js";

interface Point {
  training: string;
  step: number;
  runs: string[];
  share: number;
  /** Between training seeds. */
  sd: number | null;
  colour: string;
  href?: string;
}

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

  const colourOf = trainingColours(all);
  const shareIn = (run: string): number => mean(ofRun(behaviour, run, rows).own.map(shareOf));
  const lines = trainings.map(({name, start, checkpoints}) => {
    // A start's own step, if it has one, is of another training.
    const origin = starts.filter((run) => run.name === start && (checkpoints[0].step ?? 0) > 0);
    return [...origin.map((run) => ({step: 0, runs: [run]})), ...checkpoints].map(({step, runs: seeds}): Point => {
      const runs = seeds.map(({name}) => name);
      const {mean: share, sd} = spreadOf(runs.map(shareIn));
      const shown = runs.find((run) => shareIn(run) > 0);
      const href = shown && tracesWith(behaviour, shown);
      return {training: name, step: step ?? 0, runs, share, sd, colour: colourOf(name), href};
    });
  });
  const own = lines[trainings.indexOf(trainingOf(trainings, scene.comparison.run) ?? trainings[0])];
  const [first, last] = [own[0], own[own.length - 1]];
  const hasSeeds = lines.flat().some(({sd}) => sd !== null);
  return behaviourFrame(behaviour, "behaviourStepsFigure", {
    title: `From step ${count(first.step)} to ${count(last.step)} of ${first.training}, the share with ${label} ${changeWords(first.share, last.share)}`,
    subtitle: `On the ${plural(rows.length, "problem")} that every checkpoint has.${hasSeeds ? " A dot is the mean of its training seeds, and a bar their standard deviation." : ""}`,
    chart: (width) => stepsChart(lines, width),
    rows: lines.flat().map(({training, step, runs, share, sd}) => ({training, step, runs: runs.join(" "), share, sd}))
  });
}

function stepsChart(lines: Point[][], width: number): Chart {
  const [points, ends] = [lines.flat(), lines.map((line) => line[line.length - 1])];
  const place = {x: "step", y: "share"};
  const describe = ({runs, step, share}: Point) => `${runs.join(", ")}\nStep ${count(step)}: ${percent(share)}`;
  const reach =
    (sign: number) =>
    ({share, sd}: Point) =>
      sd && Math.min(1, Math.max(0, share + sign * sd));
  const steps = [...new Set(points.map(({step}) => step))];
  return plot({
    ariaLabel: `Share of samples against training step. ${ends.map(describe).join(". ")}`,
    width,
    height: 280,
    ...MARGINS,
    marginRight: labelMargin(
      ends.map(({training}) => training),
      width
    ),
    x: {...xAxis("Training step"), ticks: steps.length <= 4 ? steps : 4, tickFormat: count},
    y: {...shareScale("Share of samples"), ...(points.every(({share}) => share === 0) && {domain: [0, 1]})},
    color: {type: "identity"},
    marks: [
      Plot.line(points, {...place, z: "training", stroke: "colour"}),
      Plot.ruleX(
        points.filter(({sd}) => sd),
        {x: "step", y1: reach(-1), y2: reach(1), stroke: "colour"}
      ),
      Plot.dot(points, {...place, r: steps.length > 20 ? 3 : 5, fill: "colour", href: "href", ariaLabel: describe}),
      endLabels(ends.map(({training, colour, step, share}) => ({text: training, colour, x: step, y: share}))),
      Plot.tip(points, Plot.pointer({...place, title: describe, lineWidth: 30}))
    ]
  });
}
