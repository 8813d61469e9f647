// For a notebook's own charts and tables, in the house style.
import {html} from "htl";
import type {Report} from "../../lib/report/report.js";
import {runColours} from "../ui/colours.js";
import {figure as framed, type FigureOptions} from "../ui/figure.js";
import {empty} from "../ui/states.js";
import {ROWS_SHOWN, sortableTable} from "./table.js";
import {count, plural} from "../ui/format.js";

type Row = Record<string, unknown>;

let report: Report;

/** Call it before any cell runs. A colour must be there at once for Plot to use it, so these cannot await the study. */
export function drawFrom(opened: Report): void {
  report = opened;
}

/** The colour that a run has on every page. */
export function runColour(run: string): string {
  return runColours(report.manifest.runs)(run);
}

/** A title, the study as the source, and downloads around a chart. */
export function figure(options: Partial<Pick<FigureOptions, "from">> & Omit<FigureOptions, "from">): HTMLElement {
  if (typeof options?.chart !== "function")
    throw new TypeError(
      "A figure needs a function of the width: figure({title, chart: (width) => Plot.plot({width})})"
    );
  return framed({from: report, ...options, title: options.title ?? ""});
}

export function resultTable(rows: readonly Row[]): HTMLElement {
  if (rows.length === 0) return empty("There are no rows.");
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const table = sortableTable({columns, length: rows.length, rows: (limit) => rows.slice(0, limit)}, report);
  const cut = `The first ${count(ROWS_SHOWN)} of ${plural(rows.length, "row")}.`;
  return html`<div>${table}${rows.length > ROWS_SHOWN ? html`<p class="small muted">${cut}</p>` : null}</div>`;
}
