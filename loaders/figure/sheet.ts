// Sets charts in rows and columns under a legend, as one SVG file that needs no stylesheet.
import {create, range, type Selection} from "d3";
import {parseHTML} from "linkedom";
import {textWidth} from "../../src/components/charts/labels.js";
import {MARGINS, type Chart} from "../../src/components/charts/plot.js";
import {wrapText} from "../../src/components/ui/wrap.js";
import type {Shared} from "../../src/lib/report/training/shared.js";
import {printedColour} from "./colours.js";

export interface Panel {
  /** What it is drawn from. */
  parts: Shared[];
  chart: (width: number, height: number) => Chart;
}

export interface Sheet {
  /** A row's panels line up with `columns`. Null leaves a gap. */
  rows: {name: string; panels: (Panel | null)[]}[];
  columns: string[];
  /** Whether the columns' names say what the y axes are. */
  headsAreAxes?: boolean;
  legend: {name: string; colour: string; dashed?: boolean}[];
  caption: string;
}

export interface Printed {
  svg: string;
  /** In points. */
  size: [width: number, height: number];
  caption: string;
  /** Every word that it shows. */
  text: string;
}

type Canvas = Selection<SVGSVGElement, undefined, null, undefined>;

/** The charts' type is 12 pixels, and is printed at 7 points. */
const POINTS = 7 / 12;
export const INCHES = {column: 3.3, page: 6.75};
const [LINE, CHARACTER, LEAST_PANEL] = [14, 6.8, 150];
/** Arimo, which a PDF embeds, has the same widths as these. */
const FONTS = "Helvetica, Arial, 'Liberation Sans', Arimo, sans-serif";

/** A line of panels, each with its title. */
interface Line {
  name: string;
  cells: {title: string; panel: Panel | null}[];
}

interface Options {
  /** In inches. */
  width?: number;
  simulated: boolean;
}

/** The charts draw into the global document, as in a page. Other libraries must not go on to take this for a browser. */
export function printSheet(sheet: Sheet, options: Options): Printed {
  const {document} = parseHTML("<html></html>");
  Object.assign(globalThis, {document, window: {document}});
  try {
    return drawSheet(sheet, options);
  } finally {
    for (const name of ["document", "window"]) Reflect.deleteProperty(globalThis, name);
  }
}

function drawSheet(sheet: Sheet, {width: inches, simulated}: Options): Printed {
  const isSingle = sheet.rows.length * sheet.columns.length === 1;
  const width = +(((inches ?? INCHES[isSingle ? "column" : "page"]) * 72) / POINTS).toFixed(2);
  const caption = `${simulated ? "Simulated data. " : ""}${sheet.caption}`.replace(/\s+/g, " ").trim();
  const canvas = create<SVGSVGElement>("svg:svg" as string);
  canvas.append("desc").text(caption);

  let top = drawLegend(
    canvas,
    [...sheet.legend, ...(simulated ? [{name: "Simulated data", colour: "none"}] : [])],
    width
  );
  const lines = linesOf(sheet, Math.max(1, Math.floor((width - 2 * LINE) / LEAST_PANEL)));
  const across = lines[0].cells.length;
  const panelHeight = Math.min(210, Math.max(110, Math.round((0.62 * width) / across)));
  const nameLines = Math.max(...lines.map(({name}) => (name ? wrapText(name, panelHeight / CHARACTER).length : 0)));
  const left = LINE * (nameLines + (sheet.headsAreAxes ? 0 : 1)) - 4;
  const panelWidth = Math.floor((width - left - 4) / across);
  for (const [i, {name, cells}] of lines.entries()) {
    const titles = cells.map(({title}) => (title ? wrapText(title, (panelWidth - 20) / CHARACTER) : []));
    const frameTop = top + 8 + LINE * Math.max(...titles.map(({length}) => length));
    const sideways = (text: string, place: number) =>
      label(canvas, text).attr(
        "transform",
        `translate(${LINE * place + 10},${frameTop + panelHeight / 2}) rotate(-90)`
      );
    if (name) wrapText(name, panelHeight / CHARACTER).forEach(sideways);
    let [yLabel, isLabelled] = ["", false];
    for (const [j, {panel}] of cells.entries()) {
      const x = left + j * panelWidth;
      const centre = x + (panelWidth + MARGINS.marginLeft - 12) / 2;
      titles[j].toReversed().forEach((text, up) =>
        label(canvas, text)
          .attr("x", centre)
          .attr("y", frameTop - 9 - LINE * up)
      );
      if (!panel) continue;
      const chart = panel.chart(panelWidth, panelHeight + MARGINS.marginTop + MARGINS.marginBottom);
      const axes = place(canvas, chart, x, frameTop - MARGINS.marginTop);
      yLabel ||= axes.y;
      if (lines[i + 1]?.cells[j]?.panel) continue;
      label(canvas, axes.x)
        .attr("x", centre)
        .attr("y", frameTop + panelHeight + 33);
      isLabelled = true;
    }
    if (!sheet.headsAreAxes) sideways(yLabel, nameLines);
    top = frameTop + panelHeight + (isLabelled ? 38 : 22);
  }

  const size: Printed["size"] = [+(width * POINTS).toFixed(1), +(top * POINTS).toFixed(1)];
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    width: `${size[0]}pt`,
    height: `${size[1]}pt`,
    viewBox: `0 0 ${width} ${top}`
  };
  const type = {"font-family": FONTS, "font-size": 12, "text-anchor": "middle", fill: "currentColor"};
  for (const [name, value] of Object.entries({...root, ...type})) canvas.attr(name, value);
  const file = canvas.node() as SVGSVGElement;
  const text = Array.from(file.querySelectorAll("text"), ({textContent}) => textContent).join(" ");
  return {svg: `${serialise(file)}\n`, size, caption, text};
}

