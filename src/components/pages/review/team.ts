// How far the reviewers agree, and which of their conflicts are still open.
import {html} from "htl";
import {agreements, independentLabels} from "../../../lib/labels/agreement.js";
import {labelBy, reviewerName, traceKey} from "../../../lib/labels/label.js";
import {inConflict, isOpenConflict} from "../../../lib/labels/resolve.js";
import type {LabelStore} from "../../../lib/labels/store.js";
import {labelledProblems} from "../../../lib/report/review/queues.js";
import {sceneLink, type Scene} from "../../comparison/scene.js";
import {count, decimal, percent, plural} from "../../ui/format.js";
import {empty, slot, type Slot} from "../../ui/states.js";
import {dataTable} from "../../ui/table.js";

export interface TeamView extends Slot {
  follow(scene: Scene): void;
}

/** @param onOpen Is told the number of open conflicts whenever the labels change. */
export function teamView(store: LabelStore, onOpen: (conflicts: number) => void): TeamView {
  let scene: Scene | null = null;
  let grades: Grades = new Map();
  let drawn = store.events;
  const draw = (): void => {
    drawn = store.events;
    if (scene) void view.show(teamTables(scene, store, grades, onOpen));
  };
  const view = Object.assign(slot(), {
    follow(next: Scene) {
      [scene, grades] = [next, new Map()];
      draw();
    }
  });
  view.classList.add("team");
  store.subscribe(() => drawn === store.events || draw());
  return view;
}

/** For each problem that was fetched, the grader's verdict under the key of each trace that the scene keeps. */
type Grades = Map<string, [key: string, graded: boolean][]>;

async function teamTables(
  scene: Scene,
  {events, labels}: LabelStore,
  grades: Grades,
  onOpen: (conflicts: number) => void
): Promise<HTMLElement> {
  const {report, summary} = scene;
  const independent = independentLabels(events);
  const shared = new Map([...labels, ...independent].filter(([, several]) => several.length > 1));
  const missing = labelledProblems(summary.name, shared).filter((id) => !grades.has(id));
  for await (const {benchmark, problem, samples} of report.eachProblem(summary.name, missing)) {
    grades.set(
      problem.id,
      samples.flatMap(({kept, trace, correct}) =>
        kept && trace ? [[traceKey({benchmark, problem: problem.id, trace}), correct]] : []
      )
    );
  }
  const traces = [...new Map([...grades.values()].flat().filter(([key]) => shared.has(key)))].map(([key, graded]) => ({
    key,
    graded,
    now: labels.get(key) ?? [],
    first: independent.get(key) ?? []
  }));
  if (traces.length === 0) {
    return empty(
      "No trace has labels from two reviewers.",
      "Label the same queue under another name, import a colleague’s labels, or run passk judge."
    );
  }

  const rows = agreements(new Map(traces.map(({key, first}) => [key, first]))).map(
    ({reviewer, other, traces, agreed, kappa, balancedAccuracy}) => [
      `${reviewerName(reviewer)} and ${other === "people" ? other : reviewerName(other)}`,
      count(traces),
      percent(agreed / traces),
      decimal(kappa),
      percent(balancedAccuracy)
    ]
  );
  const leftOut = traces.flatMap(({now, first}) =>
    now.filter(({settles, reviewer}) => !settles && !labelBy(first, reviewer))
  ).length;
  const conflicts = traces.filter(({now, graded}) => inConflict(now, graded));
  const open = conflicts.filter(({now, graded}) => isOpenConflict(now, graded)).length;
  onOpen(open);
  const link = html`<a href=${sceneLink(scene, "review", {}, {queue: "conflicts"})}>Review the conflicts</a>`;
  return html`<div>
    ${rows.length > 0 ? dataTable("Agreement", ["Reviewers", "Traces", "Agreed", "Cohen’s κ", "Balanced accuracy"], rows) : null}
    <p class="small muted">
      Agreement uses each label as it stood before its reviewer saw another’s, so a settlement or a change of mind
      leaves it as it was.
      ${leftOut > 0 ? `Left out: ${plural(leftOut, "label")} that may have been given with another in view.` : null}
    </p>
    <p class="conflict-count">
      ${conflicts.length > 0 ? html`<strong>${plural(open, "conflict")} open</strong>, ${count(conflicts.length - open)} settled. ${link}` : "There are no conflicts."}
    </p>
  </div>`;
}
