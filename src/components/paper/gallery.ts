import {groups} from "d3-array";
import {html} from "htl";
import {panelComparisons} from "../../lib/paper/crossovers.js";
import {experimentName} from "../../lib/paper/experiments.js";
import {crossingNote, histogramFinding, tallyFinding} from "./findings.js";
import type {Histogram, Panel} from "../../lib/paper/types.js";
import {ACCURACY_BINS} from "../../lib/stats/histogram.js";
import {histogramChart} from "../charts/histogram.js";
import {multiples} from "../charts/multiples.js";
import {ROLE_COLOURS} from "../ui/colours.js";
import {figure} from "../ui/figure.js";
import {panelChart, panelCurves, panelName, panelRows} from "./panel-chart.js";

/** One figure for each of the paper's experiments, holding its panels. `action` is a control for under a panel. */
export function experimentFigures(panels: readonly Panel[], action: (panel: Panel) => Node): HTMLElement[] {
  return groups(panels, ({figure}) => figure).map(([name, panels]) => {
    const crowded = panels[0].curves.length > 2;
    const cells = panels.map((panel) => ({
      title: panelName(panel),
      chart: (width: number, height: number) =>
        panelChart(panel, {width, height, short: true, x: {label: "k"}, y: {zero: false}}),
      after: html`<div class="panel-foot">
        <div>${crossingNotes(panel)}</div>
        ${action(panel)}
      </div>`
    }));
    return html`<section>
      <h2>${experimentName(name)}</h2>
      ${figure({
        title: tallyFinding(panels),
        from: "paper",
        source: `Figure ${parseInt(name)}`,
        chart: (width) => multiples(cells, {width, least: crowded ? 340 : 250, height: crowded ? 260 : 200}),
        rows: () => panels.flatMap(panelRows)
      })}
    </section>`;
  });
}

export function crossingNotes(panel: Panel): HTMLElement[] {
  const [, ...curves] = panelCurves(panel, {short: true});
  return panelComparisons(panel).map((comparison, i) => {
    const {name} = curves[i];
    const note = crossingNote(comparison, name);
    const text =
      curves.length > 1 && !note.startsWith(name) ? `${name}: ${note}` : note[0].toUpperCase() + note.slice(1);
    return html`<div class="chart-label">${text}</div>`;
  });
}

/** One pair of Figure 13. */
export function paperHistogram({base, rl}: Histogram, options: {width: number; height?: number}): Node {
  const series = [
    {name: "Base", colour: ROLE_COLOURS.base, bins: base},
    {name: "RL", colour: ROLE_COLOURS.rl, bins: rl}
  ];
  return histogramChart(series, options);
}

export function histogramRows({benchmark, model, base, rl}: Histogram): object[] {
  return ACCURACY_BINS.map((accuracy, i) => ({benchmark, start_model: model, accuracy, base: base[i], rl: rl[i]}));
}

export function histogramsFigure(histograms: readonly Histogram[]): HTMLElement {
  const cells = histograms.map((histogram) => ({
    title: `${histogram.benchmark} · ${histogram.model}`,
    chart: (width: number, height: number) => paperHistogram(histogram, {width, height})
  }));
  return html`<section>
    <h2>Figure 13: How often each problem is solved</h2>
    ${figure({
      title: histogramFinding(histograms),
      subtitle: "Problems by their share of correct samples, before and after SimpleRL-Zoo’s training.",
      from: "paper",
      source: "Figure 13",
      chart: (width) => multiples(cells, {width, least: 250, height: 190}),
      rows: () => histograms.flatMap(histogramRows)
    })}
  </section>`;
}
