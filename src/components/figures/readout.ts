import {html} from "htl";
import {atOneK, meanOf} from "../../lib/stats/band.js";
import {leader, regions} from "../../lib/stats/crossover.js";
import {count, percent, points} from "../ui/format.js";
import type {SceneCurves} from "../comparison/curves.js";
import {named, NAMES, rowsLink, sceneLink, type AnyScene, type Scene} from "../comparison/scene.js";

/** A problem counts as favouring a model if it is this much likelier to score. */
const MARGIN = 0.05;

/** The values at one k, and the way to the problems or the benchmarks behind them. */
export function readout(scene: AnyScene, shown: SceneCurves, at: number): HTMLElement {
  const {metric, k} = shown;
  const i = k.indexOf(at);
  const name = html`<strong>${metric.replace(/k$/, count(at))}</strong>`;
  if (i < 0)
    return html`<p class="readout"><span>${name}: these samples give it only up to k = ${count(k.at(-1))}.</span></p>`;
  return html`<p class="readout">
    <span>${name}: ${named(scene, valuesAt(shown, i))}</span>
    <span>${"parts" in scene ? benchmarksAt(scene.parts, shown, i) : problemsAt(scene, shown, i)}</span>
  </p>`;
}

function valuesAt({k, curves, paired}: SceneCurves, i: number): string {
  if (!paired) {
    const {value, lower, upper} = curves[0];
    const band = lower && upper ? ` (95% band ${percent(lower[i])} to ${percent(upper[i])})` : "";
    return `${NAMES.run} ${percent(value[i])}${band}.`;
  }
  const {parent, run, difference, band} = paired;
  const ahead = regions(k, band).find(({to}) => to >= k[i])?.ahead;
  const region = ahead ? `${NAMES[ahead]} ahead` : "unresolved";
  const support = band ? ` (95% band ${points(band.lower[i])} to ${points(band.upper[i])}): ${region}` : "";
  const gap = leader(difference[i]) ? `Difference ${points(difference[i])} points` : "No difference";
  return `${NAMES.parent} ${percent(parent[i])}, ${NAMES.run} ${percent(run[i])}. ${gap}${support}.`;
}

function problemsAt(scene: Scene, {byProblem, paired}: SceneCurves, i: number): Node | string {
  const rowsWhere = (test: (problem: number) => boolean) => scene.rows.filter((_, problem) => test(problem));
  if (!paired) {
    const [likely, unlikely] = [true, false].map((is) =>
      rowsWhere((problem) => byProblem[0][problem][i] >= 0.5 === is)
    );
    return html.fragment`At least an even chance on ${rowsLink(scene, likely)}, and less on ${rowsLink(scene, unlikely)}.`;
  }
  const gain = (problem: number) => byProblem[1][problem][i] - byProblem[0][problem][i];
  const [better, worse] = [1, -1].map((sign) => rowsWhere((problem) => sign * gain(problem) > MARGIN));
  return better.length || worse.length
    ? html.fragment`At this k, ${named(scene, NAMES.run)} is more than ${100 * MARGIN} points ahead on ${rowsLink(scene, better)}, and as far behind on ${rowsLink(scene, worse)}.`
    : `On every problem the two are within ${100 * MARGIN} points of each other.`;
}

function benchmarksAt(parts: Scene[], {metric, k, strata, paired}: SceneCurves, i: number): Node {
  const each = parts.map((part, b) => {
    const value = meanOf(atOneK(strata[b], i))[0];
    const href = sceneLink(part, "boundary", {}, {k: metric === "pass@k" ? k[i] : null});
    return html.fragment`${b ? ", " : ""}<a href=${href}>${part.summary.name}</a> ${paired ? points(value) : percent(value)}`;
  });
  return html.fragment`It is the mean of ${each}.`;
}
