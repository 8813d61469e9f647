import {html} from "htl";
import {fewRuns} from "../../../lib/model/training.js";
import {canVote} from "../../../lib/model/study.js";
import type {Report} from "../../../lib/report/report.js";
import {scoreColumns, type Score} from "../../../lib/report/score.js";
import type {Metric} from "../../../lib/stats/metric.js";
import type {Curve} from "../../charts/curves.js";
import {curvesOf, otherCurves, otherRuns, type SceneCurves} from "../../comparison/curves.js";
import {partsOf, runsOf, type AnyScene} from "../../comparison/scene.js";
import {choice, choices, toggle, type Control} from "../../ui/controls.js";
import {list} from "../../ui/format.js";

const METRICS = {
  pass: ["pass@k"],
  maj: ["maj@k"],
  both: ["pass@k", "maj@k"],
  all: ["pass^k"],
  best: ["best@k", "pass@k", "maj@k"]
} satisfies Record<string, Metric[]>;
type Chosen = keyof typeof METRICS;

export function metricChoice(): Control<Chosen> {
  const format = (name: Chosen): string => (name === "both" ? name : METRICS[name][0]);
  return choice("Metric", Object.keys(METRICS) as Chosen[], {param: "measure", format, menu: false});
}

/** The column by which best@k picks a sample, and which end of it. */
export function scoreChoice({manifest}: Report): Control<Score> {
  const column = choice("Score", scoreColumns(manifest), {param: "score", menu: true});
  const lowest = toggle("Lowest is best", {param: "lowest"});
  const element = html`<div class="controls score-choice">${column}${lowest}</div>`;
  const get = (): Score => ({score: column.value, lowest: lowest.value});
  return Object.defineProperty(element, "value", {get}) as Control<Score>;
}

/** Those of the chosen metrics that the samples can give, or else pass@k. */
export async function chosenCurves(scene: AnyScene, chosen: Chosen, score: Score): Promise<SceneCurves[]> {
  const metrics: Metric[] = METRICS[chosen].filter((metric) => metric !== "maj@k" || !whyNoVote(scene));
  const shown = await Promise.all(metrics.map((metric) => curvesOf(scene, metric, score)));
  if (shown.length === 0) return [await curvesOf(scene)];
  return shown[0].metric === metrics[0] ? shown : shown.slice(0, 1);
}

/** A notice, where the chosen metric cannot be had. */
export function whyNot(scene: AnyScene, chosen: Chosen, shown: SceneCurves[], {score}: Score): HTMLElement | null {
  const why =
    chosen === "best"
      ? !shown[0].scored &&
        `best@k needs a score for the samples of each run, and one has no ${score}. Choose another score, or add a dump with such a column.`
      : METRICS[chosen].some((metric) => metric === "maj@k") && whyNoVote(scene);
  return why ? html`<p class="notice">${why} The charts show pass@k.</p>` : null;
}

function whyNoVote(scene: AnyScene): string | null {
  const part = partsOf(scene).find((each) => runsOf(each).some(({blank}) => !blank));
  if (!part) return null;
  const {kind, name} = part.summary;
  const lacking = runsOf(part).flatMap(({run, blank}) => (blank ? [] : run));
  const [what, many] = kind === "code" ? ["code", "programs"] : ["this kind of benchmark", "answers"];
  const where = part === scene ? "" : `On ${name}, `;
  return canVote(kind)
    ? `${where}maj@k needs each sample’s answer, and there are none for ${list(lacking)}. Add a dump with responses or answers.`
    : `${where}maj@k is not applicable to ${what}: many different ${many} are right, so they cannot be put to a vote.`;
}

/** Further runs whose curves are drawn, but not compared. */
export function alsoChoice(scene: AnyScene): Control<readonly string[]> {
  const rest = otherRuns(scene);
  const control = choices("Also draw", rest, {param: "also", value: []});
  const few = fewRuns(scene.report.manifest.runs, rest, []);
  if (few.length < rest.length) foldRest(control, (run) => few.includes(run) || control.value.includes(run));
  return Object.assign(control, {hidden: rest.length === 0});
}

/** Of many runs only a few have a box. The others are in a menu, and get one when they are chosen. */
function foldRest(control: HTMLElement, hasBox: (run: string) => boolean): void {
  const folded = [...control.querySelectorAll("input")].filter(({value}) => !hasBox(value));
  const showBox = (box: HTMLInputElement, shown: boolean) => box.closest("label")?.toggleAttribute("hidden", !shown);
  for (const box of folded) showBox(box, false);
  const menu = html<HTMLSelectElement>`<select aria-label="Also draw another run">
    ${["Another run…", ...folded.map(({value}) => value)].map((name) => html`<option>${name}</option>`)}
  </select>`;
  menu.oninput = () => {
    const box = folded[menu.selectedIndex - 1];
    if (box) showBox(Object.assign(box, {checked: true}), true);
    menu.selectedIndex = 0;
  };
  control.querySelector(".checks")?.append(menu);
}

export function alsoCurves(scene: AnyScene, names: readonly string[], shown: SceneCurves[]): Promise<Curve[][]> {
  const runs = otherRuns(scene).filter((run) => names.includes(run));
  return otherCurves(scene, runs, shown);
}
