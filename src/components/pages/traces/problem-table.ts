import {html} from "htl";
import type {BenchmarkSummary, ProblemRow} from "../../../lib/report/schema.js";
import {goldWords} from "../../../lib/text/gold.js";
import {changeAt, type Selection} from "./selection.js";
import {runName} from "../../ui/colours.js";
import {points} from "../../ui/format.js";
import {sortableTable, type Column} from "./sortable-table.js";
import {fewRuns} from "../../../lib/model/training.js";
import type {Scene} from "../../comparison/scene.js";
import {meter} from "../../ui/meter.js";
import {changeList} from "./filters.js";
import {problemLink} from "./navigation.js";
import {traceText} from "../../traces/trace-text.js";
import {namedImages} from "../../traces/problem-view.js";

const EXCERPT = 360;

/** Some rows of the list, which line up with `problems`, with each run's count of correct samples. A click on a heading sorts by it. */
export function problemTable(
  scene: Scene,
  rows: number[],
  problems: ProblemRow[],
  {sort, pair, runs}: Selection
): HTMLElement {
  const {summary, colour} = scene;
  const at = (row: number): ProblemRow => problems[rows.indexOf(row)];
  const link = (row: number) => problemLink(at(row).id, summary.name, at(row).id);
  const columns: Column<number>[] = [{key: "problem", head: "Problem", cell: link}];
  if (problems.some(({question}) => question)) {
    columns.push({key: "question", head: "Question", cell: (row) => excerpt(at(row).question ?? "", summary)});
  }
  if (problems.some(({gold}) => gold)) {
    columns.push({
      key: "gold",
      head: "Gold",
      cell: (row) => html`<code class="clamp">${goldWords(at(row).gold ?? "")}</code>`
    });
  }
  const wanted = [scene.comparison.parent, scene.comparison.run, sort.replace(/^-?run:/, "")];
  const few = fewRuns(
    scene.report.manifest.runs,
    runs.map(({run}) => run),
    wanted
  );
  for (const run of runs.filter(({run}) => few.includes(run))) {
    const paint = colour(run.run);
    // A phone has room for two runs.
    const isExtra = few.length > 2 && !wanted.includes(run.run);
    const inCell = (content: Node | string) => html`<div class=${isExtra ? "extra" : null}>${content}</div>`;
    columns.push({
      key: `run:${run.run}`,
      head: inCell(runName(run.run, paint)),
      cell: (row) => inCell(run.n[row] ? meter(run.c[row], run.n[row], paint) : "–"),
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

  const table = sortableTable("Problems", columns, rows, sort, (key) => changeList(scene, {sort: key}));
  table.classList.add("problems");
  if (few.length === runs.length) return table;
  return html`<div>
    <p class="small muted">Only some of the ${runs.length} runs are shown. Choose any other under “Samples of”.</p>
    ${table}
  </div>`;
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
