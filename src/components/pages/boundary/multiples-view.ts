import {html} from "htl";
import type {Comparison} from "../../../lib/stats/compare.js";
import {curveChart, curveRows} from "../../charts/curves.js";
import {multiples, type Cell} from "../../charts/multiples.js";
import {figure} from "../../ui/figure.js";
import {count, plural} from "../../ui/format.js";
import {empty} from "../../ui/states.js";
import {fitted} from "./curves-view.js";
import {fullyMeasured} from "./measured.js";
import {boundaryHref, named, NAMES, runsOf, wholeScene, type Scene} from "./scene.js";

/** The scene's runs on each benchmark that has them, unfiltered. */
async function benchmarkScenes(scene: Scene): Promise<Scene[]> {
  const {report} = scene;
  const names = runsOf(scene).map(({run}) => run);
  const benchmarks = report.manifest.benchmarks.filter(({runs}) => names.every((name) => runs.includes(name)));
  const summaries = await Promise.all(benchmarks.map(({name}) => report.summary(name)));
  return summaries
    .map((summary) => {
      const [run, parent = null] = names.toReversed().map((name) => summary.runs.find((each) => each.run === name)!);
      return wholeScene(report, summary, run, parent);
    })
    .filter(({rows}) => rows.length);
}

/** The same runs on every benchmark. */
export async function multiplesView(scene: Scene): Promise<HTMLElement> {
  const scenes = await benchmarkScenes(scene);
  if (scenes.length < 2)
    return empty(
      "There is no other benchmark to compare.",
      `Add samples of ${scene.parent ? "both runs" : "this run"} on another, and each gets a panel here.`
    );
  const panels = await Promise.all(scenes.map(async (each) => ({scene: each, ...(await fullyMeasured(each))!})));
  const crossovers = panels.flatMap(({comparison}) => comparison?.crossover ?? []);
  const crossing = crossovers.filter(({observed}) => observed !== null).length;
  const title = scene.parent
    ? `The curves cross on ${count(crossing)} of ${plural(panels.length, "benchmark")}${crossing ? `, and the crossover is established on ${crossovers.filter(({established}) => established).length || "none"}` : ""}`
    : `${NAMES.run} on ${plural(panels.length, "benchmark")}`;
  const cells = panels.map(({scene: each, curves: banded, comparison}): Cell => {
    const curves = banded.map((curve) => ({...curve, lower: null, upper: null}));
    const marker = comparison?.crossover.observed;
    return {
      title: each.summary.name,
      chart: (width, height) =>
        curveChart(curves, {width, height, marginRight: 12, x: {label: "k"}, y: fitted(curves), k: marker}),
      after: html`<a href=${boundaryHref(each)} aria-description=${each.summary.name}
        >${plural(each.rows.length, "problem")}${comparison && `: ${crossoverWords(comparison)}`}</a
      >`
    };
  });
  return figure({
    title: named(scene, title),
    subtitle: named(
      scene,
      `pass@k of ${scene.parent ? `${NAMES.parent} and ` : ""}${NAMES.run} on all problems, by the verdicts that stand. Each panel has its own scales.`
    ),
    from: scene.report,
    chart: (width) => multiples(cells, {width, least: 250, height: 200}),
    rows: () =>
      panels.flatMap((panel) => curveRows(panel.curves).map((row) => ({benchmark: panel.scene.summary.name, ...row})))
  });
}

function crossoverWords({crossover: {observed, established}}: Comparison): string {
  return observed === null
    ? "no crossover"
    : `crossover at k = ${count(observed)}${established ? "" : ", not established"}`;
}
