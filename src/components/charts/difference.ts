import * as Plot from "@observablehq/plot";
import type {PairedCurves} from "../../lib/stats/compare.js";
import {regions, type Limits, type Side} from "../../lib/stats/crossover.js";
import {curveChart, type Curve, type CurveChart, type CurveOptions} from "./curves.js";
import {MARGINS, pointsTick} from "./plot.js";
import {count, points} from "../ui/format.js";

const CHARACTER = 7;

type Difference = Pick<PairedCurves, "k" | "difference" | "crossover"> & {band: Limits | null};

export interface DifferenceOptions extends Pick<
  CurveOptions,
  "width" | "height" | "k" | "onPick" | "marginRight" | "label"
> {
  names: Record<Side, string>;
  colours: Record<Side, string>;
  metric?: string;
  /** Further differences, drawn without regions. */
  more?: Curve[];
}

/** A run's curve minus its parent's, with its band, over the regions: run ahead, unresolved and parent ahead. */
export function differenceChart(comparison: Difference, options: DifferenceOptions): CurveChart {
  const {names, colours, metric = "pass@k", more = [], marginRight = more.length ? 64 : 12, ...rest} = options;
  const {k, band, crossover} = comparison;
  const curves = [differenceCurve(comparison, metric), ...more];
  const reach = Math.max(
    0.01,
    ...curves.flatMap(({value, lower, upper}) => [...value, ...(lower ?? []), ...(upper ?? [])].map(Math.abs))
  );
  const shades = band ? shadedRegions(comparison) : [];
  const colourOf = (ahead: Side | null) => (ahead ? colours[ahead] : "var(--muted)");
  const [start, end] = k.length > 1 ? [k[0], k.at(-1)!] : [k[0] / 2, k[0] * 2];
  const pixels = (left: number, right: number) =>
    ((options.width - MARGINS.marginLeft - marginRight) * Math.log(right / left)) / Math.log(end / start);
  return curveChart(curves, {
    label: `Difference in ${more.length ? "score" : metric}, points`,
    ...rest,
    marginRight,
    format: (value) => `${points(value)} points`,
    y: {tickFormat: pointsTick, insetTop: 18},
    under: [
      shades.map(({left, right, ahead}) =>
        Plot.rect([0], {x1: left, x2: right, fill: () => colourOf(ahead), fillOpacity: ahead ? 0.13 : 0.04})
      ),
      shades.map(({left, right, ahead}) => {
        const wordings = ahead ? [`${names[ahead]} ahead`, names[ahead]] : ["unresolved"];
        const text = wordings.find((wording) => wording.length * CHARACTER + 6 < pixels(left, right));
        const style = {frameAnchor: "top", dy: 3, fontWeight: 600, fill: () => colourOf(ahead)} as const;
        return text ? Plot.text([text], {x: Math.sqrt(left * right), ...style}) : null;
      }),
      // Keeps a little of both sides in view, whoever leads.
      Plot.ruleY([-reach / 6, reach / 6], {strokeOpacity: 0}),
      Plot.ruleY([0], {strokeOpacity: 0.7})
    ],
    over: [
      Plot.dotX(crossover.observed === null ? [] : [crossover.observed], {
        y: 0,
        r: 4.5,
        fill: "var(--paper)",
        stroke: "currentColor",
        ariaLabel: (at: number) => `The curves cross at k = ${count(at)}`
      })
    ]
  });
}

export function differenceCurve({k, difference, band}: Difference, name: string): Curve {
  return {name, colour: "var(--ink)", k, value: difference, lower: band?.lower, upper: band?.upper};
}

/** Regions that meet halfway between two ks. */
function shadedRegions({k, band}: Difference): {left: number; right: number; ahead: Side | null}[] {
  const stretches = regions(k, band);
  const edge = k.length > 1 ? 1 : 2;
  return stretches.map(({from, to, ahead}, i) => ({
    left: i > 0 ? Math.sqrt(stretches[i - 1].to * from) : from / edge,
    right: i < stretches.length - 1 ? Math.sqrt(to * stretches[i + 1].from) : to * edge,
    ahead
  }));
}
