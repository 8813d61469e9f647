import {html} from "htl";
import {namesOf, narrowed, trainingOf, trainingsOf} from "../../../lib/model/training.js";
import {gapWords} from "../../../lib/report/finding.js";
import {compareIn, hasRun, sharedBy} from "../../../lib/report/training/shared.js";
import {leftOutNote} from "../../../lib/report/training/sweep.js";
import {doublings} from "../../../lib/stats/grid.js";
import {spreadOf} from "../../../lib/stats/seeds.js";
import {curveRows} from "../../charts/curves.js";
import {differenceChart, differenceCurve} from "../../charts/difference.js";
import {labelMargin} from "../../charts/labels.js";
import {partsOf, sceneFigure, sourceOf, type AnyScene} from "../../comparison/scene.js";
import {runName} from "../../ui/colours.js";
import {count, decimal, percent, points} from "../../ui/format.js";
import {dataTable} from "../../ui/table.js";
import type {StudyResult} from "../result.js";

const SEEDS = {
  needs: "the chosen checkpoint under two or more training seeds, each added with --training-seed, and its parent"
};

/** The scene's checkpoint under each training seed, and their mean, against the model that they started from. */
export function seedsView(scene: AnyScene): StudyResult {
  const summaries = partsOf(scene).map(({summary}) => summary);
  const present = (run: string): boolean => summaries.every((summary) => hasRun(summary, run));
  const training = trainingOf(narrowed(trainingsOf(scene.report.manifest.runs), present), scene.run.run);
  const checkpoint = training?.checkpoints.find((each) => namesOf(each).includes(scene.run.run));
  if (!training?.start || !checkpoint || checkpoint.runs.length < 2) return SEEDS;
  const [start, runs] = [training.start, namesOf(checkpoint)];
  const parts = summaries.map((summary) => sharedBy(summary, [start, ...runs]));
  if (!parts.every((part) => part !== null)) return SEEDS;

  const compared = compareIn(parts, start, runs);
  const {k, parent, difference, band, agreeing, seeds} = compared;
  const names = {
    parent: start,
    run: checkpoint.step === null ? training.name : `${training.name} at step ${count(checkpoint.step)}`
  };
  const colours = {parent: scene.colour(start), run: scene.colour(runs[0])};
  const more = checkpoint.runs.map(({name, trainingSeed}, i) => ({
    name: trainingSeed == null ? name : `seed ${trainingSeed}`,
    colour: colours.run,
    k,
    value: seeds[i].map((value, at) => value - parent[at]),
    dashed: true
  }));
  const ends = [...new Set([0, k.length - 1])].map(
    (at) => `${gapWords(difference[at])} at k = ${count(k[at])} (${agreeing[at]} of ${runs.length} seeds agree)`
  );
  const line = (at: number): string[] => {
    const {mean, sd} = spreadOf(seeds.map((curve) => curve[at]));
    const limits = band ? `${points(band.lower[at])} to ${points(band.upper[at])}` : "–";
    const spread = `${percent(mean)} ± ${decimal(100 * (sd ?? NaN), 1)}`;
    return [
      count(k[at]),
      percent(parent[at]),
      spread,
      points(difference[at]),
      limits,
      `${agreeing[at]} of ${runs.length}`
    ];
  };
  const heads = ["k", start, "Mean ± sd", "Lead", "95% band", "Seeds that agree"];
  const table = dataTable("pass@k over seeds", heads, doublings(k).map(line));
  const chart = (width: number) => {
    const marginRight = labelMargin(
      more.map(({name}) => name),
      width
    );
    return differenceChart(compared, {
      width,
      height: 300,
      names: {...names, run: training.name},
      colours,
      metric: "mean",
      more,
      marginRight,
      label: "Difference in pass@k, points"
    });
  };
  return sceneFigure(scene, {
    call: ["seedsFigure"],
    title: html`<span
      >Against ${runName(start, colours.parent)}, ${runName(names.run, colours.run)} is ${ends.join(", and ")}</span
    >`,
    subtitle: `Each seed has its own pass@k, and their samples are never pooled. A seed agrees if it is on the same side as the mean. The 95% band is that of the mean: it covers the choice of problems, and not of seeds. ${leftOutNote(parts)}`,
    ...("rows" in scene && {source: sourceOf(scene, parts[0].summary.runs, parts[0].rows)}),
    legend: (["parent", "run"] as const).map((side) => ({name: names[side], colour: colours[side]})),
    chart: (width) =>
      html`<div class="beside">${chart(width < 1000 ? Math.min(width, 720) : width - 560)}${table}</div>`,
    rows: () => curveRows([differenceCurve(compared, "mean"), ...more])
  });
}
