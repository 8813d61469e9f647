// The study's own result on each of the paper's points.
import {html} from "htl";
import {comparedPairs} from "../../../lib/report/rows.js";
import {fitted} from "../../figures/curves.js";
import {differenceChart, differenceCurve} from "../../charts/difference.js";
import {histogramView} from "../../figures/histogram.js";
import {curvesOf, withBands, type SceneCurves} from "../../comparison/curves.js";
import {otherScene, sceneLink, isPair, named, NAMES, sidesOf, sceneFigure, type Scene} from "../../comparison/scene.js";
import {solvedView} from "../../figures/solved.js";
import {findingOf, warningsNotice} from "../../figures/finding.js";
import {curveChart, curveRows} from "../../charts/curves.js";
import {entropyFigure} from "../../figures/entropy.js";
import {perplexityFigure} from "../../figures/perplexity.js";
import {count, percent} from "../../ui/format.js";
import type {StudyResult} from "./beside.js";
import {rlOutcomes, studyFamily, trainings} from "./family.js";
import {gapContent} from "./gap-chart.js";
import {stepsContent} from "./steps-chart.js";

const A_PAIR = {needs: "a run and its parent on the same problems"};

export function crossover(scene: Scene, curves: SceneCurves): Promise<StudyResult> {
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

export async function entropy(scene: Scene): Promise<StudyResult> {
  return (
    (await entropyFigure(scene.report, scene.summary.name, scene)) ?? {
      needs: "token entropy measured on a server, as the Measures page describes"
    }
  );
}

export function algorithms(scene: Scene): StudyResult {
  const family = isPair(scene) && studyFamily(scene);
  if (!family) return A_PAIR;
  if (family.start.k.length === 1) return {needs: "more than one sample of each problem"};
  const content = gapContent(family);
  const caveat = rlOutcomes(family).length < 2 ? " It would take two RL trainings to compare algorithms." : "";
  return sceneFigure(scene, {
    ...content,
    subtitle: `${content.subtitle}${caveat}`,
    source: family.source
  });
}

export function steps(scene: Scene): StudyResult {
  const family = isPair(scene) && studyFamily(scene);
  if (!family || !trainings(family).length)
    return {needs: "two or more checkpoints of one training, each added with its step"};
  const subtitle =
    "There is no band here, and small moves may be noise. Each dot leads to that checkpoint’s comparison, which has one.";
  return sceneFigure(scene, {...stepsContent(family), subtitle, source: family.source});
}

/** Every RL training of the family on one chart. */
export function settings(scene: Scene): StudyResult {
  const family = isPair(scene) && studyFamily(scene);
  const outcomes = family ? rlOutcomes(family) : [];
  if (!family || outcomes.length < 2) return {needs: "two or more separate RL trainings from one parent"};
  const members = [family.start, ...outcomes];
  const size = Math.min(...members.map(({k}) => k.length));
  const curves = members.map(({name, colour, k, pass}) => ({
    name,
    colour,
    k: k.slice(0, size),
    value: pass.slice(0, size)
  }));
  const ends = curves.slice(1).map(({value}) => value.at(-1)!);
  const [least, most] = [percent(Math.min(...ends)), percent(Math.max(...ends))];
  return sceneFigure(scene, {
    title: `At k = ${count(curves[0].k.at(-1))}, the ${ends.length} RL runs ${least === most ? `all score ${most}` : `score from ${least} to ${most}`}, against ${percent(curves[0].value.at(-1))} for ${family.start.name}`,
    subtitle: html`<a href=${sceneLink(scene, "boundary")}>Compare any two, with a band</a>`,
    source: family.source,
    chart: (width) => curveChart(curves, {width, height: 300, y: fitted(curves)}),
    rows: () => curveRows(curves)
  });
}

export async function distillation(scene: Scene): Promise<StudyResult> {
  const distilled = scene.report.manifest.runs.filter(({role}) => role === "distilled");
  const figures = comparedPairs(distilled, scene.summary).map(async ({run, parent}) => {
    const own = await otherScene(scene, {...scene.comparison, run: run.run, parent: parent.run});
    return own && html`<div>${await differenceFigure(own, await curvesOf(own))}${warningsNotice(own)}</div>`;
  });
  if (!figures.length) return {needs: "a run with the role “distilled”, and its parent"};
  return html`<div>${await Promise.all(figures)}</div>`;
}

async function differenceFigure(scene: Scene, curves: SceneCurves): Promise<StudyResult> {
  const banded = await withBands(curves);
  const {paired} = banded;
  if (!paired || !isPair(scene)) return A_PAIR;
  const {headline, sentence} = findingOf(scene, banded);
  const support = sentence.slice(headline.length + 2);
  return sceneFigure(scene, {
    title: named(scene, headline),
    subtitle: html`<span
      >${named(scene, `${support[0].toUpperCase()}${support.slice(1)} The line is ${NAMES.run} minus ${NAMES.parent}.`)}
      <a href=${sceneLink(scene, "boundary")}>See the problems behind it</a></span
    >`,
    chart: (width) => differenceChart(paired, {width, height: 300, ...sidesOf(scene)}),
    rows: () => curveRows([differenceCurve(paired, "pass@k")])
  });
}
