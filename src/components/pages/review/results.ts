// What the labels do to the results. It changes only when told to, because a curve that moves names a run.
import {html} from "htl";
import {reviewedCounts, type ReviewedCounts} from "../../../lib/report/review/counts.js";
import {indexLabels, type LabelIndex} from "../../../lib/labels/log.js";
import type {Outcome, reviewOutcome} from "../../../lib/report/review/outcome.js";
import {labelledProblems, loadProblems} from "../../../lib/report/review/queues.js";
import type {LabelStore} from "../../../lib/labels/store.js";
import type {Report} from "../../../lib/report/report.js";
import type {BenchmarkSummary, ProblemDetail} from "../../../lib/report/schema.js";
import {callWorker} from "../../ui/worker-calls.js";
import {choice, controlBar, toggle, type Control} from "../../ui/controls.js";
import {plural} from "../../ui/format.js";
import {pageLink} from "../../ui/links.js";
import {failure} from "../../ui/states.js";
import {cotFigures, type CotView} from "./cot-figures.js";
import {agreementTable, auditTable, provenance} from "./result-tables.js";

export class Results {
  readonly live = html`<div class="live-results"></div>`;
  readonly curves: HTMLElement;
  readonly audit = html`<div></div>`;
  readonly agreement = html`<div></div>`;
  private figures: ReturnType<typeof cotFigures>;
  private models = toggle("Count models’ labels", {param: "models", value: true});
  private pair: Control<string> | null = null;
  private controls = controlBar(this.models);
  private notes = html`<div class="small review-notes"></div>`;
  private compute = callWorker<Parameters<typeof reviewOutcome>, Outcome>(
    import.meta.resolve("./outcome-worker.js"),
    new AbortController().signal
  );
  private view: {summary: BenchmarkSummary; threshold: number; blind: boolean} | null = null;
  /** The labels as they were at the last release. */
  private labels: LabelIndex = new Map();
  /** The labelled problems of the benchmark on show. Null is one that it does not have. */
  private details = new Map<string, ProblemDetail | null>();
  private stale = false;
  private drawing = false;

  constructor(
    private report: Report,
    private store: LabelStore
  ) {
    this.figures = cotFigures(report);
    this.live.append(this.figures.live);
    this.curves = html`<div class="review-results">${this.controls}${this.notes}${this.figures.full}</div>`;
    this.controls.addEventListener("input", () => this.redraw());
  }

  show(summary: BenchmarkSummary, threshold: number, blind: boolean): Promise<void> {
    if (summary !== this.view?.summary) {
      this.details = new Map();
      this.pair?.remove();
      this.pair = null;
    }
    this.view = {summary, threshold, blind};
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
    while (this.stale) {
      this.stale = false;
      await this.draw().catch((error) => this.notes.replaceChildren(failure(error)));
    }
    this.curves.removeAttribute("aria-busy");
    this.drawing = false;
  }

  private async draw(): Promise<void> {
    const {report, labels: everyone, details} = this;
    const {summary, threshold, blind} = this.view!;
    const here = [...everyone.values()].flat().filter(({benchmark}) => benchmark === summary.name);
    const labels = indexLabels(here.filter(({reviewer}) => this.models.value || reviewer.kind === "person"));
    const missing = labelledProblems(summary.name, everyone).filter((id) => !details.has(id));
    for await (const detail of loadProblems(report, summary.name, missing)) details.set(detail.problem.id, detail);
    for (const id of missing) if (!details.has(id)) details.set(id, null);

    const reviewed = reviewedCounts(
      summary,
      [...details.values()].filter((detail) => detail !== null),
      labels
    );
    const outcome = await this.compute([report.manifest.runs, summary, reviewed]);
    if (summary !== this.view!.summary) return;
    const {view, sentence} = this.chosen(outcome, reviewed);
    this.figures.show({...view, blind});
    this.models.hidden = !here.some(({reviewer}) => reviewer.kind === "model");

    const strays = here.filter(
      ({problem, trace}) => !details.get(problem)?.samples.some((sample) => sample.trace === trace)
    );
    const lucky = reviewed.reduce((all, {c, upper}) => c.reduce((sum, correct, i) => sum + correct - upper[i], all), 0);
    const luckyLink = pageLink("review", {benchmark: summary.name, queue: "invalid"});
    this.notes.replaceChildren(
      html`<p class="review-verdict"><strong>${view.finding}.</strong> ${sentence}</p>`,
      html`<p>
        ${provenance(reviewed)}
        ${lucky > 0 ? html`<a href=${luckyLink}>Read the ${plural(lucky, "correct answer")} with invalid reasoning.</a>` : null}
        ${strays.length > 0 ? `Kept but not counted: ${plural(strays.length, "label")} of traces that are not in this study.` : null}
      </p>`
    );
    this.audit.replaceChildren(auditTable(report, summary, reviewed, threshold));
    this.agreement.replaceChildren(agreementTable(summary.name, indexLabels(here)));
  }

  private chosen(
    {pairs, singles}: Outcome,
    reviewed: ReviewedCounts[]
  ): {view: Omit<CotView, "blind">; sentence: string} {
    const names = [...pairs, ...singles].map(({run}) => run);
    if (!this.pair && names.length > 1) {
      const format = (name: string): string =>
        [name, ...pairs.flatMap(({run, parent}) => (run === name ? parent : []))].join(" against ");
      this.controls.prepend((this.pair = choice("Comparison", names, {param: "compare", format})));
    }
    const name = this.pair?.value ?? names[0];
    const pair = pairs.find(({run}) => run === name);
    const curves = pair?.curves ?? singles.filter(({run}) => run === name);
    const byModel = reviewed.some(({run, labelled}) => labelled.model > 0 && curves.some((curve) => curve.run === run));
    return {
      view: {curves, byModel, finding: pair?.finding ?? `${name} has no parent to cross`},
      sentence: pair ? `If every trace that is not labelled invalid is valid: ${pair.sentence}` : ""
    };
  }
}
