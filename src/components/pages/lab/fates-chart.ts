import * as Plot from "@observablehq/plot";
import type {Frame} from "./model/experiment.js";
import {fates, REACH} from "./model/fates.js";
import {plot, xAxis, yAxis, type Chart} from "../../charts/plot.js";
import {ROLE_COLOURS} from "../../ui/colours.js";
import {howOften} from "./trees.js";

const FLOOR = 1e-6;
const TICKS = new Map([
  [1, "always"],
  [1e-2, "1 in 100"],
  [1e-4, "1 in 10,000"],
  [FLOOR, "≤ 1 in 10⁶"]
]);

interface Options {
  width: number;
  colour: string;
  watched: number[];
  onPick(problem: number): void;
}

export function fateRows(base: Frame, now: Frame): {problem: number; base: number; now: number; fate: string}[] {
  return fates(base, now).map((fate, i) => ({problem: i + 1, base: base.rates[i], now: now.rates[i], fate}));
}

/** Each problem's chance of success, as a stroke from where it started to where it is. */
export function fatesChart(base: Frame, now: Frame, {width, colour, watched, onPick}: Options): Chart {
  const rows = fateRows(base, now)
    .sort((a, b) => b.base - a.base)
    .map((row, x) => ({...row, x, from: Math.max(FLOOR, row.base), to: Math.max(FLOOR, row.now)}));
  const r = width > 500 ? 3.5 : 2.2;
  const title = (row: (typeof rows)[number]): string =>
    `Problem ${row.problem}: ${row.fate}\nBase: ${howOften(row.base)}\nNow: ${howOften(row.now)}`;
  const chart = plot({
    ariaLabel: "Each problem’s chance of a right answer, before training and now",
    width,
    height: 290,
    marginLeft: 76,
    marginRight: 4,
    marginTop: 28,
    marginBottom: 22,
    x: {
      ...xAxis("Problems, easiest to hardest for the base model"),
      labelAnchor: "right",
      domain: [-1, rows.length],
      ticks: []
    },
    y: {
      ...yAxis("How often it is right"),
      type: "log",
      domain: [FLOOR, 1],
      ticks: [...TICKS.keys()],
      tickFormat: (tick: number) => TICKS.get(tick)
    },
    marks: [
      Plot.rect([0], {x1: -1, x2: rows.length, y1: FLOOR, y2: REACH, fill: "currentColor", fillOpacity: 0.06}),
      Plot.text(["Out of reach of 256 tries"], {frameAnchor: "bottom-left", dx: 8, dy: -8, fill: "var(--muted)"}),
      Plot.ruleX(rows, {x: "x", y1: "from", y2: "to", stroke: colour, strokeOpacity: 0.35}),
      Plot.dot(rows, {x: "x", y: "from", r: r - 1, fill: ROLE_COLOURS.base}),
      Plot.dot(rows, {x: "x", y: "to", r, fill: colour}),
      Plot.dot(rows, {x: "x", y: "to", r: r + 3.5, filter: ({problem}) => watched.includes(problem - 1)}),
      Plot.tip(rows, Plot.pointerX({x: "x", y: "to", title}))
    ]
  });
  chart.style.cursor = "pointer";
  chart.addEventListener("click", (event) => {
    const at = chart.scale("x")!.invert!((event as MouseEvent).clientX - chart.getBoundingClientRect().left);
    const row = rows[Math.round(at)];
    if (row) onPick(row.problem - 1);
  });
  return chart;
}
