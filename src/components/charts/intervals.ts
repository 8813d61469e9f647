import * as Plot from "@observablehq/plot";
import type {Estimate} from "../../lib/stats/behaviour.js";
import {percentTick} from "../../lib/text/words.js";
import {percent, points} from "../ui/format.js";
import {wrapText} from "../ui/wrap.js";
import {plot, pointsTick, xAxis, type Chart} from "./plot.js";

export interface IntervalRow extends Estimate {
  name: string;
  /** What follows the name, above the row. */
  words: string;
  colour: string;
  href?: string;
}

const [CHARACTER, LINE] = [6.4, 14];

/** "+3.1 points (95% interval −0.2 to +6.4)". */
export function changeText({value, lower, upper}: Estimate): string {
  return `${points(value)} points${lower === null ? "" : ` (95% interval ${points(lower)} to ${points(upper)})`}`;
}

function shareText({value, lower, upper}: Estimate): string {
  return `${percent(value)}${lower === null ? "" : ` (95% interval ${percent(lower)} to ${percent(upper)})`}`;
}

/** A dot and its interval for each row: shares, or differences around zero. */
export function intervalChart(
  rows: IntervalRow[],
  {width, label, differences = false}: {width: number; label: string; differences?: boolean}
): Chart {
  const labels = rows.map(({name, words}) => wrapText(`${name} · ${words}`, (width - 24) / CHARACTER));
  const step = 34 + LINE * Math.max(...labels.map(({length}) => length));
  const describe = (row: IntervalRow) => `${row.name}\n${row.words}\n${(differences ? changeText : shareText)(row)}`;
  const y = (_: IntervalRow, i: number) => i;
  const ends = rows.flatMap(({value, lower, upper}) => [lower ?? value, upper ?? value]);
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  return plot({
    ariaLabel: `${label}. ${rows.map(describe).join(". ")}`,
    width,
    height: rows.length * step + 40,
    marginTop: 0,
    marginRight: 18,
    marginBottom: 40,
    marginLeft: 14,
    x: {
      ...xAxis(label),
      domain: [least, most === least ? 0.01 : most],
      nice: true,
      ticks: Math.max(3, width / 110),
      tickFormat: differences ? pointsTick : percentTick
    },
    y: {axis: null, domain: [rows.length - 1 + 18 / step, 18 / step - 1]},
    color: {type: "identity"},
    marks: [
      Plot.ruleY(rows, {y, stroke: "var(--rule)"}),
      Plot.ruleX(rows, {x: 0, y1: (_, i) => i - 7 / step, y2: (_, i) => i + 7 / step, stroke: "var(--muted)"}),
      Plot.text(rows, {
        y,
        text: (_, i) => labels[i].join("\n"),
        frameAnchor: "left",
        lineAnchor: "bottom",
        lineHeight: LINE / 12,
        dy: -11
      }),
      Plot.ruleY(rows, {y, x1: "lower", x2: "upper", stroke: "colour", strokeWidth: 3}),
      Plot.dot(rows, {y, x: "value", r: 6, fill: "colour", href: "href", ariaLabel: describe}),
      Plot.tip(rows, Plot.pointerY({y, x: "value", title: describe, lineWidth: 30}))
    ]
  });
}
