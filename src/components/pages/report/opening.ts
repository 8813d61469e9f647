import {html} from "htl";
import type {Comparison} from "../../../lib/stats/compare.js";
import {regions} from "../../../lib/stats/crossover.js";
import {curvesTitle, fitted, sceneCurves} from "../boundary/curves-view.js";
import {kSlider, slideTo} from "../../ui/k-slider.js";
import {measured} from "../boundary/measured.js";
import {readout} from "../boundary/readout.js";
import {boundaryHref, named, NAMES, sourceOf, type Scene} from "../boundary/scene.js";
import {verdictPanel} from "../boundary/verdict-panel.js";
import {curveChart, curveRows, type CurveChart} from "../../charts/curves.js";
import {controlBar} from "../../ui/controls.js";
import {figure} from "../../ui/figure.js";
import {plural} from "../../ui/format.js";
import {pageLink} from "../../ui/links.js";

/** A study's answer to the page's question, its verdict, and its curves. */
export async function studyOpening(scene: Scene): Promise<HTMLElement> {
  const answer = html`<p class="answer">${await studyAnswer(scene)}</p>`;
  return html`<div class="opening">${answer}${await verdictPanel(scene)}${await studyCurves(scene)}</div>`;
}

/** The plain answer, which fills in when the band is ready. */
export async function studyAnswer(scene: Scene, names = NAMES): Promise<Node | string> {
  const {comparison, banded} = (await measured(scene))!;
  if (!comparison) return "One run cannot say: the question needs a second run to compare it with.";
  const answer = html`<span aria-busy="true">Weighing the evidence…</span>`;
  // The study's verdict reports a failure of the band.
  banded!.then(
    (full) => answer.replaceWith(named(scene, plainAnswer(full.comparison!, names))),
    () => answer.remove()
  );
  return answer;
}

/** The answer goes no further than the band supports, and no further than the largest k. */
export function plainAnswer({k, band}: Comparison, names = NAMES): string {
  const stretches = regions(k, band);
  const [first, last] = [stretches[0].ahead, stretches.at(-1)!.ahead];
  const many = plural(k.at(-1)!, "attempt");
  if (k.length === 1) return "One sample of a problem cannot say: it measures only the first attempt.";
  if (last === "run")
    return `Given ${many}, ${names.run} solves more problems. Whether ${names.parent} would catch up later is open.`;
  if (last === "parent") {
    return first === "run"
      ? `Sooner, but not more: ${names.run} is better at the first attempt, but given ${many} it solves fewer problems.`
      : `Not here: given ${many}, ${names.run} solves fewer problems than ${names.parent}.`;
  }
  return first === "run"
    ? `${names.run} finds solutions sooner. Whether it solves more problems or fewer in ${many}, this study cannot tell.`
    : `This study cannot tell which model solves more problems in ${many}.`;
}

/** The study's curves with a k to drag, and the way down to the problems. */
export async function studyCurves(scene: Scene): Promise<HTMLElement> {
  let shown = (await measured(scene))!;
  const slider = kSlider(shown.k, {marked: shown.comparison?.crossover.observed});
  const values = html`<div></div>`;
  let chart: CurveChart | undefined;
  const move = () => {
    chart?.setK(slider.value);
    values.replaceChildren(readout(scene, shown, slider.value));
  };
  const curves = () => sceneCurves(scene, [shown], !scene.parent);
  const element = figure({
    title: named(scene, curvesTitle(scene, [shown])),
    from: scene.report,
    source: sourceOf(scene),

    chart: (width) =>
      (chart = curveChart(curves(), {
        width,
        height: 280,
        label: "Problems solved, pass@k",
        y: fitted(curves()),
        k: slider.value,
        onPick: (k) => slideTo(slider, k)
      })),
    rows: () => curveRows(curves())
  });
  slider.addEventListener("input", move);
  move();
  shown.banded!.then(
    (banded) => {
      shown = banded;
      move();
      if (!scene.parent) element.update({});
    },
    () => undefined
  );
  return html`<div>
    ${element}${shown.k.length > 1 ? controlBar(slider) : null}${values}
    <p class="small">
      <a href=${boundaryHref(scene)}>Take this apart on the Boundary page</a>, or
      <a href=${pageLink("traces", {benchmark: scene.summary.name})}
        >browse its ${plural(scene.rows.length, "problem")}</a
      >.
    </p>
  </div>`;
}
