import {html} from "htl";
import type {Report} from "../../../lib/report/report.js";
import type {BenchmarkSummary} from "../../../lib/report/schema.js";
import {sum} from "../../../lib/stats/count.js";
import {samplesAt} from "./selection.js";
import {reviewLink} from "./search/review-link.js";
import {runColours} from "../../ui/colours.js";
import {controlBar} from "../../ui/controls.js";
import {count, plural} from "../../ui/format.js";
import {empty, slot} from "../../ui/states.js";
import {getParam, setParams} from "../../ui/url.js";
import {traceFilters} from "./filters.js";
import {holdingNotes} from "../../traces/holdings.js";
import type {Go} from "./navigation.js";
import {problemTable} from "./problem-table.js";
import {loadRenderer} from "../../traces/trace-text.js";

const PAGE = 40;

/** A benchmark's problems with their filters, the search of their traces, and the way to review them. */
export function problemList(report: Report, summary: BenchmarkSummary, go: Go, benchmarks: Node | null): HTMLElement {
  const filters = traceFilters(report, summary);
  const notes = holdingNotes(report.manifest, summary.runs);
  const readable = report.manifest.traces !== "none" && summary.runs.some(({holds}) => holds === "traces");
  const tally = html`<span role="status"></span>`;
  const review = html<HTMLAnchorElement>`<a class="button" hidden>Review these traces</a>`;
  const found = slot();
  const search = html<HTMLDetailsElement>`<details class="search" open=${Boolean(getParam("find"))}>
    <summary>Search the text of these traces</summary>
    ${found}
  </details>`;
  const table = slot(undefined, {height: 500});
  let selected = filters.select();

  async function currentScope() {
    const {rows} = await selected;
    const all = rows.length === summary.problems.length;
    return {...filters.scope(), problems: all ? undefined : rows.map((row) => summary.problems[row])};
  }

  function showSearch(): void {
    if (!search.open) return;
    const parts = Promise.all([import("./search/trace-search.js"), currentScope()]);
    void found.show(parts.then(([{traceSearch}, scope]) => traceSearch(report, scope)));
  }

  async function page(): Promise<Node> {
    const asked = selected;
    const [{selection, rows}, problems, scope] = await Promise.all([
      asked,
      report.problems(summary.name),
      currentScope()
    ]);
    if (problems.some(({question}) => question)) await loadRenderer().catch(() => {});
    if (asked === selected) {
      const samples = sum(rows.map((row) => samplesAt(selection, row)));
      tally.textContent = `${plural(rows.length, "problem")}, ${plural(samples, `${selection.verdict ?? ""} sample`.trim())}`;
      review.href = reviewLink(scope);
      review.hidden = !readable || !rows.length;
    }
    if (!rows.length) return empty("No problem passes these filters.", "Loosen one of them.", 200);
    const last = Math.ceil(rows.length / PAGE);
    const current = Math.max(1, Math.min(last, parseInt(getParam("page") ?? "") || 1));
    const [from, to] = [(current - 1) * PAGE, Math.min(rows.length, current * PAGE)];
    const turn = (label: string, to: number) =>
      html`<button disabled=${to < 1 || to > last} onclick=${() => change({page: to > 1 ? to : null})}>
        ${label}
      </button>`;
    const options = {summary, problems, selection, colour: runColours(report.manifest.runs), go};
    return html`<div>
      ${problemTable(rows.slice(from, to), {...options, onSort: (sort) => change({sort, page: null})})}
      ${last > 1 ? html`<div class="pager">${turn("Previous", current - 1)}<span>${count(from + 1)}–${count(to)} of ${count(rows.length)}</span>${turn("Next", current + 1)}</div>` : null}
    </div>`;
  }

  /** Redraws the table, and leaves the focus on the heading that had it. */
  async function change(params: {sort?: string; page: number | null}): Promise<void> {
    setParams(params);
    selected = filters.select();
    await table.show(page());
    const heads = [...table.querySelectorAll<HTMLElement>(".sort")];
    (heads.find(({dataset}) => dataset.key === params.sort?.replace(/^-/, "")) ?? heads[0])?.focus();
  }

  const bar = controlBar(benchmarks, ...filters.controls);
  bar.addEventListener("input", ({target}) => {
    if (benchmarks?.contains(target as Node)) return;
    setParams({page: null});
    selected = filters.select();
    void table.show(page());
    showSearch();
  });
  search.addEventListener("toggle", showSearch);
  void table.show(page());
  return html`<div>
    ${bar}${notes.length ? html`<p class="notice">${notes.join(" ")}</p>` : null}
    <div class="tally">${tally}${review}</div>
    ${readable ? search : null}${table}
  </div>`;
}
