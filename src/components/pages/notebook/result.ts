// A query's result as a figure: a table, or one of four charts.
import {html} from "htl";
import {VIEWS, type View} from "../../../lib/notebook/cells.js";
import type {Cell} from "../../../lib/notebook/document.js";
import {cellTitle} from "../../../lib/notebook/examples.js";
import {bareSql} from "../../../lib/notebook/sql.js";
import {Refusal} from "../../../lib/refusal.js";
import type {Report} from "../../../lib/report/report.js";
import {stoppedNotice, stoppedRuns} from "../../../lib/report/sql/stopped.js";
import {sum} from "../../../lib/stats/count.js";
import {ROWS_SHOWN, sortableTable} from "../../kit/table.js";
import {figure, type FigureOptions} from "../../ui/figure.js";
import {count, plural} from "../../ui/format.js";
import {empty} from "../../ui/states.js";
import type {Answer} from "./queries.js";

/** As in Framework, a query with an `id` shows nothing in the article unless it says `display`. */
export function viewOf({attributes: {id, display}}: Cell): View | "nothing" {
  if (display === "false" || (id && display === undefined)) return "nothing";
  return VIEWS.find((view) => view === display) ?? "table";
}

export async function resultView(report: Report, cell: Cell, answer: Answer): Promise<Node> {
  const view = viewOf(cell);
  const node = await draw(report, cell.source, answer, view === "nothing" ? "table" : view);
  return view === "nothing" ? html`<div class="when-editing">${node}</div>` : node;
}

async function draw(report: Report, source: string, {result, note}: Answer, view: View): Promise<Node> {
  if (!result.length) return empty("The query found no rows.");
  const sql = bareSql(source);
  const overruled = sum((await report.overrulings()).map(({samples}) => samples));
  const paper = /\bpaper_curves\b/i.test(sql);
  const study =
    /\b(runs|problem_values|counts|curves|comparisons|(first_)?samples|traces|labels)\b|\b(from|join)\s+problems\b/i.test(
      sql
    );
  const frame: Pick<FigureOptions, "from" | "source"> = {
    from: paper && !study ? "paper" : report,
    source: [
      paper && study && "with the numbers of Yue et al. (2025), arXiv 2504.13837",
      /\b(counts|curves|comparisons|(first_)?samples)\b/i.test(sql) &&
        `the tables have the default verdicts${overruled ? `, and only their reviewed columns count ${plural(overruled, "overruling")}` : ""}`,
      note,
      stoppedNotice(await stoppedRuns(report), sql)
    ]
      .filter(Boolean)
      .join("; ")
  };
  const comment = cellTitle(source) ?? undefined;
  if (view === "table") {
    const size =
      plural(result.length, "row") +
      (result.length > ROWS_SHOWN ? `, of which the first ${count(ROWS_SHOWN)} are shown` : "");
    const table = sortableTable(result, report);
    const titles = {title: comment ?? size, subtitle: comment && size};
    return figure({...frame, ...titles, chart: () => table, rows: () => result.rows()});
  }
  const {resultChart} = await import("./charts.js");
  try {
    const chart = resultChart(report, result, view);
    return figure({...frame, ...chart, ...(comment && {title: comment, subtitle: chart.title})});
  } catch (error) {
    if (error instanceof Refusal) return empty(error.problem, error.fix);
    throw error;
  }
}
