import {html} from "htl";
import {canVote} from "../../../lib/model/study.js";
import type {Metric} from "../../../lib/stats/metric.js";
import type {Curve} from "../../charts/curves.js";
import {curvesOf, otherCurve, type SceneCurves} from "../../comparison/curves.js";
import {runsOf, type Scene} from "../../comparison/scene.js";
import {choice, choices, type Control} from "../../ui/controls.js";
import {list} from "../../ui/format.js";

const METRICS = {pass: ["pass@k"], maj: ["maj@k"], both: ["pass@k", "maj@k"], all: ["pass^k"]} satisfies Record<
  string,
  Metric[]
>;
type Chosen = keyof typeof METRICS;

export function metricChoice(): Control<Chosen> {
  const format = (name: Chosen): string => (name === "both" ? name : METRICS[name][0]);
  return choice("Metric", Object.keys(METRICS) as Chosen[], {param: "measure", format});
}

export function chosenCurves(scene: Scene, chosen: Chosen): Promise<SceneCurves[]> {
  const metrics: Metric[] = whyNoVote(scene, chosen) ? ["pass@k"] : METRICS[chosen];
  return Promise.all(metrics.map((metric) => curvesOf(scene, metric)));
}

/** A notice, where a vote was asked for and cannot be had. */
export function whyNoVote(scene: Scene, chosen: Chosen): HTMLElement | null {
  const lacking = runsOf(scene).filter(({blank}) => !blank);
  if (lacking.length === 0 || !METRICS[chosen].some((metric) => metric === "maj@k")) return null;
  const {kind} = scene.summary;
  const [what, many] = kind === "code" ? ["code", "programs"] : ["this kind of benchmark", "answers"];
  const why = canVote(kind)
    ? `maj@k needs each sample’s answer, and there are none for ${list(lacking.map(({run}) => run))}. Add a dump with responses or answers.`
    : `maj@k is not applicable to ${what}: many different ${many} are right, so they cannot be put to a vote.`;
  return html`<p class="notice">${why} The charts show pass@k.</p>`;
}

/** Further runs whose curves are drawn, but not compared. */
export function alsoChoice(scene: Scene): Control<readonly string[]> {
  const rest = scene.summary.runs.filter((run) => !runsOf(scene).includes(run)).map(({run}) => run);
  return Object.assign(choices("Also draw", rest, {param: "also", value: []}), {hidden: rest.length === 0});
}

export function alsoCurves(scene: Scene, names: readonly string[], shown: SceneCurves[]): Promise<Curve[][]> {
  const runs = scene.summary.runs.filter(({run}) => names.includes(run));
  return Promise.all(
    shown.map(async (curves) => (await Promise.all(runs.map((run) => otherCurve(scene, run, curves)))).flat())
  );
}
