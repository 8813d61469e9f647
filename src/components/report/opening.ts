import {html} from "htl";
import type {Comparison} from "../../lib/stats/compare.js";
import {regions} from "../../lib/stats/crossover.js";
import {curvesTitle, fitted, sceneCurves} from "../boundary/curves-view.js";
import {kSlider, slideTo} from "../boundary/k-slider.js";
import {measured} from "../boundary/measured.js";
import {readout} from "../boundary/readout.js";
import {boundaryHref, named, NAMES, sourceOf, type Scene} from "../boundary/scene.js";
import {verdictPanel} from "../boundary/verdict-panel.js";
import {curveChart, curveRows, type CurveChart} from "../charts/curves.js";
import {controlBar} from "../ui/controls.js";
import {figure} from "../ui/figure.js";
import {plural} from "../ui/format.js";
import {pageLink} from "../ui/links.js";
import type {Facts} from "./facts.js";

/** A study's answer to the page's question, its verdict, and its curves. */
export async function studyOpening(scene: Scene): Promise<HTMLElement> {
  const {comparison, banded} = (await measured(scene))!;
  const answer = html`<p class="answer">
    ${comparison ? "Weighing the evidence…" : "One run cannot say: the question needs a second run to compare it with."}
  </p>`;
  // The verdict below reports a failure of the band.
  if (comparison)
    banded!.then(
      (full) => answer.replaceChildren(named(scene, plainAnswer(full.comparison!))),
      () => answer.remove()
    );
  return html`<div class="opening">${answer}${await verdictPanel(scene)}${await studyCurves(scene)}</div>`;
}

/** The answer goes no further than the band supports, and no further than the largest k. */
export function plainAnswer({k, band}: Comparison): string {
  const stretches = regions(k, band);
  const [first, last] = [stretches[0].ahead, stretches.at(-1)!.ahead];
  const many = plural(k.at(-1)!, "attempt");
  if (k.length === 1) return "One sample of a problem cannot say: it measures only the first attempt.";
  if (last === "run")
    return `Given ${many}, ${NAMES.run} solves more problems. Whether ${NAMES.parent} would catch up later is open.`;
  if (last === "parent") {
    return first === "run"
      ? `Sooner, but not more: ${NAMES.run} is better at the first attempt, but given ${many} it solves fewer problems.`
      : `Not here: given ${many}, ${NAMES.run} solves fewer problems than ${NAMES.parent}.`;
  }
  return first === "run"
    ? `${NAMES.run} finds solutions sooner. Whether it solves more problems or fewer in ${many}, this study cannot tell.`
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

export function paperAnswer({main}: Facts): HTMLElement {
  return html`<p>
    <strong>Mostly just sooner, one paper found.</strong> In its ${main.pairs} main comparisons, reinforcement learning
    (RL) wins the first attempt ${main.rlFirst === main.pairs ? "every time" : `${main.rlFirst} times`}. Given many
    attempts, the model it started from wins ${main.baseLast}, and RL ${main.rlLast || "none"}. But it gives no error
    bars, its other experiments are more mixed, and
    <a href="#how-far-to-believe-it">later work disputes its reading</a>.
  </p>`;
}
