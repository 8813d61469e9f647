import {html} from "htl";
import type {BenchmarkSummary, ProblemRow} from "../../../lib/report/schema.js";
import {changeAt, type Selection} from "./selection.js";
import {runName} from "../../ui/colours.js";
import {points} from "../../ui/format.js";
import {dataTable} from "../../ui/table.js";
import type {Scene} from "../../comparison/scene.js";
import {meter} from "../../ui/meter.js";
import {changeList} from "./filters.js";
import {problemLink} from "./navigation.js";
import {traceText} from "../../traces/trace-text.js";
import {namedImages} from "../../traces/problem-view.js";

const EXCERPT = 360;

interface Column {
  key: string;
  head: string | Node;
  cell: (row: number) => string | Node;
  numeric?: boolean;
}

/** Some rows of the list, with each run's count of correct samples. A click on a heading sorts by it. */
export function problemTable(
  scene: Scene,
  rows: number[],
  problems: ProblemRow[],
  {sort, pair, runs}: Selection
): HTMLElement {
  const {summary, colour} = scene;
  const link = (row: number) => problemLink(problems[row].id, summary.name, problems[row].id);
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
      cell: (row) => (run.n[row] ? meter(run.c[row], run.n[row], paint) : "–"),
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
      html`<button
        class="sort"
        data-key=${key}
        onclick=${() => changeList(scene, {sort: sort === key ? `-${key}` : key})}
      >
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
  const text = (kind === "code" ? question : namedImages(question)).replace(/\s+/g, " ").slice(0, EXCERPT);
  const plain = kind === "code" || text.includes("```");
  return html`<div class="clamp excerpt">
    ${plain ? text : traceText(text.replace(/\$\$|\\[[\]]/g, inline), {folds: false})}
  </div>`;
}

function inline(delimiter: string): string {
  return delimiter === "$$" ? "$" : delimiter === "\\[" ? "\\(" : "\\)";
}
