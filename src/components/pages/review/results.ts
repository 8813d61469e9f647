// What the labels do to the results. It changes only when told to, because a curve that moves names a run.
import {html} from "htl";
import type {LabelIndex} from "../../../lib/labels/log.js";
import type {LabelStore} from "../../../lib/labels/store.js";
import type {Report} from "../../../lib/report/report.js";
import type {ProblemDetail} from "../../../lib/report/schema.js";
import {sum} from "../../../lib/stats/count.js";
import {groupChoice} from "../../comparison/group-choice.js";
import {labelledScene, reviewOf, type LabelledScene} from "../../comparison/review.js";
import {sceneLink, type Scene} from "../../comparison/scene.js";
import {auditView} from "../../figures/audit.js";
import {cotBoundsView} from "../../figures/cot-bounds.js";
import {cotDifferenceView, cotFinding, cotView} from "../../figures/cot.js";
import {controlBar, toggle, type Control} from "../../ui/controls.js";
import {list, plural} from "../../ui/format.js";
import {failure, slot} from "../../ui/states.js";

interface View {
  scene: Scene;
  threshold: number;
  fetched: Map<string, ProblemDetail>;
}

export class Results {
  readonly live = html`<div class="live-results"></div>`;
  readonly curves: HTMLElement;
  /** All that counts the labels of every queue. */
  readonly audit: HTMLElement;
  private models = toggle("Count models’ labels", {param: "models", value: true});
  private group: Control<string>;
  private estimate = html`<div class="review-estimate"></div>`;
  private counted = html`<div></div>`;
  private groups = slot();
  private view: View | null = null;
  /** The labels as they were at the last release. */
  private labels: LabelIndex = new Map();
  private stale = false;
  private drawing = false;

  constructor(
    report: Report,
    private store: LabelStore
  ) {
    this.group = groupChoice(report);
    this.curves = html`<div class="review-results">${this.estimate}${controlBar(this.models)}</div>`;
    this.audit = html`<div class="review-counted">${this.counted}${controlBar(this.group)}${this.groups}</div>`;
    for (const control of [this.models, this.group]) control.addEventListener("input", () => this.redraw());
  }

  show(scene: Scene, threshold: number): Promise<void> {
    this.view = {scene, threshold, fetched: scene === this.view?.scene ? this.view.fetched : new Map()};
    this.labels = this.store.labels;
    return this.redraw();
  }

  update(): void {
    if (this.labels === this.store.labels) return;
    this.labels = this.store.labels;
    void this.redraw();
  }

  /** One at a time, and only the latest of those that had to wait. */
  private async redraw(): Promise<void> {
    this.stale = true;
    if (this.drawing) return;
    this.drawing = true;
    this.curves.setAttribute("aria-busy", "true");
    while (this.stale && this.view) {
      this.stale = false;
      await this.draw(this.view, this.labels).catch((error) => {
        for (const part of [this.live, this.estimate, this.counted]) part.replaceChildren(failure(error));
      });
    }
    this.curves.removeAttribute("aria-busy");
    this.drawing = false;
  }

  private async draw({scene, threshold, fetched}: View, labels: LabelIndex): Promise<void> {
    const review = await reviewOf(await labelledScene(scene, {labels, fetched, models: this.models.value}));
    this.live.replaceChildren(cotView(review, {small: true}));
    const figures = [cotView(review), review.claim.lead && cotDifferenceView(review)].filter(Boolean);
    this.estimate.replaceChildren(cotFinding(review), html`<div class="columns">${figures}</div>`);
    this.counted.replaceChildren(labelNotes(review), auditView(review, threshold), cotBoundsView(review));
    this.models.hidden = ![...labels.values()]
      .flat()
      .some(({benchmark, reviewer}) => benchmark === scene.summary.name && reviewer.kind === "model");
    const column = this.group.value;
    void this.groups.show(
      column
        ? import("../../figures/label-groups.js").then(({labelGroupsView}) => labelGroupsView(review, column))
        : html`<div></div>`
    );
  }
}

/** Whose labels there are, and the way to the correct answers that they found to be luck. */
function labelNotes({scene, reviewed, labels, problems}: LabelledScene): HTMLElement {
  const [people, models] = (["person", "model"] as const).map((kind) =>
    sum(reviewed.map(({labelled}) => labelled[kind]))
  );
  const overruled = sum(reviewed.map((counts) => counts.overruled));
  const lucky = sum(reviewed.map(({c, upper}) => sum(c) - sum(upper)));
  const strays = [...labels.values()]
    .flat()
    .filter(({problem, trace}) => !problems.get(problem)?.samples.some((sample) => sample.trace === trace));
  const parts = [
    ...(people > 0 ? [`${plural(people, "sample")} labelled by people`] : []),
    ...(models > 0 ? [plural(models, "model-labelled sample")] : [])
  ];
  const link = sceneLink(scene, "review", {}, {queue: "invalid"});
  return html`<p class="small review-notes">
    ${parts.length ? `This rests on ${list(parts)}${overruled > 0 ? `, with ${plural(overruled, "verdict")} overruled` : ""}. A label counts for every copy of its text.` : "No sample is labelled yet."}
    ${lucky > 0 ? html`<a href=${link}>Read the ${plural(lucky, "correct answer")} with invalid reasoning.</a>` : null}
    ${strays.length > 0 ? `Kept but not counted: ${plural(strays.length, "label")} of traces that are not in this study.` : null}
  </p>`;
}