/** One row or one column flows over the lines. A table that is too wide is cut into blocks, one below another. */
function linesOf({rows, columns, headsAreAxes}: Sheet, most: number): Line[] {
  const blocks = <T>(items: T[]): T[][] => {
    const size = Math.ceil(items.length / Math.ceil(items.length / most));
    return range(0, items.length, size).map((start) => items.slice(start, start + size));
  };
  if (columns.length === 1 && rows.length > 1 && !headsAreAxes) {
    const cells = rows.map(({name, panels: [panel]}) => ({title: `${name} on ${columns[0]}`, panel}));
    return blocks(cells).map((some) => ({name: "", cells: some}));
  }
  return blocks([...columns.keys()]).flatMap((places) =>
    rows.map(({name, panels}, i) => ({
      name: rows.length > 1 || headsAreAxes ? name : "",
      cells: places.map((j) => ({title: i === 0 ? columns[j] : "", panel: panels[j]}))
    }))
  );
}

/** Gives its height. */
function drawLegend(canvas: Canvas, entries: Sheet["legend"], width: number): number {
  let [x, y] = [MARGINS.marginLeft, LINE - 3];
  for (const {name, colour, dashed} of entries) {
    const lines = wrapText(name, (width - MARGINS.marginLeft - 24) / CHARACTER);
    const size = 38 + (lines.length > 1 ? width : textWidth(name));
    if (x > MARGINS.marginLeft && x + size > width) [x, y] = [MARGINS.marginLeft, y + LINE];
    const swatch = canvas
      .append("path")
      .attr("d", `M${x},${y - 4}h18`)
      .attr("stroke", colour)
      .attr("stroke-width", 2.25);
    if (dashed) swatch.attr("stroke-dasharray", "4 3");
    if (colour === "none") swatch.remove();
    lines.forEach((line, i) =>
      label(canvas, line)
        .attr("text-anchor", "start")
        .attr("x", x + 23)
        .attr("y", y + LINE * i)
    );
    [x, y] = [x + size, y + LINE * (lines.length - 1)];
  }
  return y + 6;
}

function label(canvas: Canvas, text: string) {
  return canvas.append("text").text(text);
}

/** Moves a chart's marks onto the canvas. Its axes' labels are given back, since panels share them. */
function place(canvas: Canvas, chart: Chart, x: number, y: number): {x: string; y: string} {
  const [xLabel, yLabel] = ["x", "y"].map((axis) => chart.querySelector(`[aria-label="${axis}-axis label"]`));
  for (const node of [xLabel, yLabel, ...chart.querySelectorAll('style, [aria-label=tip], [stroke-opacity="0"]')])
    node?.remove();
  canvas
    .append("g")
    .attr("transform", `translate(${x},${y})`)
    .node()
    ?.append(...chart.children);
  return {x: xLabel?.textContent ?? "", y: yLabel?.textContent ?? ""};
}

/** As XML, with colours written out, and without what only a page needs. */
function serialise(node: Node): string {
  if (node.nodeType === node.TEXT_NODE) return escaped(node.textContent ?? "");
  const {localName, attributes, childNodes} = node as Element;
  if (localName === "g" && childNodes.length === 0) return "";
  const kept = [...attributes].filter(
    ({name}) => !/^(aria-.*|role|class|pointer-events|font-weight|font-variant)$/.test(name)
  );
  const written = kept.map(
    ({name, value}) => ` ${name}="${escaped(/^(fill|stroke)$/.test(name) ? printedColour(value) : value)}"`
  );
  return `<${localName}${written.join("")}>${Array.from(childNodes, serialise).join("")}</${localName}>`;
}

function escaped(text: string): string {
  return text.replace(/\p{Cc}/gu, " ").replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}
