import {html} from "htl";
import {leader, regions} from "../../lib/stats/crossover.js";
import {count, percent, points} from "../ui/format.js";
import type {SceneCurves} from "../comparison/curves.js";
import {named, NAMES, rowsLink, type Scene} from "../comparison/scene.js";

/** A problem counts as favouring a model if it is this much likelier to score. */
const MARGIN = 0.05;

/** The values at one k, and the way to the problems behind them. */
export function readout(scene: Scene, {metric, k, curves, byProblem, paired}: SceneCurves, at: number): HTMLElement {
  const i = k.indexOf(at);
  const name = html`<strong>${metric.replace(/k$/, count(at))}</strong>`;
  const rowsWhere = (test: (problem: number) => boolean) => scene.rows.filter((_, problem) => test(problem));
  if (!paired) {
    const likely = (problem: number) => byProblem[0][problem][i] >= 0.5;
    const {value, lower, upper} = curves[0];
    const band = lower && upper ? ` (95% band ${percent(lower[i])} to ${percent(upper[i])})` : "";
    return html`<p class="readout">
      <span>${name}: ${named(scene, `${NAMES.run} ${percent(value[i])}${band}.`)}</span>
      <span
        >At least an even chance on ${rowsLink(scene, rowsWhere(likely))}, and less on
        ${rowsLink(
          scene,
          rowsWhere((problem) => !likely(problem))
        )}.</span
      >
    </p>`;
  }
  const {parent, run, difference, band} = paired;
  const gain = (problem: number) => byProblem[1][problem][i] - byProblem[0][problem][i];
  const ahead = regions(k, band).find(({to}) => to >= at)!.ahead;
  const region = ahead ? `${NAMES[ahead]} ahead` : "unresolved";
  const support = band ? ` (95% band ${points(band.lower[i])} to ${points(band.upper[i])}): ${region}` : "";
  const gap = leader(difference[i]) ? `Difference ${points(difference[i])} points` : "No difference";
  const [better, worse] = [1, -1].map((sign) => rowsWhere((problem) => sign * gain(problem) > MARGIN));
  const split =
    better.length || worse.length
      ? html.fragment`${named(scene, NAMES.run)} is more than ${100 * MARGIN} points ahead on ${rowsLink(scene, better)}, and as far behind on ${rowsLink(scene, worse)}.`
      : `On every problem the two are within ${100 * MARGIN} points of each other.`;
  return html`<p class="readout">
    <span
      >${name}:
      ${named(scene, `${NAMES.parent} ${percent(parent[i])}, ${NAMES.run} ${percent(run[i])}. ${gap}${support}.`)}</span
    >
    <span>${split}</span>
  </p>`;
}
