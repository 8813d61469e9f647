import {html} from "htl";
import {canVote} from "../../../lib/model/study.js";
import {regions} from "../../../lib/stats/crossover.js";
import {meanGuess} from "../../../lib/stats/guessing.js";
import type {Measure} from "../../../lib/stats/metric.js";
import {gapWords} from "../../../lib/report/finding.js";
import {curveChart, curveRows, type Curve, type CurveChart} from "../../charts/curves.js";
import {choice, controlBar, toggle} from "../../ui/controls.js";
import {figure, type FigureOptions} from "../../ui/figure.js";
import {count, list, percent} from "../../ui/format.js";
import {kSlider, slideTo} from "../../ui/k-slider.js";
import {failure} from "../../ui/states.js";
import {differenceChart, differenceCurve} from "./difference-chart.js";
import {measured, type Measured} from "./measured.js";
import {readout} from "./readout.js";
import {isPair, named, NAMES, runsOf, sidesOf, sourceOf, type PairScene, type Scene} from "./scene.js";

const VIEWS = {
  pass: {label: "pass@k", measures: ["pass@k"]},
  maj: {label: "maj@k", measures: ["maj@k"]},
  both: {label: "both", measures: ["pass@k", "maj@k"]},
  all: {label: "pass^k", measures: ["pass^k"]}
} satisfies Record<string, {label: string; measures: Measure[]}>;

const MEANINGS: Record<Measure, string> = {
  "pass@k": "pass@k is the chance that at least one of k samples is correct.",
  "maj@k": "maj@k is the chance that the correct answer wins a vote among k samples.",
  "pass^k": "pass^k is the chance that all k samples are correct."
};

type Content = Pick<FigureOptions, "title" | "subtitle" | "chart" | "rows">;

/** The curves and their difference, under the measure and at the k that the reader picks. */
export async function curvesView(scene: Scene): Promise<HTMLElement> {
  const pass = (await measured(scene))!;
  const views = Object.keys(VIEWS) as (keyof typeof VIEWS)[];
  const view = choice("Measure", views, {param: "measure", format: (name) => VIEWS[name].label});
  const slider = kSlider(pass.k, {marked: pass.comparison?.crossover.observed});
  const ownBands = toggle("Each run’s own band", {param: "bands", value: !scene.parent});
  const [notice, values] = [html`<div></div>`, html`<div class="readouts"></div>`];
  const blank = () => figure({title: "", from: scene.report, source: sourceOf(scene), chart: () => html`<div></div>`});
  const figures = scene.parent ? [blank(), blank()] : [blank()];
  const element = html`<div class="curves-view">
    ${controlBar(view, pass.k.length > 1 && slider, scene.rows.length > 1 && ownBands)}${notice}
    <div class="columns">${figures}</div>
    ${values}
  </div>`;

  let shown = [pass];
  const charts: CurveChart[] = [];
  const moveK = () => {
    for (const chart of charts) chart?.setK(slider.value);
    values.replaceChildren(...shown.map((each) => readout(scene, each, slider.value)));
  };
  const picking = (width: number) => ({width, k: slider.value, onPick: (k: number) => slideTo(slider, k)});
  const drawCurves = () => {
    const curves = sceneCurves(scene, shown, ownBands.value);
    figures[0].update({
      title: named(scene, curvesTitle(scene, shown)),
      subtitle: shown.map(({measure}) => MEANINGS[measure]).join(" "),
      chart: (width) =>
        (charts[0] = curveChart(curves, {
          ...picking(width),
          label: shown.map(({measure}) => measure).join(" and "),
          y: fitted(curves)
        })),
      rows: () => curveRows(curves)
    });
  };
  const drawDifference = () => {
    if (isPair(scene)) figures[1].update(differenceContent(scene, shown, picking, (chart) => (charts[1] = chart)));
    moveK();
  };

  let latest = 0;
  /** Resolves when the curves are drawn. The bands follow. */
  const load = async () => {
    const turn = ++latest;
    element.setAttribute("aria-busy", "true");
    const wanted = await Promise.all(VIEWS[view.value].measures.map((measure) => measured(scene, measure)));
    if (turn !== latest) return;
    const found = wanted.every((each) => each !== null) ? wanted : null;
    notice.replaceChildren(found ? "" : html`<p class="notice">${whyNoVote(scene)} The charts show pass@k.</p>`);
    shown = found ?? [pass];
    drawCurves();
    drawDifference();
    Promise.all(shown.map(({banded}) => banded!)).then((banded) => {
      if (turn !== latest) return;
      shown = banded;
      if (ownBands.value) drawCurves();
      drawDifference();
      element.removeAttribute("aria-busy");
    }, fail);
  };
  const fail = (error: unknown) => {
    notice.replaceChildren(failure(error));
    element.removeAttribute("aria-busy");
  };
  view.addEventListener("input", () => load().catch(fail));
  ownBands.addEventListener("input", drawCurves);
  slider.addEventListener("input", moveK);
  await load().catch(fail);
  return element;
}

