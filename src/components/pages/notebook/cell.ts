import {html} from "htl";
import {VIEWS, type Cell} from "../../../lib/notebook/cells.js";
import {cellTitle} from "../../../lib/notebook/examples.js";
import {Refusal} from "../../../lib/refusal.js";
import type {Report} from "../../../lib/report/report.js";
import type {Result} from "../../../lib/report/sql/database.js";
import {query, stopQueries} from "../../db/query.js";
import {choice} from "../../ui/controls.js";
import {figure, type FigureOptions} from "../../ui/figure.js";
import {count, plural} from "../../ui/format.js";
import {empty, failure, loading, slot} from "../../ui/states.js";
import {resultTable, ROWS_SHOWN} from "./table.js";
import {sum} from "../../../lib/stats/count.js";
import type {TextChoice} from "./text-choice.js";

export interface CellView extends HTMLElement {
  run(): Promise<void>;
}

interface Answered {
  sql: string;
  result: Result;
  /** How many verdicts reviewers have reversed, and what the `traces` table lacked. */
  overruled: number;
  note?: string;
}

interface CellActions {
  /** The cell was edited. */
  save(): void;
  move(by: -1 | 1): void;
  remove(): void;
  text: TextChoice["selection"];
}

/** A query with its result. It changes `cell` in place. */
export function cellView(report: Report, cell: Cell, {save, move, remove, text}: CellActions): CellView {
  const editor = html<HTMLTextAreaElement>`<textarea
    aria-label="SQL"
    spellcheck="false"
    autocapitalize="off"
    placeholder="SELECT * FROM counts"
  ></textarea>`;
  const view = choice("Show as", VIEWS, {value: cell.view, menu: true});
  const start = html`<button class="primary" onclick=${run}>Run</button>`;
  const stop = html`<button hidden onclick=${() => stopQueries(report)}>Stop</button>`;
  const stale = html`<span class="muted" hidden>Edited since this result</span>`;
  const output = slot();
  let last: Answered | null = null;
  let running = 0;

  const fit = () => (editor.rows = Math.max(2, Math.min(30, editor.value.split("\n").length)));
  editor.value = cell.sql;
  fit();
  editor.oninput = () => {
    Object.assign(cell, {sql: editor.value, ran: false});
    stale.hidden = !last || last.sql === cell.sql;
    fit();
    save();
  };
  editor.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    void run();
  };
  view.addEventListener("input", () => {
    cell.view = view.value;
    save();
    if (last && !running) void output.show(display(report, last, cell.view));
  });

  async function answer(sql: string): Promise<Answered> {
    const selection = /\btraces\b/i.test(sql) ? await text() : undefined;
    const result = await query(report, sql, [], {text: selection});
    const overruled = sum((await report.overrulings()).map(({samples}) => samples));
    return {sql, result, overruled, note: selection?.note};
  }

  async function run(): Promise<void> {
    const {sql} = cell;
    if (!sql.trim()) return;
    if (!last) void output.show(loading("Running. The first query also starts DuckDB", 120));
    running++;
    stop.hidden = false;
    cell.ran = false;
    save();
    const shown = answer(sql).then(
      (answered) => {
        last = answered;
        stale.hidden = cell.ran = sql === cell.sql;
        return display(report, answered, cell.view);
      },
      (error) => ((last = null), (stale.hidden = true), failure(error))
    );
    await output.show(shown);
    stop.hidden = --running === 0;
    save();
  }

  const tool = (label: string, name: string, onclick: () => void) =>
    html`<button class="quiet" aria-label=${name} title=${name} onclick=${onclick}>${label}</button>`;
  const element = html<CellView>`<div class="cell">
    ${editor}
    <div class="cell-bar">
      ${start}${stop}${view}${stale}
      <span class="tools"
        >${tool("↑", "Move up", () => move(-1))}${tool("↓", "Move down", () => move(1))}${tool("Remove", "Remove this cell", remove)}</span
      >
    </div>
    ${output}
  </div>`;
  return Object.assign(element, {run});
}

async function display(report: Report, {sql, result, overruled, note}: Answered, view: Cell["view"]): Promise<Node> {
  if (!result.length) return empty("The query found no rows.");
  const paper = /\bpaper_curves\b/i.test(sql);
  const study =
    /\b(runs|problem_values|counts|curves|comparisons|samples|traces|labels)\b|\b(from|join)\s+problems\b/i.test(
      sql.replace(/--.*/g, "")
    );
  const frame: Pick<FigureOptions, "from" | "source" | "subtitle"> = {
    from: paper && !study ? "paper" : report,
    source: [
      paper && study && "with the numbers of Yue et al. (2025), arXiv 2504.13837",
      /\b(counts|curves|comparisons|samples)\b/i.test(sql) &&
        `the tables’ verdicts are those that stand${overruled ? `, and only their reviewed columns count ${plural(overruled, "overruling")}` : ""}`,
      note
    ]
      .filter(Boolean)
      .join("; "),
    subtitle: cellTitle(sql) ?? undefined
  };
  if (view === "table") {
    const title =
      plural(result.length, "row") +
      (result.length > ROWS_SHOWN ? `, of which the first ${count(ROWS_SHOWN)} are shown` : "");
    const table = resultTable(result);
    return figure({...frame, subtitle: undefined, title, chart: () => table, rows: () => result.rows()});
  }
  const {resultChart} = await import("./charts.js");
  try {
    return figure({...frame, ...resultChart(report, result, view)});
  } catch (error) {
    if (error instanceof Refusal) return empty(error.problem, error.fix);
    throw error;
  }
}
