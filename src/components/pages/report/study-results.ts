// The study's own result on each of the paper's points.
import {html} from "htl";
import {benchmarksWith, onBenchmark} from "../../../lib/model/comparison.js";
import type {RunInfo} from "../../../lib/model/study.js";
import {comparedPairs} from "../../../lib/report/rows.js";
import {differenceChart, differenceCurve} from "../../charts/difference.js";
import {histogramView} from "../../figures/histogram.js";
import {curvesOf, withBands, type SceneCurves} from "../../comparison/curves.js";
import {
  otherScene,
  sceneLink,
  isPair,
  named,
  NAMES,
  sidesOf,
  sceneFigure,
  type AnyScene,
  type Scene
} from "../../comparison/scene.js";
import {solvedView} from "../../figures/solved.js";
import {findingOf, warningsNotice} from "../../figures/finding.js";
import {curveRows} from "../../charts/curves.js";
import {entropyFigure} from "../../figures/entropy.js";
import {perplexityFigure} from "../../figures/perplexity.js";
import {afterPaint} from "../../ui/after-paint.js";
import {slot} from "../../ui/states.js";
import {A_PAIR, type StudyResult} from "../../figures/result.js";

export {algorithms, settings, steps} from "../../figures/trainings.js";

export function crossover(scene: AnyScene, curves: SceneCurves): Promise<StudyResult> {
  return differenceFigure(scene, curves);
}

export function solved(scene: Scene): StudyResult {
  return isPair(scene) ? solvedView(scene) : A_PAIR;
}

export const histogram = histogramView;

export async function perplexity(scene: Scene): Promise<StudyResult> {
  return (
    (await perplexityFigure(scene.report, scene.summary.name, scene)) ?? {
      needs: "its responses scored under the parent model, as the Measures page describes"
    }
  );
}

export async function routes(scene: Scene): Promise<StudyResult> {
  await afterPaint(scene);
  return (await import("./routes.js")).sharpening(scene);
}

export async function entropy(scene: Scene): Promise<StudyResult> {
  return (
    (await entropyFigure(scene.report, scene.summary.name, scene)) ?? {
      needs: "token entropy measured on a server, as the Measures page describes"
    }
  );
}

const distilledRuns = ({report}: Scene): RunInfo[] => report.manifest.runs.filter(({role}) => role === "distilled");

export async function distillation(scene: Scene): Promise<StudyResult> {
  const distilled = distilledRuns(scene);
  const figures = comparedPairs(distilled, scene.summary).map(async ({run, parent}) => {
    const own = await otherScene(scene, {...scene.comparison, run: run.run, parent: parent.run});
    return own && html`<div>${await differenceFigure(own, await curvesOf(own))}${warningsNotice(own)}</div>`;
  });
  if (!figures.length) return {needs: "a run with the role “distilled”, and its parent"};
  // Without them, one offer to find the routes is enough for a page.
  const routes =
    scene.report.manifest.benchmarks.some((each) => each.routes) &&
    afterPaint(scene).then(async () => (await import("./routes.js")).distillation(scene, distilled));
  return html`<div>${await Promise.all(figures)}${routes ? slot(routes) : null}</div>`;
}

/** On the scene's benchmark or, if that has no distilled run, on the first that has one. */
export async function distillationAnywhere(scene: Scene): Promise<StudyResult> {
  const {manifest} = scene.report;
  const having = distilledRuns(scene).flatMap(({name, parent}) => benchmarksWith(manifest, name, parent));
  if (having.length === 0 || having.includes(scene.summary.name)) return distillation(scene);
  return distillation((await otherScene(scene, onBenchmark(manifest, scene.comparison, having[0]))) ?? scene);
}

async function differenceFigure(scene: AnyScene, curves: SceneCurves): Promise<StudyResult> {
  const banded = await withBands(curves);
  const {paired} = banded;
  if (!paired || !isPair(scene)) return A_PAIR;
  const {headline, sentence} = findingOf(scene, banded);
  const support = sentence.slice(headline.length + 2);
  return sceneFigure(scene, {
    call: ["differenceFigure"],
    title: named(scene, headline),
    subtitle: html`<span
      >${named(scene, `${support[0].toUpperCase()}${support.slice(1)} The line is ${NAMES.run} minus ${NAMES.parent}.`)}
      <a href=${sceneLink(scene, "boundary")}>See the problems behind it</a></span
    >`,
    chart: (width) => differenceChart(paired, {width, height: 300, ...sidesOf(scene)}),
    rows: () => curveRows([differenceCurve(paired, "pass@k")])
  });
}
