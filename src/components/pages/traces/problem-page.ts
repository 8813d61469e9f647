import {html} from "htl";
import {inScope} from "../../../lib/report/review/scope.js";
import {sceneOf, type Scene} from "../../comparison/scene.js";
import {withoutText} from "../../traces/holdings.js";
import {problemView} from "../../traces/problem-view.js";
import {loadRenderer} from "../../traces/trace-text.js";
import {keyed} from "../../ui/focus.js";
import {count} from "../../ui/format.js";
import {empty} from "../../ui/states.js";
import {getParam} from "../../ui/url.js";
import type {Listed} from "./filters.js";
import {problemLink} from "./navigation.js";
import type {Opened} from "./pane.js";
import {traceReader, type Reader} from "./reader.js";
import {routeViews} from "./routes.js";
import {sampleTable} from "./sample-table.js";
import {samplesFigure} from "../../figures/samples.js";

/** One problem: its question, every run's samples, and the traces that are open. */
export async function problemPage(filtered: Scene, id: string, listed: Listed): Promise<HTMLElement> {
  const row = filtered.summary.problems.indexOf(id);
  const isLeftOut = filtered.summary.runs.every(({n}) => n[row] === 0);
  const scene = isLeftOut ? await unfiltered(filtered) : filtered;
  const {report, summary} = scene;
  const back = problemLink("← All problems", summary.name, null);
  const worded = summary.runs.some(({holds}) => holds === "traces");
  const [detail] = await Promise.all([report.problem(summary.name, id), worded && loadRenderer().catch(() => {})]);
  if (!detail) return empty(`${summary.name} has no problem “${id}”.`, back, 300);
  const samples = detail.samples.filter((sample) => summary.runs.some(({run}) => run === sample.run));

  const figure = samplesFigure(scene, row, samples, {
    verdict: listed.verdict,
    // The arrow keys must not scroll the strip out of sight.
    onPick: (sample, beside) => reader?.open(sample, beside, {stay: figure.matches(":has(.strip:focus-visible)")})
  });
  const scope = {...listed.scope, problems: undefined};
  const table = sampleTable(scene, detail, samples.filter(inScope(scope)), {
    onPick: (sample, beside) => reader?.open(sample, beside),
    onOrder: () => reader?.reorder()
  });
  const onChange = (open: Opened[]) => [figure, table].forEach(({setOpen}) => setOpen(open));
  const routes = routeViews(scene, detail, (sample) => reader?.open(sample, false));
  const reader: Reader | null = samples.length
    ? traceReader(scene, samples, {scope, onChange, inOrder: table.inOrder, extra: routes.nearestButton})
    : null;
  const question = () => problemView(report, detail.problem, {kind: summary.kind, raw: getParam("view") === "raw"});
  const holder = html`<div class="question">${question()}</div>`;
  reader?.querySelector("fieldset")?.addEventListener("input", () => holder.replaceChildren(question()));
  const facts = Object.entries(detail.problem.columns).filter(([, value]) => String(value).length <= 60);
  return html`<div>
    <nav class="tally" aria-label="Problems">${back}${neighbours(scene, listed.rows, row)}</nav>
    ${isLeftOut ? html`<p class="notice">The filters leave nothing of this problem, so it is shown without them.</p>` : null}
    <h2 tabindex="-1">Problem ${id}</h2>
    <p class="small muted facts">${[summary.name, ...facts.map(([name, value]) => `${name}: ${value}`)].join(" · ")}</p>
    ${holder}${routes.map}
    <div class="reading">
      ${figure}${reader ? html`<div>${reader}${routes.nearest}</div>` : withoutText(report.manifest, summary.runs.find(({holds}) => holds === "counts") ?? summary.runs[0], false)}
    </div>
    ${table}
  </div>`;
}

function unfiltered({report, comparison}: Scene): Promise<Scene> {
  return sceneOf(report, {...comparison, problems: new Map(), samples: new Map(), open: false});
}

/** The problems before and after it in the filtered list. */
function neighbours({summary}: Scene, rows: number[], row: number): HTMLElement | null {
  const at = rows.indexOf(row);
  const link = (label: string, to?: number) =>
    to === undefined
      ? html`<span class="muted">${label}</span>`
      : keyed(label, problemLink(label, summary.name, summary.problems[to]));
  if (at < 0) return null;
  return html`<span class="neighbours"
    >${link("Previous", rows[at - 1])}${count(at + 1)} of ${count(rows.length)}${link("Next", rows[at + 1])}</span
  >`;
}
