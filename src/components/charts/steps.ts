import * as Plot from "@observablehq/plot";
import type {Series, StepPoint} from "../../lib/report/training/by-step.js";
import {count, decimal, percent} from "../ui/format.js";
import {endLabels, labelHeight, labelMargin} from "./labels.js";
import {MARGINS, plot, shareScale, xAxis, yAxis, type Chart} from "./plot.js";

/** Past this many checkpoints, dots would hide the line. */
const FEW_STEPS = 16;

/** On a narrower scale, one problem of thirty would look like a cliff. */
const LEAST_SPAN = 0.1;

const UNITS = {
  share: {format: percent, spread: (sd: number) => decimal(100 * sd, 1), scale: {...shareScale(null), zero: false}},
  points: {
    format: (value: number) => `${decimal(100 * value, 1)} points`,
    spread: (sd: number) => decimal(100 * sd, 1),
    scale: {tickFormat: (value: number) => String(+(100 * value).toFixed(2)).replace("-", "−")}
  },
  nats: {format: (value: number) => `${decimal(value)} nats`, spread: decimal, scale: {}},
  routes: {format: (value: number) => `${decimal(value)} routes`, spread: decimal, scale: {}}
};

export interface StepsOptions {
  width: number;
  height?: number;
  colour: (training: string) => string;
  /** The colour of the starting model, whose value is ruled across. */
  startColour?: string;
  /** Where a run's dot leads. */
  href?: (run: string) => string | undefined;
  /** A mark to draw beneath the lines. */
  under?: Plot.Markish;
  /** Overrides of the scales. */
  x?: Plot.ScaleOptions;
  y?: Plot.ScaleOptions;
  /** At 0 to 20, the lines go unlabelled. */
  marginRight?: number;
}

type Spot = StepPoint & {training: string; colour: string};

/** A line for each training against the step: the mean over its seeds, shaded to one standard deviation each way. */
export function stepsChart({label, unit, start, lines}: Omit<Series, "note">, options: StepsOptions): Chart {
  const {width, height = 240, colour, startColour, href} = options;
  const names = lines.map(({training}) => training);
  const {marginRight = labelMargin(names, width)} = options;
  const {format, spread, scale} = UNITS[unit];
  const paths = lines.map(({training, points}) =>
    points.map((point): Spot => ({...point, training, colour: colour(training)}))
  );
  const [spots, ends] = [paths.flat(), paths.map((path) => path[path.length - 1])];
  const few = paths.every(({length}) => length <= FEW_STEPS);
  const seeds = spots.flatMap((spot) =>
    few && spot.sd !== null ? spot.values.map((mean, i): Spot => ({...spot, mean, sd: null, runs: [spot.runs[i]]})) : []
  );
  const describe = ({training, runs, step, mean, sd}: Spot): string =>
    sd === null
      ? `${runs[0]}\nStep ${count(step)}: ${format(mean)}`
      : `${training}, ${runs.length} seeds\nStep ${count(step)}: ${format(mean)} ± ${spread(sd)}`;
  const place = {x: "step", y: "mean"};
  const edge =
    (sign: number) =>
    ({mean, sd}: Spot) =>
      unit === "share" ? Math.max(0, Math.min(1, mean + sign * (sd ?? 0))) : mean + sign * (sd ?? 0);
  const heights = [...spots, ...seeds].flatMap((spot) => [edge(-1)(spot), edge(1)(spot)]);
  const domain = unit === "share" ? shareDomain([...heights, start ?? heights[0]]) : undefined;
  const link = href && {
    ...place,
    r: 7,
    fill: "transparent",
    href: ({runs}: Spot) => href(runs[0]),
    ariaLabel: describe
  };
  const chart = plot({
    ariaLabel: `${label} against training step. ${ends.map(describe).join(". ")}`,
    width,
    height: Math.max(height, marginRight > 20 ? labelHeight(names, marginRight) + 60 : 0),
    ...MARGINS,
    marginRight,
    x: {
      ...stepScale(
        spots.map(({step}) => step),
        width - MARGINS.marginLeft - marginRight
      ),
      ...options.x
    },
    y: {nice: true, ticks: 4, ...scale, ...yAxis(label), domain, ...options.y},
    color: {type: "identity"},
    marks: [
      startColour && start !== null ? Plot.ruleY([start], {stroke: startColour, strokeDasharray: "3 3"}) : null,
      options.under,
      seedsShade(spots, edge(-1), edge(1)),
      Plot.line(spots, {...place, z: "training", stroke: "colour", strokeWidth: 2}),
      Plot.dot(seeds, {...place, r: 1.6, fill: "colour", fillOpacity: 0.6}),
      Plot.dot(few ? spots : ends, {...place, r: 3.2, fill: "colour"}),
      startColour
        ? Plot.dot(
            paths.map(([first]) => first).filter(({mean}) => mean === start),
            {...place, r: 3.6, fill: startColour}
          )
        : null,
      marginRight > 20
        ? endLabels(ends.map(({training, colour, step, mean}) => ({text: training, colour, x: step, y: mean})))
        : null,
      link && Plot.dot([...seeds, ...spots.filter((spot) => !ends.includes(spot)), ...ends], link),
      Plot.tip([...spots, ...seeds], Plot.pointer({...place, title: describe, lineWidth: 30}))
    ]
  });
  // The end of each line is a tab stop. The control at the top of the page leads to the other checkpoints.
  for (const anchor of [...chart.querySelectorAll("a")].slice(0, -ends.length)) anchor.setAttribute("tabindex", "-1");
  return chart;
}

/** The x scale for training steps, with whole ticks, as many as fit in `width` pixels. */
export function stepScale(steps: readonly number[], width: number): Plot.ScaleOptions {
  const [first, last] = [Math.min(...steps), Math.max(...steps)];
  const ticks = Math.max(1, Math.min(last - first, Math.floor(width / (last > 9999 ? 80 : 60))));
  return {...xAxis("Training step"), type: "linear", domain: [first, last], ticks, tickFormat: count};
}

function shareDomain(shares: number[]): [number, number] {
  const [low, high] = [Math.min(...shares), Math.max(...shares)];
  if (high - low >= LEAST_SPAN) return [low, high];
  const from = Math.max(0, Math.min(1 - LEAST_SPAN, (low + high - LEAST_SPAN) / 2));
  return [from, from + LEAST_SPAN];
}

function seedsShade(spots: Spot[], y1: (spot: Spot) => number, y2: (spot: Spot) => number): Plot.Markish {
  if (spots.every(({sd}) => sd === null)) return null;
  return Plot.areaY(spots, {x: "step", y1, y2, z: "training", fill: "colour", fillOpacity: 0.14});
}
