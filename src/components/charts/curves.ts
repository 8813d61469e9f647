import * as Plot from "@observablehq/plot";
import {svg} from "htl";
import {count, percent} from "../ui/format.js";
import {endLabels, labelHeight, labelMargin} from "./labels.js";
import {kScale, MARGINS, onChartClick, plot, shareScale, type Chart} from "./plot.js";

/** A line over k. Its lists line up with `k`, which rises. */
export interface Curve {
  name: string;
  colour: string;
  k: readonly number[];
  value: readonly number[];
  lower?: readonly number[] | null;
  upper?: readonly number[] | null;
  dashed?: boolean;
  dotted?: boolean;
  /** Named only in the tooltip, as another line runs on from it. */
  unlabelled?: boolean;
}

export interface CurveOptions {
  width: number;
  height?: number;
  /** What the values are. */
  label?: string;
  /** For the tooltip. */
  format?: (value: number) => string;
  /** Overrides of the scales. By default y is a percentage from 0. */
  x?: Plot.ScaleOptions;
  y?: Plot.ScaleOptions;
  /** Where the marker stands. */
  k?: number | null;
  /** Called with the k that the reader clicks. */
  onPick?: (k: number) => void;
  /** Further marks, below and above the lines. */
  under?: Plot.Markish[];
  over?: Plot.Markish[];
  /** Set this to line up charts that stand one above another. At 0 to 20, the lines go unlabelled. */
  marginRight?: number;
}

export type CurveChart = Chart & {
  /** Moves the marker without redrawing, so that dragging k is cheap. */
  setK(k: number | null): void;
};

/** Curves over k on a log₂ axis, labelled directly, with their bands, a tooltip and a marker. */
export function curveChart(all: readonly Curve[], options: CurveOptions): CurveChart {
  const {width, label = "pass@k", format = percent, under = [], over = [], onPick} = options;
  const curves = all.filter(({k}) => k.length);
  const ends = curves.filter(({unlabelled}) => !unlabelled);
  const names = ends.map(({name}) => name);
  const {marginRight = labelMargin(names, width)} = options;
  const labelled = marginRight > 20;
  const {height = Math.round(Math.max(240, Math.min(400, width * 0.56)))} = options;
  const ks = [...new Set(curves.flatMap(({k}) => k))].sort((a, b) => a - b);
  const values = curves.map(({k, value}) => new Map(k.map((k, i) => [k, value[i]])));
  const tip = (k: number) => {
    const lines = curves.flatMap(({name}, i) => (values[i].has(k) ? [`${format(values[i].get(k)!)}  ${name}`] : []));
    return [`k = ${count(k)}`, ...lines].join("\n");
  };
  const middle = (k: number) => {
    const here = values.flatMap((byK) => byK.get(k) ?? []);
    return (Math.min(...here) + Math.max(...here)) / 2;
  };
  const chart = plot({
    ariaLabel: `${label} against k. ${curves.map((curve) => describe(curve, format)).join(" ")}`,
    width,
    height: Math.max(height, labelled ? labelHeight(names, marginRight) + 60 : 0),
    ...MARGINS,
    marginRight,
    x: {...kScale(ks.at(-1) ?? 1, width - MARGINS.marginLeft - marginRight), ...options.x},
    y: {...shareScale(label), ...options.y},
    marks: [
      ...under,
      ...curves.map(band),
      ...curves.map(line),
      ...over,
      labelled
        ? endLabels(ends.map(({name, colour, k, value}) => ({text: name, colour, x: k.at(-1)!, y: value.at(-1)!})))
        : null,
      Plot.ruleX(ks, Plot.pointerX({x: (k: number) => k, strokeOpacity: 0.25, maxRadius: 200})),
      Plot.tip(ks, Plot.pointerX({x: (k: number) => k, y: middle, title: tip, maxRadius: 200, lineWidth: 30}))
    ]
  });

  const [x, y] = [chart.scale("x")!, chart.scale("y")!];
  const marker = svg`<g class="k-marker" pointer-events="none"></g>`;
  chart.insertBefore(marker, chart.querySelector("[aria-label=tip]"));
  const setK = (k: number | null) => {
    if (k === null || !(k >= ks[0] && k <= ks.at(-1)!)) return marker.replaceChildren();
    const [bottom, top] = y.range as number[];
    marker.replaceChildren(
      svg`<line x1=${x.apply(k)} x2=${x.apply(k)} y1=${top} y2=${bottom} stroke="currentColor" stroke-opacity="0.6" />`,
      ...curves.flatMap(({colour}, i) =>
        values[i].has(k)
          ? svg`<circle cx=${x.apply(k)} cy=${y.apply(values[i].get(k))} r="4" fill=${colour} stroke="var(--paper)" stroke-width="1.5" />`
          : []
      )
    );
  };
  setK(options.k ?? null);
  if (onPick) {
    chart.style.cursor = "pointer";
    onChartClick(chart, (event) => {
      const at = event.clientX - chart.getBoundingClientRect().left;
      onPick(ks.reduce((a, b) => (Math.abs(x.apply(b) - at) < Math.abs(x.apply(a) - at) ? b : a)));
    });
  }
  return Object.assign(chart, {setK});
}

/** The curves as rows, for a figure's CSV file. */
export function curveRows(curves: readonly Curve[]): object[] {
  return curves.flatMap(({name, k, value, lower, upper}) =>
    k.map((k, i) => ({curve: name, k, value: value[i], ...(lower && upper && {lower: lower[i], upper: upper[i]})}))
  );
}

function band({k, lower, upper, colour}: Curve): Plot.Markish {
  if (!lower || !upper) return null;
  return k.length > 1
    ? Plot.areaY(k, {x: k, y1: lower, y2: upper, fillOpacity: 0.14, fill: colour})
    : Plot.ruleX(k, {x: k, y1: lower, y2: upper, stroke: colour, strokeOpacity: 0.25, strokeWidth: 8});
}

function line({k, value, colour, dashed, dotted}: Curve): Plot.Markish {
  if (k.length === 1) return Plot.dot(k, {x: k, y: value, r: 4, fill: colour});
  return Plot.line(k, {
    x: k,
    y: value,
    stroke: colour,
    strokeWidth: 2.25,
    strokeDasharray: dotted ? "0.5 5" : dashed ? "5 5" : undefined
  });
}

function describe({name, k, value}: Curve, format: (value: number) => string): string {
  const ends = k.length > 1 ? [0, k.length - 1] : [0];
  return `${name}: ${ends.map((i) => `${format(value[i])} at k = ${k[i]}`).join(", ")}.`;
}
