import * as Plot from "@observablehq/plot";
import {percentTick} from "../../lib/text/words.js";

export type Chart = ReturnType<typeof Plot.plot>;

/** `Plot.plot` in the house style. Give it an `ariaLabel` that says what it shows. */
export function plot(options: Plot.PlotOptions): Chart {
  const chart = Plot.plot({className: "plot", ...options, style: {fontSize: "12px", ...(options.style as object)}});
  // Plot names its groups and shapes, and ARIA allows a name only with a role.
  for (const named of chart.querySelectorAll("[aria-label]:not([role], a)")) {
    named.setAttribute("role", named.matches("g, svg") ? "group" : "img");
  }
  if (chart.matches("svg")) chart.setAttribute("role", "group");
  return chart;
}

/** For a chart in which a click does something. Plot would also pin its tooltip, and ignore the next click. */
export function onChartClick(chart: Chart, listener: (event: MouseEvent) => void): void {
  chart.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), {capture: true});
  chart.addEventListener("click", (event) => listener(event as MouseEvent));
}

/** The x scale for k: log₂, with as many powers of two as fit in `width` pixels. */
export function kScale(largest: number, width: number, smallest = 1): Plot.ScaleOptions {
  const [first, last] = [Math.ceil(Math.log2(smallest)), Math.floor(Math.log2(largest))];
  const step = Math.max(1, Math.ceil((Math.log2(largest / smallest) * (largest > 999 ? 42 : 30)) / width));
  const ticks = [];
  for (let power = first; power <= last; power += step) ticks.push(2 ** power);
  return {
    type: "log",
    base: 2,
    domain: largest > smallest ? [smallest, largest] : [smallest / 2, smallest * 2],
    ticks,
    tickFormat: (k: number) => k.toLocaleString("en-GB"),
    tickSize: 4,
    label: "Samples per problem, k",
    labelAnchor: "center",
    labelArrow: "none"
  };
}

/** A vertical axis of percentages, from zero. */
export function shareScale(label: Plot.ScaleOptions["label"]): Plot.ScaleOptions {
  return {
    label,
    labelArrow: "none",
    zero: true,
    nice: true,
    grid: true,
    ticks: 5,
    tickSize: 0,
    tickFormat: percentTick
  };
}
