// The study's own result on each of the paper's points.
import {html} from "htl";
import {comparedPairs} from "../../../lib/report/stats.js";
import {fitted} from "../boundary/curves-view.js";
import {differenceChart, differenceCurve} from "../boundary/difference-chart.js";
import {histogramView} from "../boundary/histogram-view.js";
import {fullyMeasured} from "../boundary/measured.js";
import {
  boundaryHref,
  isPair,
  named,
  NAMES,
  sidesOf,
  sourceOf,
  wholeScene,
  type PairScene,
  type Scene
} from "../boundary/scene.js";
import {solvedView} from "../boundary/solved-view.js";
import {verdictOf, warningsNotice} from "../boundary/verdict-panel.js";
import {curveChart, curveRows} from "../../charts/curves.js";
import {entropyFigure} from "../measures/entropy.js";
import {perplexityFigure} from "../measures/perplexity.js";
import {figure} from "../../ui/figure.js";
import {count, percent, plural} from "../../ui/format.js";
import type {Testimony} from "./beside.js";
import {rlOutcomes, studyFamily, trainings} from "./family.js";
import {gapContent} from "./gap-chart.js";
import {stepsContent} from "./steps-chart.js";

const A_PAIR = {needs: "a run and its parent on the same problems"};

export function crossover(scene: Scene): Testimony | Promise<Testimony> {
  return isPair(scene) ? differenceFigure(scene) : A_PAIR;
}

export function solved(scene: Scene): Testimony {
  return isPair(scene) ? solvedView(scene) : A_PAIR;
}

export const histogram = histogramView;

export async function perplexity({report, summary}: Scene): Promise<Testimony> {
  return (
    (await perplexityFigure(report, summary.name)) ?? {
      needs: "its responses scored under the parent model, as the Measures page describes"
    }
  );
}

export async function entropy({report, summary}: Scene): Promise<Testimony> {
  return (
    (await entropyFigure(report, summary.name)) ?? {
      needs: "token entropy measured on a server, as the Measures page describes"
    }
  );
}

export function algorithms(scene: Scene): Testimony {
  const family = isPair(scene) && studyFamily(scene);
  if (!family) return A_PAIR;
  if (family.start.k.length === 1) return {needs: "more than one sample of each problem"};
  const content = gapContent(family);
  const caveat = rlOutcomes(family).length < 2 ? " It would take two RL trainings to compare algorithms." : "";
  return figure({
    ...content,
    subtitle: `${content.subtitle}${caveat}`,
    from: scene.report,
    source: familySource(scene, family)
  });
}

export function steps(scene: Scene): Testimony {
  const family = isPair(scene) && studyFamily(scene);
  if (!family || !trainings(family).length)
    return {needs: "two or more checkpoints of one training, each added with its step"};
  const subtitle =
    "There is no band here, and small moves may be noise. Each dot leads to that checkpoint’s comparison, which has one.";
  return figure({...stepsContent(family), subtitle, from: scene.report, source: familySource(scene, family)});
}

/** Every RL training of the family on one chart. */
export function settings(scene: Scene): Testimony {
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
  return figure({
    title: `At k = ${count(curves[0].k.at(-1))}, the ${ends.length} RL runs ${least === most ? `all score ${most}` : `score from ${least} to ${most}`}, against ${percent(curves[0].value.at(-1))} for ${family.start.name}`,
    subtitle: html`<a href=${boundaryHref(scene)}>Compare any two, with a band</a>`,
    from: scene.report,
    source: familySource(scene, family),
    chart: (width) => curveChart(curves, {width, height: 300, y: fitted(curves)}),
    rows: () => curveRows(curves)
  });
}

export async function distillation({report, summary}: Scene): Promise<Testimony> {
  const pairs = comparedPairs(
    report.manifest.runs.filter(({role}) => role === "distilled"),
    summary
  );
  if (!pairs.length) return {needs: "a run with the role “distilled”, and its parent"};
  return html`<div>
    ${await Promise.all(pairs.map(({run, parent}) => differenceFigure(wholeScene(report, summary, run, parent), true)))}
  </div>`;
}

async function differenceFigure(scene: PairScene, withWarnings = false): Promise<HTMLElement> {
  const full = (await fullyMeasured(scene))!;
  const comparison = full.comparison!;
  const {finding, sentence} = verdictOf(scene, full);
  const support = sentence.slice(finding.length + 2);
  return html`<div>
    ${figure({
      title: named(scene, finding),
      subtitle: html`<span
        >${named(scene, `${support[0].toUpperCase()}${support.slice(1)} The line is ${NAMES.run} minus ${NAMES.parent}.`)}
        <a href=${boundaryHref(scene)}>See the problems behind it</a></span
      >`,
      from: scene.report,
      source: sourceOf(scene),
      chart: (width) => differenceChart(comparison, {width, height: 300, ...sidesOf(scene)}),
      rows: () => curveRows([differenceCurve(comparison, "pass@k")])
    })}${withWarnings ? warningsNotice(scene) : null}
  </div>`;
}

function familySource({summary}: Scene, {problems}: {problems: number}): string {
  return `${summary.name}, ${plural(problems, "problem")}`;
}
