import {html} from "htl";
import type {BenchmarkSummary, ProblemRow, RunSummary} from "../../../lib/report/schema.js";
import {accuracyAt, changeAt, countAt, type Selection} from "./selection.js";
import {runName} from "../../ui/colours.js";
import {count, points} from "../../ui/format.js";
import {dataTable} from "../../ui/table.js";
import {NO_TRACES, viewLink, type Go} from "./navigation.js";
import {traceText} from "../../traces/trace-text.js";

const EXCERPT = 360;

interface TableOptions {
  summary: BenchmarkSummary;
  problems: ProblemRow[];
  selection: Selection;
  colour: (run: string) => string;
  go: Go;
  onSort: (sort: string) => void;
}

interface Column {
  key: string;
  head: string | Node;
  cell: (row: number) => string | Node;
  numeric?: boolean;
}

/** Some rows of the list, with each run's count of correct samples. A click on a heading sorts by it. */
export function problemTable(
  rows: number[],
  {summary, problems, selection, colour, go, onSort}: TableOptions
): HTMLElement {
  const {sort, pair, runs} = selection;
  const link = (row: number) =>
    viewLink(problems[row].id, {benchmark: summary.name, problem: problems[row].id, ...NO_TRACES}, go);
  const columns: Column[] = [{key: "problem", head: "Problem", cell: link}];
  if (problems.some(({question}) => question)) {
    columns.push({key: "question", head: "Question", cell: (row) => excerpt(problems[row].question ?? "", summary)});
  }
  if (problems.some(({gold}) => gold)) {
    columns.push({key: "gold", head: "Gold", cell: (row) => html`<code class="clamp">${problems[row].gold}</code>`});
  }
  for (const run of runs) {
    const paint = colour(run.run);
    columns.push({
      key: `run:${run.run}`,
      head: runName(run.run, paint),
      cell: (row) => share(run, row, paint),
      numeric: true
    });
  }
  if (pair && runs.length > 1) {
    const head = html`<span title="${pair.run.run} minus ${pair.parent.run}, in points of accuracy"
      >Change, points</span
    >`;
    columns.push({
      key: "change",
      head,
      cell: (row) => html`<span class="change">${points(changeAt(pair, row), 0)}</span>`,
      numeric: true
    });
  }

  const order = (key: string) => (sort === key ? "ascending" : sort === `-${key}` ? "descending" : null);
  const heads = columns.map(
    ({key, head}) =>
      html`<button class="sort" data-key=${key} onclick=${() => onSort(sort === key ? `-${key}` : key)}>
        ${head}
      </button>`
  );
  const cells = rows.map((row) => columns.map(({cell}) => cell(row)));
  const table = dataTable("Problems", heads, cells, (i) => columns[i].numeric === true);
  columns.forEach(({key}, i) => (heads[i].parentElement!.ariaSort = order(key)));
  table.classList.add("problems");
  table.querySelector("tbody")!.onclick = ({target}) => {
    if (!(target as Element).closest("a") && getSelection()!.isCollapsed)
      (target as Element).closest("tr")?.querySelector("a")!.click();
  };
  return table;
}

function excerpt(question: string, {kind}: BenchmarkSummary): HTMLElement {
  const text = question.replace(/\s+/g, " ").slice(0, EXCERPT);
  const plain = kind === "code" || /```|<\/?think>/.test(text);
  return html`<div class="clamp excerpt">${plain ? text : traceText(text.replace(/\$\$|\\[[\]]/g, inline))}</div>`;
}

function inline(delimiter: string): string {
  return delimiter === "$$" ? "$" : delimiter === "\\[" ? "\\(" : "\\)";
}

function share(run: RunSummary, row: number, colour: string): string | Node {
  const {n, c} = countAt(run, row);
  if (!n) return "–";
  const bar = {width: c ? `max(2px, ${100 * accuracyAt(run, row)!}%)` : "0", background: colour};
  return html`<div>
    ${count(c)}<span class="muted"> / ${count(n)}</span>
    <div class="meter"><div style=${bar}></div></div>
  </div>`;
}
