import {html} from "htl";
import type {Manifest} from "../../../lib/report/schema.js";
import type {PairedCurves} from "../../../lib/stats/compare.js";
import {regions} from "../../../lib/stats/crossover.js";
import {withBands, type SceneCurves} from "../../comparison/curves.js";
import {named, NAMES, sceneLink, type AnyScene} from "../../comparison/scene.js";
import {curvesFigure} from "../../figures/curves.js";
import {findingPanel} from "../../figures/finding.js";
import {readout} from "../../figures/readout.js";
import {controlBar} from "../../ui/controls.js";
import {plural} from "../../ui/format.js";
import {kSlider} from "../../ui/k-slider.js";

/** A user's own study heads the page, and the paper's question becomes its lede. */
export function nameStudy({title, description}: Manifest): void {
  const [heading, lede] = ["h1", ".lede"].map((part) => document.querySelector(`main > ${part}`)!);
  heading.textContent = title;
  lede.firstChild!.textContent = `Did training teach the model new problems, or only to find known solutions sooner? To tell, give it `;
  if (description) lede.before(html`<p>${description}</p>`);
}

/** A study's answer to the page's question, its finding, and its curves. */
export function studyOpening(scene: AnyScene, curves: SceneCurves): HTMLElement {
  const answer = html`<p class="answer">${studyAnswer(scene, curves)}</p>`;
  return html`<div class="opening">${answer}${findingPanel(scene, curves)}${studyCurves(scene, curves)}</div>`;
}

/** The plain answer, which fills in when the band is ready. */
export function studyAnswer(scene: AnyScene, curves: SceneCurves, names = NAMES): Node | string {
  if (!curves.paired) return "One run cannot say: the question needs a second run to compare it with.";
  if (scene.comparison.samples.size > 0)
    return "Filtered samples cannot say: the question is about all that a run draws.";
  const answer = html`<span aria-busy="true">Weighing the evidence…</span>`;
  // The study's finding reports a failure of the band.
  withBands(curves).then(
    ({paired}) => answer.replaceWith(paired ? named(scene, plainAnswer(paired, names)) : ""),
    () => answer.remove()
  );
  return answer;
}

/** The answer goes no further than the band supports, and no further than the largest k. */
export function plainAnswer({k, band}: PairedCurves, names = NAMES): string {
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
export function studyCurves(scene: AnyScene, curves: SceneCurves): HTMLElement {
  const slider = kSlider(curves.k, {marked: curves.paired?.crossover.observed});
  const draw = () =>
    curvesFigure(scene, [curves], {slider, subtitle: "", height: 280, label: "Problems solved, pass@k"});
  let figure = draw();
  const values = html`<div></div>`;
  const move = () => {
    figure.setK(slider.value);
    values.replaceChildren(readout(scene, curves, slider.value));
  };
  slider.addEventListener("input", move);
  move();
  withBands(curves).then(
    (banded) => {
      curves = banded;
      // A run alone has no difference to show its band on.
      if (!scene.parent) figure.replaceWith((figure = draw()));
      move();
    },
    () => undefined
  );
  const browse =
    "parts" in scene
      ? null
      : html.fragment`, or <a href=${sceneLink(scene, "traces")}>browse its ${plural(scene.rows.length, "problem")}</a>`;
  return html`<div>
    ${figure}${curves.k.length > 1 ? controlBar(slider) : null}${values}
    <p class="small"><a href=${sceneLink(scene, "boundary")}>Take this apart on the Boundary page</a>${browse}.</p>
  </div>`;
}
