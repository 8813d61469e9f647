import {html} from "htl";
import {MEASURES_FILE, type Measures} from "../../../lib/measures/schema.js";
import {readComparison} from "../../../lib/model/comparison.js";
import type {Report} from "../../../lib/report/report.js";
import type {Scene} from "../../comparison/scene.js";
import {measuredOn, type MeasureFigure} from "../../figures/measure.js";
import {empty, slot} from "../../ui/states.js";
import {getParam, setParams} from "../../ui/url.js";

/** Without a benchmark in the address, it names one that has measures. Gives those that have no samples to compare. */
export async function openOnMeasures(report: Report): Promise<string[]> {
  const {perplexity = [], entropy = [], guess = []} = (await report.attachment<Measures>(MEASURES_FILE)) ?? {};
  const measured = [...new Set([...perplexity, ...entropy, ...guess].map(({benchmark}) => benchmark))];
  const sampled = measured.filter((benchmark) => report.manifest.benchmarks.some(({name}) => name === benchmark));
  if (sampled.length && getParam("benchmark") === null && !sampled.includes(readComparison(report.manifest).benchmark))
    setParams({benchmark: sampled[0]});
  return measured.filter((benchmark) => !sampled.includes(benchmark));
}

type Section = (draw: MeasureFigure, lacks: string, entry: string) => HTMLElement;

/** Gives the function that draws one measure, or says what study.yaml lacks for it. */
export function measureSection(report: Report, scene: Scene | null, unsampled: string[]): Section {
  return (draw, lacks, entry) => {
    const drawn = [
      scene && draw(scene.report, scene.summary.name, scene),
      ...unsampled.map((name) => draw(report, name))
    ];
    const need = html`<span
      >Add <code>${entry}</code> under <code>measures:</code> in study.yaml, with your runs’ names, and run
      <code>passk sample</code>.</span
    >`;
    const none = () =>
      empty(`This study has no ${lacks}${scene ? ` for ${measuredOn(scene.summary.name, scene)}` : ""}.`, need, 260);
    return slot(
      Promise.all(drawn).then((figures) => (figures.some(Boolean) ? html`<div>${figures}</div>` : none())),
      {height: 260}
    );
  };
}
