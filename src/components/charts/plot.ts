import * as Plot from "@observablehq/plot";
import {percentTick, signedPoints} from "../../lib/text/words.js";

export type Chart = ReturnType<typeof Plot.plot>;

/** `Plot.plot` in the house style. Give it an `ariaLabel` that says what it shows. */
export function plot(options: Plot.PlotOptions): Chart {
  const chart = Plot.plot({className: "plot", ...options, style: {fontSize: "12px", ...(options.style as object)}});
  // Plot names its groups and shapes, and ARIA allows a name only with a role.
  for (const named of chart.querySelectorAll("[aria-label]:not([role], a)")) {
    named.setAttribute("role", named.matches("g, svg") ? "group" : "img");
  }
  if (chart.matches("svg")) chart.setAttribute("role", "group");
  const linked = ((options.marks ?? []) as unknown[]).flat(Infinity).filter(isLinked);
  if (linked.length > 0) openWhatIsNamed(chart, linked);
  return chart;
}

/** What Plot keeps of a mark's options. */
interface LinkedMark {
  data: unknown[];
  channels: {href: {value: Plot.ChannelValue}};
}

function isLinked(mark: unknown): mark is LinkedMark {
  const {data, channels} = (mark ?? {}) as Partial<LinkedMark>;
  return Array.isArray(data) && channels?.href?.value != null;
}

/**
 * A tooltip names the nearest mark, and a click reaches the topmost. So for the time of a click, that link leads where
 * the named mark does. The tooltip must be given the same data as the mark.
 */
function openWhatIsNamed(chart: Chart, marks: LinkedMark[]): void {
  const redirect = (event: Event): void => {
    const link = (event.target as Element).closest("a");
    const mark = marks.find(({data}) => data.includes(chart.value));
    const isByKey = event.type === "click" && (event as MouseEvent).detail === 0;
    if (!(link instanceof SVGAElement) || !mark || isByKey) return;
    const own = link.href.baseVal;
    link.href.baseVal = Plot.valueof(mark.data, mark.channels.href.value)?.[mark.data.indexOf(chart.value)] ?? own;
    setTimeout(() => (link.href.baseVal = own));
  };
  keepTipFree(chart);
  for (const type of ["click", "auxclick", "contextmenu"]) chart.addEventListener(type, redirect, {capture: true});
}

/** On a press Plot would pin its tooltip, and ignore the next click. */
function keepTipFree(chart: Chart): void {
  chart.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), {capture: true});
}

/** For a chart in which a click does something. */
export function onChartClick(chart: Chart, listener: (event: MouseEvent) => void): void {
  keepTipFree(chart);
  chart.addEventListener("click", (event) => listener(event as MouseEvent));
}

/** Room for the two axes below, with their labels. */
export const MARGINS = {marginTop: 28, marginBottom: 40, marginLeft: 44};

/** A horizontal axis, with its label centred below it. */
export function xAxis(label: string): Plot.ScaleOptions {
  return {label, labelAnchor: "center", labelArrow: "none", tickSize: 4};
}

/** A vertical axis, with grid lines in place of ticks. */
export function yAxis(label: Plot.ScaleOptions["label"]): Plot.ScaleOptions {
  return {label, labelArrow: "none", tickSize: 0, grid: true};
}

/** The x scale for k: log₂, with as many powers of two as fit in `width` pixels. */
export function kScale(largest: number, width: number, smallest = 1): Plot.ScaleOptions {
  const [first, last] = [Math.ceil(Math.log2(smallest)), Math.floor(Math.log2(largest))];
  const step = Math.max(1, Math.ceil((Math.log2(largest / smallest) * (largest > 999 ? 42 : 30)) / width));
  const ticks = [];
  for (let power = first; power <= last; power += step) ticks.push(2 ** power);
  return {
    ...xAxis("Samples per problem, k"),
    type: "log",
    base: 2,
    domain: largest > smallest ? [smallest, largest] : [smallest / 2, smallest * 2],
    ticks,
    tickFormat: (k: number) => k.toLocaleString("en-GB")
  };
}

/** A vertical axis of percentages, from zero. */
export function shareScale(label: Plot.ScaleOptions["label"]): Plot.ScaleOptions {
  return {...yAxis(label), zero: true, nice: true, ticks: 5, tickFormat: percentTick};
}

/** A difference of shares on an axis, with a decimal only where it has one. */
export function pointsTick(value: number): string {
  return signedPoints(value, Number.isInteger(+(value * 100).toFixed(6)) ? 0 : 1);
}

/** Takes a chart's links out of the Tab key's path, for a chart that has too many. Offer another way to where they lead. */
export function withoutTabStops(chart: Chart): Chart {
  for (const link of chart.querySelectorAll("a")) link.setAttribute("tabindex", "-1");
  return chart;
}