/** The lines of one or two measures, and the guessing line while there are multiple-choice problems. */
export function sceneCurves({summary, rows}: Scene, shown: Measured[], bands: boolean): Curve[] {
  const curves = shown.flatMap(({measure, curves, others}, i) =>
    [...curves, ...others].map((curve) => ({
      ...curve,
      ...(shown.length > 1 && {name: `${curve.name} ${measure}`, dashed: i > 0}),
      ...(!bands && {lower: null, upper: null})
    }))
  );
  const choices = rows.map((row) => summary.choices[row]);
  const [{measure, k}] = shown;
  if (measure !== "pass@k" || !choices.some(Boolean)) return curves;
  return [...curves, {name: "guessing", colour: "var(--muted)", k, value: meanGuess(choices, k), dashed: true}];
}

/** A y axis that need not start at 0, unless the curves are flat. */
export function fitted(curves: readonly Curve[]): {zero: boolean} {
  const ends = curves.flatMap(({value}) => [value[0], value.at(-1)!]);
  return {zero: curves[0].k.length === 1 || Math.max(...ends) - Math.min(...ends) < 0.02};
}

/** One measure at both ends of the curves, or two at the far end. With stand-ins for the names. */
export function curvesTitle({parent}: Scene, shown: Measured[]): string {
  const [{measure, k}] = shown;
  const standing = ({curves, comparison}: Measured, i: number) => {
    if (!comparison) return percent(curves[0].value.at(i));
    return gapWords(comparison.difference.at(i)!);
  };
  const subject = `${NAMES.run} ${parent ? "is" : "scores"}`;
  if (shown.length > 1) {
    return `At k = ${count(k.at(-1))}, ${subject} ${list(shown.map((each) => `${standing(each, -1)} in ${each.measure}`))}`;
  }
  const ends = (k.length > 1 ? [0, -1] : [0]).map((i) => `${standing(shown[0], i)} at k = ${count(k.at(i))}`);
  return `In ${measure}, ${subject} ${ends.join(", and ")}`;
}

function differenceContent(
  scene: PairScene,
  [first, ...rest]: Measured[],
  picking: (width: number) => {width: number},
  keep: (chart: CurveChart) => CurveChart
): Content {
  const {measure, banded} = first;
  const comparison = first.comparison!;
  const more = rest.map((each) => ({
    ...differenceCurve(each.comparison!, each.measure),
    colour: "var(--muted)",
    dashed: true
  }));
  const stretches = regions(comparison.k, comparison.band).map(
    ({from, to, ahead}) =>
      `${ahead ? `${NAMES[ahead]} ahead` : "unresolved"} ${from === to ? `at k = ${count(from)}` : `for k = ${count(from)}–${count(to)}`}`
  );
  const pending = banded ? "Working out where the lead is supported" : "With one problem there is no band";
  return {
    title: named(scene, comparison.band ? `By the ${measure} band: ${stretches.join(", ")}` : pending),
    subtitle: named(
      scene,
      `${NAMES.run} minus ${NAMES.parent}. The 95% band holds for all k at once; a lead counts where it excludes zero.`
    ),
    chart: (width) => keep(differenceChart(comparison, {...picking(width), ...sidesOf(scene), measure, more})),
    rows: () => curveRows([differenceCurve(comparison, measure), ...more])
  };
}

function whyNoVote(scene: Scene): string {
  const {kind} = scene.summary;
  if (kind === "code")
    return "maj@k is not applicable to code: many different programs are right, so they cannot be put to a vote.";
  if (!canVote(kind))
    return "maj@k is not applicable to this kind of benchmark: many different answers are right, so they cannot be put to a vote.";
  const lacking = runsOf(scene).filter(({counts}) => !counts[scene.verdicts]?.maj);
  return `maj@k needs each sample’s answer, and there are none for ${list(lacking.map(({run}) => run))}. Add a dump with responses or answers.`;
}
