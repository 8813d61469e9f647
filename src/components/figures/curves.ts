import {gapWords, groupWords, tooFewForBand} from "../../lib/report/finding.js";
import {scoreWords, type Score} from "../../lib/report/score.js";
import {firstSamplesNote} from "../../lib/report/warnings.js";
import {meanCurve} from "../../lib/stats/count.js";
import {regions} from "../../lib/stats/crossover.js";
import {meanGuess} from "../../lib/stats/guessing.js";
import type {Metric} from "../../lib/stats/metric.js";
import {curveChart, curveRows, type Curve, type CurveChart, type CurveOptions} from "../charts/curves.js";
import {differenceChart, differenceCurve} from "../charts/difference.js";
import type {SceneCurves} from "../comparison/curves.js";
import {
  isPair,
  named,
  NAMES,
  partsOf,
  runsOf,
  sceneFigure,
  sidesOf,
  type AnyScene,
  type KitCall,
  type SceneFigureOptions
} from "../comparison/scene.js";
import type {Control} from "../ui/controls.js";
import type {Figure, FigureOptions} from "../ui/figure.js";
import {count, list, percent} from "../ui/format.js";
import {slideTo} from "../ui/k-slider.js";

const MEANINGS: Record<Metric, string> = {
  "pass@k": "pass@k is the chance that at least one of k samples is correct.",
  "maj@k": "maj@k is the chance that the correct answer wins a vote among k samples.",
  "pass^k": "pass^k is the chance that all k samples are correct.",
  "best@k": "best@k is the chance that, of k samples, the one with the best score is correct."
};

/** `setK` moves its marker without redrawing it. */
export type FigureOverK = Figure & Pick<CurveChart, "setK">;

interface CurvesOptions extends Pick<CurveOptions, "height" | "label">, Pick<FigureOptions, "subtitle"> {
  /** A click on the chart moves it. */
  slider?: Control<number>;
  /** Where the marker stands, if there is no slider. */
  k?: number;
  /** For each metric, the curves of further runs. */
  others?: Curve[][];
}

/** The lines of one or two metrics, with any bands that they have, and the guessing line for multiple choice. */
export function curvesFigure(
  scene: AnyScene,
  shown: SceneCurves[],
  {slider, k: marked, others = [], ...options}: CurvesOptions = {}
): FigureOverK {
  const meanings = [...shown.map(meaningOf), reachNote(scene, shown)].join(" ").trim();
  const {subtitle = meanings, label = list(shown.map(({metric}) => metric)), height} = options;
  const curves: Curve[] = shown.flatMap(({metric, curves}, i) =>
    [...curves, ...(others[i] ?? [])].map((curve) => ({
      ...curve,
      ...(shown.length > 1 && {name: `${curve.name} ${metric}`, dashed: i > 0, dotted: i > 1})
    }))
  );
  const parts = partsOf(scene);
  const choices = parts.map(({rows, summary}) => rows.map((row) => summary.choices[row]));
  const [{metric, k}] = shown;
  if (metric === "pass@k" && choices.flat().some(Boolean)) {
    const value = meanCurve(choices.map((each) => meanGuess(each, k)));
    curves.push({name: "guessing", colour: "var(--muted)", k, value, dashed: true});
  }
  const also = parts[0].summary.runs
    .map(({run}) => run)
    .filter((run) => others[0]?.some(({name}) => name === run || name.startsWith(`${run} (`)));
  const bands = shown[0].curves[0].lower ? true : undefined;
  const call = (): KitCall => [
    "curvesFigure",
    {metric: metricOf(shown), ...scoreOf(shown), k: slider?.value, bands, also: also.length ? also : undefined}
  ];
  const content = {title: named(scene, curvesTitle(scene, shown)), subtitle, rows: () => curveRows(curves), call};
  return figureOverK(scene, content, {slider, k: marked}, (picking) =>
    curveChart(curves, {...picking, height, label, y: fitted(curves)})
  );
}

