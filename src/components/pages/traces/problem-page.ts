import {html} from "htl";
import type {Report} from "../../../lib/report/report.js";
import type {BenchmarkSummary} from "../../../lib/report/schema.js";
import {count} from "../../ui/format.js";
import {empty} from "../../ui/states.js";
import {getParam} from "../../ui/url.js";
import {traceFilters, type Filters} from "./filters.js";
import {withoutText} from "../../traces/holdings.js";
import {NO_TRACES, viewLink, type Go} from "./navigation.js";
import {problemView} from "../../traces/problem-view.js";
import {traceReader} from "./reader.js";
import {samplesFigure} from "./samples-figure.js";
import {loadRenderer} from "../../traces/trace-text.js";

/** One problem: its question, every run's samples, and the traces that are open. */
export async function problemPage(report: Report, summary: BenchmarkSummary, id: string, go: Go): Promise<HTMLElement> {
  const back = viewLink("← All problems", {problem: null, ...NO_TRACES}, go);
  const worded = summary.runs.some(({holds}) => holds === "traces");
  const [detail] = await Promise.all([report.problem(summary.name, id), worded && loadRenderer().catch(() => {})]);
  if (!detail) return empty(`${summary.name} has no problem “${id}”.`, back, 300);

  const filters = traceFilters(report, summary);
  const scope = filters.scope();
  const samples = samplesFigure(detail, {
    report,
    summary,
    verdict: scope.verdict,
    onPick: (sample, beside) => reader?.open(sample, beside)
  });
  const reader = detail.samples.length
    ? traceReader(detail, {report, summary, scope, onChange: samples.setOpen})
    : null;
  // Where the trace stands below the samples, a click would otherwise seem to do nothing.
  samples.addEventListener("click", ({target, detail: clicks}) => {
    const below = reader && reader.getBoundingClientRect().top > innerHeight - 200;
    if (clicks && below && (target as Element).closest(".strip, .answer-bar"))
      reader.scrollIntoView({behavior: "smooth"});
  });
  const question = () => problemView(report, detail.problem, {kind: summary.kind, raw: getParam("view") === "raw"});
  const holder = html`<div class="question">${question()}</div>`;
  reader?.querySelector("fieldset")!.addEventListener("input", () => holder.replaceChildren(question()));
  const facts = Object.entries(detail.problem.columns).filter(([, value]) => String(value).length <= 60);
  return html`<div>
    <nav class="tally" aria-label="Problems">${back}${neighbours(summary, id, filters, go)}</nav>
    <h2 tabindex="-1">Problem ${id}</h2>
    <p class="small muted facts">${[summary.name, ...facts.map(([name, value]) => `${name}: ${value}`)].join(" · ")}</p>
    ${holder}
    <div class="reading">
      ${samples}${reader ?? withoutText(report.manifest, summary.runs.find(({holds}) => holds === "counts") ?? summary.runs[0], false)}
    </div>
  </div>`;
}

/** The problems before and after it in the filtered list. They come later, as a filter may have to start DuckDB. */
function neighbours(summary: BenchmarkSummary, id: string, filters: Filters, go: Go): HTMLElement {
  const element = html`<span class="neighbours" aria-busy="true"></span>`;
  const fill = ({rows}: {rows: number[]}) => {
    const ids = rows.map((row) => summary.problems[row]);
    const at = ids.indexOf(id);
    if (at < 0) return;
    const link = (label: string, problem?: string) =>
      problem === undefined ? html`<span class="muted">${label}</span>` : viewLink(label, {problem, ...NO_TRACES}, go);
    element.append(
      link("Previous", ids[at - 1]),
      `${count(at + 1)} of ${count(ids.length)}`,
      link("Next", ids[at + 1])
    );
  };
  void filters
    .select()
    .then(fill, (error) => element.append(`The filter failed: ${error.message}`))
    .finally(() => element.removeAttribute("aria-busy"));
  return element;
}
