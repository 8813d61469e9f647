import * as Plot from "@observablehq/plot";
import {greatest} from "d3-array";
import {cellText} from "../../../lib/text/csv.js";
import type {View} from "../../../lib/notebook/cells.js";
import {barSeries, lineSeries, passSeries, shapeOf, type Series, type Shape} from "../../../lib/notebook/series.js";
import {Refusal} from "../../../lib/refusal.js";
import type {Report} from "../../../lib/report/report.js";
import type {Result} from "../../../lib/report/sql/database.js";
import {curveChart, curveRows} from "../../charts/curves.js";
import {endLabels, labelHeight, labelMargin} from "../../charts/labels.js";
import {MARGINS, onChartClick, plot} from "../../charts/plot.js";
import {runColours, seriesColour} from "../../ui/colours.js";
import type {FigureOptions} from "../../ui/figure.js";
import {count, numberText, percent} from "../../ui/format.js";
import {rowLink} from "../../kit/table.js";

const MOST_ROWS = 50_000;
const MOST_DOTS = 5000;
const MOST_LINES = 24;
const MOST_BARS = 80;

type Drawing = Pick<FigureOptions, "title" | "chart" | "rows">;

/** A result as a chart, or a `Refusal` that says what the chart needs. */
export function resultChart(report: Report, result: Result, view: Exclude<View, "table">): Drawing {
  limit(result.length, view === "dots" ? MOST_DOTS : MOST_ROWS, "rows");
  const shape = shapeOf(result.columns, result.rows());
  if (view === "dots") return dots(report, shape);
  const series = {lines: lineSeries, bars: barSeries, "pass@k": passSeries}[view](shape);
  if (!series.length) throw new Refusal("No row has the numbers for this chart.", "Look at the result as a table.");
  limit(series.length, view === "bars" ? MOST_BARS : MOST_LINES, view === "bars" ? "bars" : "lines");
  const colours = coloursOf(report, series, view === "bars");
  if (view === "bars") return bars(series, colours, shape);
  const [x, ...values] = view === "pass@k" ? ["k", "pass@k"] : shape.numbers;
  const drawing = lines(series, colours, x, values.join(", "));
  return view === "pass@k" ? drawing : {...drawing, rows: shape.rows};
}

function limit(size: number, most: number, what: string): void {
  if (size > most)
    throw new Refusal(
      `This chart takes up to ${count(most)} ${what}, and there are ${count(size)}.`,
      "Filter or group the rows."
    );
}

/** A run keeps its colour wherever that is enough to tell the series apart. */
function coloursOf({manifest}: Report, series: Series[], named: boolean): string[] {
  const ours = series.every(({run}) => manifest.runs.some(({name}) => name === run));
  const distinct = new Set(series.map(({run, measure}) => `${Math.min(measure, 1)} ${run}`)).size === series.length;
  const colour = runColours(manifest.runs);
  return series.map(({run, measure}, i) =>
    ours && (named || distinct) ? colour(run!) : seriesColour(named ? measure : i)
  );
}

function lines(series: Series[], colours: string[], x: string, label: string): Drawing {
  const curves = series.map(({name, x, y, measure}, i) => ({
    name,
    colour: colours[i],
    k: x,
    value: y,
    dashed: measure > 0
  }));
  const overK = x === "k" && series.every(({x}) => x[0] >= 1);
  const format = overK && series.every(({y}) => y.every((value) => value >= 0 && value <= 1)) ? percent : numberText;
  const end = Math.min(...series.map(({x}) => x.at(-1)!));
  const there = series.filter(({x}) => x.includes(end)).map(({name, x, y}) => ({name, value: y[x.indexOf(end)]}));
  const title = `At ${x} = ${numberText(end)}, ${highest(there, format)}`;
  const y = format === percent ? {} : {tickFormat: numberText};
  if (overK) return {title, rows: curveRows(curves), chart: (width) => curveChart(curves, {width, label, format, y})};
  const points = curves.flatMap(({name, colour, k, value}) => k.map((x, i) => ({name, colour, x, y: value[i]})));
  const names = curves.map(({name}) => name);
  const chart = (width: number) =>
    plot({
      ...frame(width, x, label),
      marginRight: labelMargin(names, width),
      height: Math.max(340, labelHeight(names, labelMargin(names, width)) + 70),
      marks: [
        Plot.line(points, {x: "x", y: "y", z: "name", stroke: "colour", marker: points.length < 200}),
        endLabels(curves.map(({name, colour, k, value}) => ({text: name, colour, x: k.at(-1)!, y: value.at(-1)!}))),
        Plot.tip(
          points,
          Plot.pointer({x: "x", y: "y", title: (at) => `${at.name}\n${x} = ${numberText(at.x)}\n${numberText(at.y)}`})
        )
      ]
    });
  return {title, chart};
}

