import * as Plot from "@observablehq/plot";
import {ACCURACY_BINS} from "../../lib/stats/histogram.js";
import {plural} from "../ui/format.js";
import {MARGINS, plot, xAxis, yAxis, type Chart} from "./plot.js";

export interface HistogramSeries {
  name: string;
  colour: string;
  /** The number of problems in each of `ACCURACY_BINS`. */
  bins: readonly number[];
}

export interface HistogramOptions {
  width: number;
  height?: number;
  /** Where a bar leads. */
  href?: (series: number, bin: number) => string;
}

/** Problems by their share of correct samples, with each series' bars side by side. */
export function histogramChart(
  series: readonly HistogramSeries[],
  {width, height = 240, href}: HistogramOptions
): Chart {
  const last = ACCURACY_BINS.length - 1;
  // The two exact bins stand apart, at either end of the ten ranges.
  const left = (bin: number) => bin + (bin === 0 ? -0.6 : bin === last ? 0.6 : 0);
  const tip = (bin: number) =>
    [
      `Accuracy ${ACCURACY_BINS[bin]}`,
      ...series.map(({name, bins}) => `${name}: ${plural(bins[bin], "problem")}`)
    ].join("\n");
  const step = 0.86 / series.length;
  const bars = series.flatMap(({name, colour, bins}, i) =>
    bins.flatMap((problems, bin) => (problems ? {name, colour, problems, bin, i, x: left(bin) + 0.07 + i * step} : []))
  );
  type Bar = (typeof bars)[number];
  const ticks = new Map([
    [left(0) + 0.5, "never"],
    [3, "20%"],
    [6, "50%"],
    [9, "80%"],
    [left(last) + 0.5, "always"]
  ]);
  const top = Math.max(1, ...bars.map(({problems}) => problems));
  return plot({
    ariaLabel: `Problems by accuracy. ${tip(0)}. ${tip(last)}.`,
    width,
    height,
    ...MARGINS,
    marginLeft: 40,
    marginRight: 12,
    x: {
      ...xAxis("Share of samples that are correct"),
      domain: [left(0), left(last) + 1],
      ticks: [...ticks.keys()],
      tickFormat: (at: number) => ticks.get(at)
    },
    y: {...yAxis("Problems"), domain: [0, top], nice: true, ticks: Math.min(4, top), tickFormat: ",d"},
    marks: [
      Plot.rectY(bars, {
        x1: "x",
        x2: ({x}: Bar) => x + step,
        y: "problems",
        fill: "colour",
        href: href && (({i, bin}: Bar) => href(i, bin)),
        ariaLabel:
          href &&
          (({name, problems, bin}: Bar) => `${name}, accuracy ${ACCURACY_BINS[bin]}: ${plural(problems, "problem")}`)
      }),
      Plot.ruleY([0], {strokeOpacity: 0.5}),
      series.map(({name, colour}, i) =>
        Plot.text([name], {frameAnchor: "top", dy: -22 + 14 * i, fill: () => colour, fontWeight: 600})
      ),
      Plot.tip(
        [...ACCURACY_BINS.keys()],
        Plot.pointerX({x: (bin: number) => left(bin) + 0.5, y: () => top / 2, title: tip})
      )
    ]
  });
}
