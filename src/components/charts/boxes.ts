import * as Plot from "@observablehq/plot";
import {max, quantileSorted, sort} from "d3-array";
import type {PerplexityBox} from "../../lib/paper/types.js";
import {plot, withoutTabStops, xAxis, type Chart} from "./plot.js";
import {decimal} from "../ui/format.js";

type Box = Omit<PerplexityBox, "problem" | "scoredBy" | "writtenBy">;

export interface BoxRow extends Box {
  label: string;
  colour: string;
  /** The responses themselves, where they are known. */
  dots?: {value: number; title: string; href: string}[];
}

const ROW = 58;

/** Tukey's box: the whiskers end at the last values within 1.5 boxes of it. */
export function boxOf(values: number[]): Box {
  const sorted = sort(values);
  const [q1, median, q3] = [0.25, 0.5, 0.75].map((p) => quantileSorted(sorted, p)!);
  const within = sorted.filter((value) => value >= q1 - 1.5 * (q3 - q1) && value <= q3 + 1.5 * (q3 - q1));
  return {lower: Math.min(q1, within[0]), q1, median, q3, upper: Math.max(q3, within.at(-1)!)};
}

/** One box of perplexities a row, each under its own label so that a phone has room. */
export function perplexityBoxes(rows: BoxRow[], width: number): Chart {
  const boxes = rows.map((row, y) => ({...row, y}));
  // Spread by the golden ratio, which looks random and is the same at each drawing.
  const dots = boxes.flatMap(({dots = [], colour, y}) =>
    dots.map((dot, i) => ({...dot, colour, y: y + 0.3 * (((i * 0.618) % 1) - 0.5)}))
  );
  const most = max([...rows.map(({upper}) => upper), ...dots.map(({value}) => value)])!;
  const summary = ({label, q1, median, q3}: BoxRow): string =>
    `${label}\nMedian ${decimal(median, 3)}, middle half ${decimal(q1, 3)} to ${decimal(q3, 3)}`;
  const across = (half: number) => ({y1: boxes.map(({y}) => y - half), y2: boxes.map(({y}) => y + half)});
  const chart = plot({
    ariaLabel: `Box plots of perplexity. ${rows.map(summary).join(". ")}`,
    width,
    height: ROW * rows.length + 48,
    marginTop: 4,
    marginBottom: 44,
    marginLeft: 14,
    marginRight: 14,
    x: {
      ...xAxis("Perplexity (1 is wholly expected)"),
      tickSize: 6,
      type: most > 8 ? "log" : "linear",
      domain: [1, 1 + Math.max(0.01, 1.04 * (most - 1))],
      ticks: width / 90,
      tickFormat: "~g",
      grid: true
    },
    y: {domain: [rows.length - 0.6, -0.6], axis: null},
    marks: [
      Plot.text(boxes, {
        y: (d) => d.y - 0.39,
        text: "label",
        fill: "colour",
        frameAnchor: "left",
        fontWeight: 600,
        lineWidth: width / 13.5,
        textOverflow: "ellipsis-middle"
      }),
      Plot.ruleY(boxes, {y: "y", x1: "lower", x2: "upper", stroke: "colour"}),
      Plot.rect(boxes, {x1: "q1", x2: "q3", ...across(0.2), stroke: "colour", fill: "colour", fillOpacity: 0.15}),
      Plot.dot(dots, {x: "value", y: "y", fill: "colour", r: 3, fillOpacity: 0.6, href: "href", ariaLabel: "title"}),
      Plot.ruleX(boxes, {x: "median", ...across(0.24), strokeWidth: 2, pointerEvents: "none"}),
      dots.length
        ? Plot.tip(dots, Plot.pointer({x: "value", y: "y", title: "title", maxRadius: 12}))
        : Plot.tip(boxes, Plot.pointerY({x: "median", y: "y", title: summary}))
    ]
  });
  // Hundreds of dots would each be a stop for the Tab key. The table below the chart has links for the keyboard.
  return withoutTabStops(chart);
}
