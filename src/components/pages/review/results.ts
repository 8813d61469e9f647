// What the labels do to the results. It changes only when told to, because a curve that moves names a run.
import {html} from "htl";
import {indexLabels, type LabelIndex} from "../../../lib/labels/log.js";
import type {LabelStore} from "../../../lib/labels/store.js";
import type {Report} from "../../../lib/report/report.js";
import {labelledCounts} from "../../../lib/report/review/labelled.js";
import type {Outcome, reviewOutcome} from "../../../lib/report/review/outcome.js";
import {labelledProblems} from "../../../lib/report/review/queues.js";
import type {ProblemDetail} from "../../../lib/report/schema.js";
import {groupChoice} from "../../comparison/group-choice.js";
import {runsOf, type Scene} from "../../comparison/scene.js";
import {controlBar, toggle, type Control} from "../../ui/controls.js";
import {plural} from "../../ui/format.js";
import {pageLink} from "../../ui/links.js";
import {failure, slot} from "../../ui/states.js";
import {callWorker} from "../../ui/worker-calls.js";
import {cotFigures} from "../../figures/cot.js";
import {auditTable, provenance} from "./result-tables.js";

interface View {
  scene: Scene;
  threshold: number;
  blind: boolean;
  /** The scene's labelled problems, as far as they have been fetched. Null is one that it does not have. */
  details: Map<string, ProblemDetail | null>;
}

export class Results {
  readonly live = html`<div class="live-results"></div>`;
  readonly curves: HTMLElement;
  readonly audit = html`<div></div>`;
  private figures: ReturnType<typeof cotFigures>;
  private models = toggle("Count models’ labels", {param: "models", value: true});
  private group: Control<string>;
  private groups = slot();
  private notes = html`<div class="small review-notes"></div>`;
  private compute = callWorker<Parameters<typeof reviewOutcome>, Outcome>(import.meta.resolve("./outcome-worker.js"));
  private view: View | null = null;
  /** The labels as they were at the last release. */
  private labels: LabelIndex = new Map();
  private stale = false;
  private drawing = false;

  constructor(
    report: Report,
    private store: LabelStore
  ) {
    this.figures = cotFigures(report);
    this.live.append(this.figures.live);
    const controls = controlBar((this.group = groupChoice(report)), this.models);
    this.curves = html`<div class="review-results">${controls}${this.groups}${this.notes}${this.figures.full}</div>`;
    controls.addEventListener("input", () => this.redraw());
  }

  show(scene: Scene, threshold: number, blind: boolean): Promise<void> {
    this.view = {scene, threshold, blind, details: scene === this.view?.scene ? this.view.details : new Map()};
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
      await this.draw(this.view, this.labels).catch((error) => this.notes.replaceChildren(failure(error)));
    }
    this.curves.removeAttribute("aria-busy");
    this.drawing = false;
  }

  private async draw({scene, threshold, blind, details}: View, everyone: LabelIndex): Promise<void> {
    const {report, summary} = scene;
    const here = [...everyone.values()].flat().filter(({benchmark}) => benchmark === summary.name);
    const labels = indexLabels(here.filter(({reviewer}) => this.models.value || reviewer.kind === "person"));
    const missing = labelledProblems(summary.name, everyone).filter((id) => !details.has(id));
    for await (const detail of report.eachProblem(summary.name, missing)) details.set(detail.problem.id, detail);
    for (const id of missing) if (!details.has(id)) details.set(id, null);

    const found = [...details.values()].filter((detail) => detail !== null);
    const reviewed = labelledCounts(summary, found, labels);
    const compared = runsOf(scene).flatMap(({run}) => reviewed.filter((counts) => counts.run === run));
    const {curves, headline, sentence} = await this.compute([runsOf(scene), compared]);
    this.figures.show(scene, {curves, headline, blind, byModel: compared.some(({labelled}) => labelled.model > 0)});
    this.models.hidden = !here.some(({reviewer}) => reviewer.kind === "model");

    const samplesOf = ({problem, trace}: (typeof here)[number]) =>
      details.get(problem)?.samples.filter((sample) => sample.trace === trace) ?? [];
    const strays = here.filter((label) => samplesOf(label).length === 0);
    const lucky = reviewed.reduce((all, {c, upper}) => c.reduce((sum, correct, i) => sum + correct - upper[i], all), 0);
    this.notes.replaceChildren(
      html`<p class="review-finding">
        <strong>${headline}.</strong> ${sentence && `If every trace that is not labelled invalid is valid: ${sentence}`}
      </p>`,
      html`<p>
        ${provenance(reviewed)}
        ${lucky > 0 ? html`<a href=${pageLink("review", {queue: "invalid"})}>Read the ${plural(lucky, "correct answer")} with invalid reasoning.</a>` : null}
        ${strays.length > 0 ? `Kept but not counted: ${plural(strays.length, "label")} of traces that are not in this study.` : null}
      </p>`
    );
    this.audit.replaceChildren(auditTable(scene, reviewed, threshold));
    const column = this.group.value;
    const samples = found.flatMap((detail) => detail.samples);
    void this.groups.show(
      column
        ? import("./label-groups.js").then(({labelGroups}) => labelGroups(scene, column, samples, labels))
        : html`<div></div>`
    );
  }
}
