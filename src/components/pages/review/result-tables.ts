import {html} from "htl";
import {auditProblems} from "../../../lib/labels/audit.js";
import {auditRow, type ReviewedCounts} from "../../../lib/report/review/labelled.js";
import type {Scene} from "../../comparison/scene.js";
import {reviewedBasis} from "../../figures/cot.js";
import {sum} from "../../../lib/stats/count.js";
import {dataTable} from "../../ui/table.js";
import {runName} from "../../ui/colours.js";
import {count, list, plural} from "../../ui/format.js";

/** Whose labels the results rest on. */
export function provenance(reviewed: ReviewedCounts[]): string {
  const [people, models] = (["person", "model"] as const).map((kind) =>
    sum(reviewed.map(({labelled}) => labelled[kind]))
  );
  const overruled = sum(reviewed.map((counts) => counts.overruled));
  if (people + models === 0) return "No sample is labelled yet.";
  const parts = [
    ...(people > 0 ? [`${plural(people, "sample")} labelled by people`] : []),
    ...(models > 0 ? [plural(models, "model-labelled sample")] : [])
  ];
  return `This rests on ${list(parts)}${overruled > 0 ? `, with ${plural(overruled, "verdict")} overruled` : ""}.`;
}

/** The paper's table: of the problems that a run rarely solves, how many have at least one valid trace. */
export function auditTable(scene: Scene, reviewed: ReviewedCounts[], threshold: number): HTMLElement {
  const {summary, colour} = scene;
  const rows = summary.runs.map(({run, n, c}, i) => {
    const {problems, valid, ambiguous, none, open} = auditRow(reviewed[i], auditProblems(n, c, threshold));
    const {person, model} = reviewed[i].labelled;
    const by = person && model ? "people and models" : person ? "people" : model ? "models" : "–";
    return [runName(run, colour(run)), by, ...[problems, valid, ambiguous, none, open].map(count)];
  });
  const heads = [
    "Run",
    "Labelled by",
    `Rarely solved (under ${+(100 * threshold).toFixed(1)}%)`,
    "With a valid trace",
    "At best ambiguous",
    "With none",
    "Still open"
  ];
  return html`<div>
    ${dataTable("Problems with at least one valid trace", heads, rows, 2)}
    <p class="small muted">${reviewedBasis(scene)}</p>
  </div>`;
}
