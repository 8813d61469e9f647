import {html} from "htl";
import {sum} from "../../../lib/stats/count.js";
import {basisOf, type Scene} from "../../comparison/scene.js";
import {holdingNotes} from "../../traces/holdings.js";
import {reviewLink} from "../../traces/review-link.js";
import {loadRenderer} from "../../traces/trace-text.js";
import {plural} from "../../ui/format.js";
import {paged} from "../../ui/pager.js";
import {empty} from "../../ui/states.js";
import {setParams} from "../../ui/url.js";
import type {Listed} from "./filters.js";
import {withListKeys} from "./navigation.js";
import {problemTable} from "./problem-table.js";
import {samplesAt} from "./selection.js";

const PAGE = 40;

export function hasText({report, summary}: Scene): boolean {
  return report.manifest.traces !== "none" && summary.runs.some(({holds}) => holds === "traces");
}

/** How much the list holds and by which verdicts, and the way to review it. */
export function listTally(scene: Scene, listed: Listed): HTMLElement {
  const {rows, runs, verdict, scope} = listed;
  const notes = holdingNotes(scene.report.manifest, scene.summary.runs);
  const samples = plural(sum(rows.map((row) => samplesAt(listed, row))), verdict ? `${verdict} sample` : "sample");
  return html`<div>
    ${notes.length ? html`<p class="notice">${notes.join(" ")}</p>` : null}
    <div class="tally">
      <span
        ><span role="status">${plural(rows.length, "problem")}, ${samples}</span>
        <span class="muted">${runs.length ? `· ${basisOf(scene, [...runs], rows)}` : ""}</span></span
      >
      ${hasText(scene) && rows.length ? html`<a class="button" href=${reviewLink(scope)}>Review these traces</a>` : null}
    </div>
  </div>`;
}

/** One page of the list. */
export async function problemList(scene: Scene, listed: Listed, page: string | null): Promise<HTMLElement> {
  const {report, summary} = scene;
  const {rows, runs, scope} = listed;
  if (!runs.length)
    return empty(`${summary.name} has no run named “${scope.runs}”.`, "Choose whose samples to list.", 200);
  if (!rows.length) return empty("No problem passes these filters.", "Loosen one of them.", 200);
  const onTurn = (to: number) => setParams({page: to > 1 ? to : null});
  const {items, pager} = paged(rows, {name: "problems", size: PAGE, page: parseInt(page ?? ""), onTurn});
  const problems = await report.problemsAt(summary.name, items);
  if (problems.some(({question}) => question)) await loadRenderer().catch(() => {});
  return html`<div>${problemTable(scene, items, problems, listed)}${pager}</div>`;
}

/** The listed samples by one of their columns. */
export async function listGroups(scene: Scene, {rows, runs, verdict}: Listed, column: string): Promise<HTMLElement> {
  const {groupsFigure} = await import("../../figures/groups.js");
  const filter = new Map(verdict ? [["correct", [String(verdict === "correct")]]] : []);
  return groupsFigure(scene, column, {rows, runs: [...runs], filter, page: "traces", follow: withListKeys});
}
