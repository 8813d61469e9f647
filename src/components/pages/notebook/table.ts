import {html} from "htl";
import {cellText} from "../../../lib/text/csv.js";
import type {Result} from "../../../lib/report/sql/database.js";
import {traceLink} from "../../ui/links.js";
import {dataTable} from "../../ui/table.js";

export const ROWS_SHOWN = 200;
const CHARACTERS_SHOWN = 140;

type Row = Record<string, unknown>;

/** A result's first rows. A problem links to its traces. */
export function resultTable(result: Result): HTMLElement {
  const {columns} = result;
  const rows = result.rows(ROWS_SHOWN);
  const cell = (row: Row, name: string) => {
    const value = row[name];
    if (value == null) return html`<span class="muted">null</span>`;
    const text = typeof value === "number" ? numberText(value) : cellText(value);
    const link = name === "problem" && rowLink(row);
    if (link) return html`<a href=${link}>${text}</a>`;
    if (text.length <= 30) return text;
    return html`<div class="long" title=${text.slice(0, 2000)}>
      ${text.slice(0, CHARACTERS_SHOWN)}${text.length > CHARACTERS_SHOWN ? "…" : ""}
    </div>`;
  };
  const cells = rows.map((row) => columns.map((name) => cell(row, name)));
  return dataTable("Result", columns, cells, (i) => rows.some((row) => typeof row[columns[i]] === "number"));
}

/** Where a row leads, if it names a problem. */
export function rowLink({benchmark, problem, run, sample_index: sample}: Row): string | null {
  if (typeof benchmark !== "string" || typeof problem !== "string") return null;
  if (typeof run !== "string") return traceLink({benchmark, problem});
  return traceLink({benchmark, problem, run, sample: typeof sample === "number" ? sample : undefined});
}

/** Short enough to read, and never rounded to nothing. The CSV file has every digit. */
export function numberText(value: number): string {
  return String(Number.isInteger(value) ? value : Math.abs(value) >= 100 ? +value.toFixed(2) : +value.toPrecision(4));
}