/** The run minus its parent, with the band. Null for a run alone. */
export function differenceFigure(
  scene: AnyScene,
  [first, ...rest]: SceneCurves[],
  slider?: Control<number>,
  k?: number
): FigureOverK | null {
  const {metric, banded, paired} = first;
  if (!paired || !isPair(scene)) return null;
  const more = rest.flatMap((each) =>
    each.paired ? {...differenceCurve(each.paired, each.metric), colour: "var(--muted)", dashed: true} : []
  );
  const stretches = regions(paired.k, paired.band).map(
    ({from, to, ahead}) =>
      `${ahead ? `${NAMES[ahead]} ahead` : "unresolved"} ${from === to ? `at k = ${count(from)}` : `for k = ${count(from)}–${count(to)}`}`
  );
  const pending = banded
    ? "Working out where the lead is supported"
    : `With ${tooFewForBand(paired) ?? "so small a benchmark"} there is no band`;
  const over = paired.grouping ? `, over ${groupWords(paired.grouping)},` : "";
  const content = {
    title: named(scene, paired.band ? `By the ${metric} band: ${stretches.join(", ")}` : pending),
    subtitle: named(
      scene,
      `${NAMES.run} minus ${NAMES.parent}. The 95% band${over} holds for all k at once; a lead counts where it excludes zero.`
    ),
    rows: () => curveRows([differenceCurve(paired, metric), ...more]),
    call: (): KitCall => [
      "differenceFigure",
      {metric: metricOf([first, ...rest]), ...scoreOf([first, ...rest]), k: slider?.value}
    ]
  };
  const element = figureOverK(scene, content, {slider, k}, (picking) =>
    differenceChart(paired, {...picking, ...sidesOf(scene), metric, more})
  );
  return Object.assign(element, {ariaBusy: banded && "true"});
}

function figureOverK(
  scene: AnyScene,
  content: Pick<SceneFigureOptions, "title" | "subtitle" | "rows" | "call">,
  {slider, k}: Pick<CurvesOptions, "slider" | "k">,
  draw: (picking: Pick<CurveOptions, "width" | "k" | "onPick">) => CurveChart
): FigureOverK {
  let chart: CurveChart | undefined;
  const onPick = slider && ((k: number) => slideTo(slider, k));
  const element = sceneFigure(scene, {
    ...content,
    chart: (width) => (chart = draw({width, k: slider?.value ?? k, onPick}))
  });
  return Object.assign(element, {setK: (k: number | null) => chart?.setK(k)});
}

function meaningOf({metric, scored}: SceneCurves): string {
  if (!scored) return MEANINGS[metric];
  const lacking = scored.lacking ? ` Samples with no score rank last: there are ${count(scored.lacking)}.` : "";
  return MEANINGS[metric].replace("best score", () => scoreWords(scored)) + lacking;
}

function reachNote(scene: AnyScene, shown: SceneCurves[]): string {
  const limited = shown.flatMap(({metric}) => (metric === "pass@k" ? [] : metric));
  const subject = `${list(limited)} ${limited.length > 1 ? "count" : "counts"}`;
  return limited.length ? firstSamplesNote(partsOf(scene).flatMap(runsOf), subject) : "";
}

function scoreOf(shown: SceneCurves[]): Partial<Score> {
  const {score, lowest} = shown.find(({scored}) => scored)?.scored ?? {};
  return {score, lowest: lowest || undefined};
}

/** As the kit takes it, and nothing for its default. */
function metricOf(shown: SceneCurves[]): Metric | Metric[] | undefined {
  const metrics = shown.map(({metric}) => metric);
  return metrics.length > 1 ? metrics : metrics.find((metric) => metric !== "pass@k");
}

/** A y axis that need not start at 0, unless the curves are flat. */
export function fitted(curves: readonly Curve[]): {zero: boolean} {
  const ends = curves.flatMap(({value}) => [value[0], value[value.length - 1]]);
  return {zero: curves[0].k.length === 1 || Math.max(...ends) - Math.min(...ends) < 0.02};
}

/** One metric at both ends of the curves, or two at the far end. With stand-ins for the names. */
function curvesTitle(scene: AnyScene, shown: SceneCurves[]): string {
  const [{metric, k}] = shown;
  // Where sampling stopped early, only pass@k goes all the way.
  const last = Math.min(...shown.map((each) => each.k.length)) - 1;
  const standing = ({curves, paired}: SceneCurves, i: number) =>
    paired ? gapWords(paired.difference[i]) : percent(curves[0].value[i]);
  const subject = `${"parts" in scene ? "on average " : ""}${NAMES.run} ${scene.parent ? "is" : "scores"}`;
  if (shown.length > 1)
    return `At k = ${count(k[last])}, ${subject} ${list(shown.map((each) => `${standing(each, last)} in ${each.metric}`))}`;
  const ends = [...new Set([0, last])].map((i) => `${standing(shown[0], i)} at k = ${count(k[i])}`);
  return `In ${metric}, ${subject} ${ends.join(", and ")}`;
}
