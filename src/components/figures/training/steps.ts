import {html} from "htl";
import {countedSeries, seriesOf} from "../../../lib/measures/series.js";
import {hasManyRuns} from "../../../lib/report/run-details.js";
import {commonK, passByStep, type Series} from "../../../lib/report/training/by-step.js";
import {leftOutNote} from "../../../lib/report/training/sweep.js";
import {changeWords} from "../../../lib/text/words.js";
import {multiples} from "../../charts/multiples.js";
import {stepsChart} from "../../charts/steps.js";
import {sceneFigure, sceneLink, type AnyScene} from "../../comparison/scene.js";
import {runName} from "../../ui/colours.js";
import {count} from "../../ui/format.js";
import {thenFuller} from "../../ui/states.js";
import type {StudyResult} from "../result.js";
import {CHECKPOINTS, storiesLink, sweepIn, type SceneSweep} from "./sweep.js";

interface StepsOptions {
  /** By default, the largest that every checkpoint has. */
  k?: number;
  /** Only pass@1 and pass@k, with a link to the rest. */
  brief?: boolean;
  /** Only pass@1 and pass@k, beside the full figure of another benchmark. */
  aside?: boolean;
}

/** pass@1, pass@k, ΔSE and entropy against the step, for every training from the scene's starting model. */
export async function stepsView(scene: AnyScene, options: StepsOptions = {}): Promise<StudyResult> {
  const {k: asked, aside = false, brief = aside} = options;
  const sweep = sweepIn(scene);
  if (!sweep) return CHECKPOINTS;
  const k = asked ?? commonK(sweep);
  const draw = (shown: Series[], columns = shown.length % 2 === 0 ? 2 : 3): HTMLElement =>
    stepsFigure(scene, sweep, shown, {k, brief, aside, columns});
  if (brief)
    return draw([...new Set([1, k])].map((each) => passByStep(sweep, each)).filter(({lines}) => lines.length > 0));
  const whole = async () => draw(await seriesOf(scene.report, sweep, k));
  // The entropies of many checkpoints weigh more than all their counts.
  return hasManyRuns(scene.report.manifest) ? thenFuller(draw(countedSeries(sweep, k), 2), whole) : whole();
}

function stepsFigure(
  scene: AnyScene,
  sweep: SceneSweep,
  shown: Series[],
  {k, brief, aside, columns}: Required<StepsOptions> & {columns: number}
): HTMLElement {
  const {start, colour, startColour, source, legend} = sweep;
  const href = (run: string) => storiesLink(scene, sweep, run);
  const domain = [sweep.startStep, Math.max(...shown[0].lines.flatMap(({points}) => points.map(({step}) => step)))];
  const cells = shown.map((series) => ({
    chart: (width: number, height: number) =>
      stepsChart(series, {width, height, colour, startColour, href, x: {domain}})
  }));
  const seeded = shown[0].lines.some(({points}) => points.some(({sd}) => sd !== null));
  const notes = [
    seeded ? "A line is the mean over training seeds, shaded to one standard deviation between them." : "",
    "There is no band here, and small moves may be noise.",
    ...shown.map(({note}) => note),
    leftOutNote(sweep.parts)
  ];
  const isOneOfSeveral = (aside || !brief) && scene.report.manifest.benchmarks.length > 1;
  const benchmark = "parts" in scene ? "average" : scene.summary.name;
  return sceneFigure(scene, {
    call: k === commonK(sweep) ? ["stepsFigure"] : ["stepsFigure", {k}],
    title: stepsTitle(sweep, shown, isOneOfSeveral ? `On ${benchmark}, from` : "From"),
    subtitle: html`<span
      >The dashed rule is ${runName(start.name, startColour)}. ${notes.filter(Boolean).join(" ")}
      ${brief && !aside ? html`<a href=${sceneLink(scene, "training")}>See what each checkpoint lost and learnt</a>` : "Click a checkpoint to see the problems that it lost and learnt."}</span
    >`,
    source,
    legend,
    name: () => `steps ${sweep.name}`,
    chart: (width) => multiples(cells, {width, least: 340, height: brief ? 200 : 240, most: columns}),
    rows: () =>
      shown.flatMap(({label, lines}) =>
        lines.flatMap(({training, points}) =>
          points.flatMap(({step, runs, values, mean, sd}) =>
            runs.map((run, i) => ({figure: label, training, step, run, value: values[i], mean_over_seeds: mean, sd}))
          )
        )
      )
  });
}

function stepsTitle({focus, colour}: SceneSweep, shown: Series[], opening: string): HTMLElement {
  const moves = shown.flatMap(({label, unit, lines}) => {
    const points = (unit === "share" && lines.find(({training}) => training === focus.name)?.points) || [];
    return points.length ? {label, first: points[0], last: points[points.length - 1]} : [];
  });
  const span = ({first, last}: (typeof moves)[number]): string => `step ${count(first.step)} to ${count(last.step)}`;
  const words = moves.map((move) => {
    const own = span(move) === span(moves[0]) ? "" : ` (${span(move)})`;
    return `${move.label} ${changeWords(move.first.mean, move.last.mean)}${own}`;
  });
  return html`<span
    >${opening} ${span(moves[0])} of ${runName(focus.name, colour(focus.name))}, ${words.join(", and ")}</span
  >`;
}
