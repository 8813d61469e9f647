import {ascending, descending} from "d3-array";
import {html} from "htl";
import type {Report} from "../../lib/report/report.js";
import type {Manifest} from "../../lib/report/schema.js";
import type {Result} from "../../lib/report/sql/database.js";
import {cellText} from "../../lib/text/csv.js";
import {pinButton} from "../traces/pin-button.js";
import {numberText} from "../ui/format.js";
import {traceLink} from "../ui/links.js";
import {slot} from "../ui/states.js";
import {dataTable} from "../ui/table.js";
import {pinnedTrace} from "./evidence.js";

export const ROWS_SHOWN = 200;
const CHARACTERS_SHOWN = 140;

type Row = Record<string, unknown>;

/** A result's first rows, in the order of any column. A problem links to its traces, and a trace opens below. */
export function sortableTable(result: Result, {manifest}: Report): HTMLElement {
  const {columns} = result;
  const [holder, opened] = [html`<div></div>`, slot()];
  let order: {column: string; down: boolean} | null = null;

  function openTrace(row: Row, trace: string): void {
    const text = (name: string) => (typeof row[name] === "string" ? row[name] : undefined);
    const pin = {trace, benchmark: text("benchmark"), problem: text("problem"), run: text("run")};
    const close = html`<button class="quiet" onclick=${() => opened.show(html`<div></div>`)}>Close</button>`;
    const framed = (view: Node) =>
      html`<div>
        ${view}
        <p class="small">${pinButton(pin, view)}${close}</p>
      </div>`;
    void opened.show(pinnedTrace(trace, pin).then(framed));
  }

  function cell(row: Row, name: string): Node | string {
    const value = row[name];
    if (value == null) return html`<span class="muted">null</span>`;
    const text = typeof value === "number" ? numberText(value) : cellText(value);
    const link = name === "problem" && rowLink(row, manifest);
    if (link) return html`<a href=${link}>${text}</a>`;
    if (name === "trace") return html`<button class="link" onclick=${() => openTrace(row, text)}>${text}</button>`;
    if (text.length <= 30) return text;
    return html`<div class="long" title=${text.slice(0, 2000)}>
      ${text.slice(0, CHARACTERS_SHOWN)}${text.length > CHARACTERS_SHOWN ? "…" : ""}
    </div>`;
  }

  function sortBy(column: string): void {
    const {scrollLeft} = holder.children[0];
    order = {column, down: order?.column === column && !order.down};
    draw();
    holder.children[0].scrollLeft = scrollLeft;
    const head = holder.querySelectorAll("th")[columns.indexOf(column)];
    head.ariaSort = order.down ? "descending" : "ascending";
    head.querySelector("button")?.focus({preventScroll: true});
  }

  function draw(): void {
    const rows = order ? sorted(result.rows(), order.column, order.down).slice(0, ROWS_SHOWN) : result.rows(ROWS_SHOWN);
    const heads = columns.map((name) => html`<button class="sort" onclick=${() => sortBy(name)}>${name}</button>`);
    const cells = rows.map((row) => columns.map((name) => cell(row, name)));
    const isNumber = (i: number) => rows.some((row) => typeof row[columns[i]] === "number");
    holder.replaceChildren(dataTable("Result", heads, cells, isNumber));
  }

  draw();
  return html`<div class="result-table">${holder}${opened}</div>`;
}

/** Nulls go last either way. */
function sorted(rows: Row[], column: string, down: boolean): Row[] {
  const key = ({[column]: value}: Row) => (typeof value === "object" ? cellText(value) : (value as number | string));
  const lacks = (row: Row) => Number(row[column] == null || Number.isNaN(row[column]));
  return rows.toSorted((a, b) => lacks(a) - lacks(b) || (down ? descending : ascending)(key(a), key(b)) || 0);
}

/** Where a row leads, if it names a problem. In a study of one benchmark, it need not name that. */
export function rowLink(row: Row, {benchmarks}: Manifest): string | null {
  const {benchmark = benchmarks.length === 1 ? benchmarks[0].name : null, problem, run, sample_index: sample} = row;
  if (typeof benchmark !== "string" || typeof problem !== "string") return null;
  if (typeof run !== "string") return traceLink({benchmark, problem});
  return traceLink({benchmark, problem, run, sample: typeof sample === "number" ? sample : undefined});
}
