import {html} from "htl";
import type {PairedCurves} from "../../lib/stats/compare.js";
import {curveChart, curveRows} from "../charts/curves.js";
import {multiples, type Cell} from "../charts/multiples.js";
import {figure} from "../ui/figure.js";
import {count, plural} from "../ui/format.js";
import {empty} from "../ui/states.js";
import {fitted} from "./curves.js";
import {curvesOf, withBands} from "../comparison/curves.js";
import {
  basisOf,
  named,
  NAMES,
  notebookButton,
  otherScene,
  sceneLink,
  type AnyScene,
  type Scene
} from "../comparison/scene.js";
import {benchmarksWith, onBenchmark} from "../../lib/model/comparison.js";

/** The scene's runs and verdicts on each benchmark that has them, unfiltered. */
async function benchmarkScenes(scene: AnyScene): Promise<Scene[]> {
  const {manifest} = scene.report;
  const {run, parent} = scene.comparison;
  const scenes = benchmarksWith(manifest, run, parent).map((name) =>
    otherScene(scene, {...onBenchmark(manifest, scene.comparison, name), parent})
  );
  return (await Promise.all(scenes)).filter((each) => each !== null);
}

/** The same runs on every benchmark. */
export async function multiplesView(scene: AnyScene): Promise<HTMLElement> {
  const scenes = await benchmarkScenes(scene);
  if (scenes.length < 2)
    return empty(
      "There is no other benchmark to compare.",
      `Add samples of ${scene.parent ? "both runs" : "this run"} on another, and each gets a panel here.`
    );
  const panels = await Promise.all(
    scenes.map(async (each) => ({scene: each, ...(await withBands(await curvesOf(each)))}))
  );
  const crossovers = panels.flatMap(({paired}) => paired?.crossover ?? []);
  const crossing = crossovers.filter(({observed}) => observed !== null).length;
  const title = scene.parent
    ? `The curves cross on ${count(crossing)} of ${plural(panels.length, "benchmark")}${crossing ? `, and the crossover is established on ${crossovers.filter(({established}) => established).length || "none"}` : ""}`
    : `${NAMES.run} on ${plural(panels.length, "benchmark")}`;
  const cells = panels.map(({scene: each, curves: banded, paired}): Cell => {
    const curves = banded.map((curve) => ({...curve, lower: null, upper: null}));
    const marker = paired?.crossover.observed;
    return {
      title: each.summary.name,
      chart: (width, height) =>
        curveChart(curves, {width, height, marginRight: 12, x: {label: "k"}, y: fitted(curves), k: marker}),
      after: html`<a href=${sceneLink(each, "boundary")} aria-description=${each.summary.name}
        >${plural(each.rows.length, "problem")}${paired && `: ${crossoverWords(paired)}`}</a
      >`
    };
  });
  return figure({
    name: () => `curves ${scene.run.run} ${scene.parent ? `vs ${scene.parent.run}` : ""} every benchmark`,
    title: named(scene, title),
    subtitle: named(
      scene,
      `pass@k of ${scene.parent ? `${NAMES.parent} and ` : ""}${NAMES.run} on all problems and samples. Each panel has its own scales.`
    ),
    from: scene.report,
    action: notebookButton(scene, ["benchmarksFigure"]),
    source: [...new Set(scenes.map((each) => basisOf(each)))].join("; "),
    chart: (width) => multiples(cells, {width, least: 250, height: 200}),
    rows: () =>
      panels.flatMap((panel) =>
        curveRows(panel.curves).map((row) => ({
          benchmark: panel.scene.summary.name,
          ...row,
          counted: basisOf(panel.scene)
        }))
      )
  });
}

function crossoverWords({crossover: {observed, established}}: PairedCurves): string {
  return observed === null
    ? "no crossover"
    : `crossover at k = ${count(observed)}${established ? "" : ", not established"}`;
}
