import {panelFinding} from "../../paper/findings.js";
import type {Panel} from "../../../lib/paper/types.js";
import {html} from "htl";
import {panelChart, panelName, panelRows, panelsLink, panelSource} from "../../paper/panel-chart.js";
import {controlBar} from "../../ui/controls.js";
import {figure, type Content} from "../../ui/figure.js";

/** A figure of the paper's numbers that is redrawn whenever one of its controls changes. */
export function pickedFigure(controls: HTMLElement[], content: () => Content): HTMLElement {
  const bar = controls.length ? controlBar(...controls) : undefined;
  const element = figure({from: "paper", controls: bar, ...content()});
  bar?.addEventListener("input", () => element.update(content()));
  return element;
}

export function panelContent(panel: Panel, title = panelFinding(panel)): Content {
  return {
    title,
    subtitle: html`<span
      >${panelName(panel)}. A ring marks a crossover. <a href=${panelsLink([panel])}>Open this panel</a></span
    >`,
    source: panelSource(panel),
    chart: (width) => panelChart(panel, {width, height: 300, short: true, y: {zero: false}}),
    rows: () => panelRows(panel)
  };
}