function bars(series: Series[], colours: string[], {rows, numbers}: Shape): Drawing {
  const marks = series
    .map(({name, x, y}, i) => ({name, row: x[0], value: y[0], colour: colours[i]}))
    .sort((a, b) => a.row - b.row);
  const chart = (width: number) => {
    const marginLeft = labelMargin(
      marks.map(({name}) => name),
      width * 1.3
    );
    return plot({
      ...frame(width, numbers.join(", "), null),
      marginLeft,
      marginRight: 64,
      marginTop: 4,
      height: 26 * marks.length + 48,
      y: {type: "band", domain: marks.map(({name}) => name), label: null},
      marks: [
        Plot.axisY({tickSize: 0, lineWidth: (marginLeft - 10) / 12, textOverflow: "ellipsis-middle"}),
        Plot.barX(marks, {
          x: "value",
          y: "name",
          fill: "colour",
          title: ({name, value}) => `${name}\n${numberText(value)}`,
          tip: true
        }),
        Plot.text(marks, {
          x: ({value}) => Math.max(0, value),
          y: "name",
          text: ({value}) => numberText(value),
          dx: 5,
          textAnchor: "start"
        }),
        Plot.ruleX([0])
      ]
    });
  };
  const title = highest(marks, numberText);
  return {title, chart, rows};
}

function dots({manifest}: Report, {rows, numbers, names}: Shape): Drawing {
  const [x, y] = numbers;
  if (!y) throw new Refusal("Dots need two number columns.", "Select x first, and then y.");
  const colour = runColours(manifest.runs);
  const shown = rows.filter((row) => Number.isFinite(row[x]) && Number.isFinite(row[y]));
  const runs = manifest.runs.map(({name}) => name).filter((name) => shown.some(({run}) => run === name));
  const title = (row: Shape["rows"][number]) =>
    [...names, x, y]
      .map(
        (name) => `${name}: ${typeof row[name] === "number" ? numberText(row[name]) : cellText(row[name]).slice(0, 80)}`
      )
      .join("\n");
  const chart = (width: number) => {
    const drawn = plot({
      ...frame(width, x, y),
      height: 380,
      inset: 6,
      marginRight: Math.max(16, labelMargin(runs, width)),
      marks: [
        Plot.dot(shown, {
          x: (row) => row[x],
          y: (row) => row[y],
          fill: ({run}) => (runs.includes(run) ? colour(run) : seriesColour(0)),
          fillOpacity: 0.6,
          r: 3.5,
          title,
          tip: true
        }),
        runs.map((run, i) =>
          Plot.text([run], {
            frameAnchor: "top-right",
            textAnchor: "start",
            dx: 10,
            dy: 16 * i,
            fill: () => colour(run),
            fontWeight: 600,
            lineWidth: width / 40,
            textOverflow: "ellipsis"
          })
        )
      ]
    });
    onChartClick(drawn, () => {
      const link = drawn.value && rowLink(drawn.value, manifest);
      if (link) location.assign(link);
    });
    return drawn;
  };
  return {title: `${y} against ${x}, in ${count(shown.length)} rows`, chart, rows};
}

function frame(width: number, x: string, y: string | null): Plot.PlotOptions {
  const axis = {labelArrow: "none", nice: true, tickFormat: numberText} as const;
  return {
    ariaLabel: y ? `${y} against ${x}` : x,
    width,
    ...MARGINS,
    marginLeft: 56,
    x: {...axis, label: x, labelAnchor: "center", ticks: Math.max(2, width / 160)},
    y: {...axis, label: y, grid: true, tickSize: 0},
    color: {type: "identity"}
  };
}

function highest(values: {name: string; value: number}[], format: (value: number) => string): string {
  const top = greatest(values, ({value}) => value)!;
  const tied = values.filter(({value}) => top.value - value < 1e-12).length;
  if (tied > 1 && tied === values.length)
    return `${tied > 2 ? `all ${tied}` : "both"} are level, at ${format(top.value)}`;
  if (values.length === 1) return `${top.name} is ${format(top.value)}`;
  return `${tied > 1 ? `${tied} of ${values.length} share the highest value` : `${top.name} is highest`}, at ${format(top.value)}`;
}
