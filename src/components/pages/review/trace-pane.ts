// The problem and the trace on screen, and the reader's place in them.
import {html} from "htl";
import type {Kind} from "../../../lib/model/study.js";
import type {Report} from "../../../lib/report/report.js";
import type {QueueItem} from "../../../lib/report/review/queues.js";
import {problemView} from "../../traces/problem-view.js";
import {loadRenderer} from "../../traces/trace-text.js";
import {failure} from "../../ui/states.js";
import type {StepList} from "./step-list.js";

/** Less of a trace than this, in pixels, is not enough to have read any of it. */
const GLIMPSE = 24;

interface View {
  raw: boolean;
  /** What stands in the trace's place when there is none. */
  ending(): Node;
  onPick(step: number): void;
  retry(): void;
}

export class TracePane {
  readonly problem = html`<div class="bench-problem" role="region" aria-label="Problem" tabindex="0"></div>`;
  readonly trace = html`<div class="bench-trace" role="region" aria-label="Trace" tabindex="0"></div>`;
  /** Null until the current trace is on screen, so that no key can label one that has not been seen. */
  shown: {item: QueueItem; list: StepList} | null = null;
  private turn = 0;
  private problemShown = "";

  /** @param floor Where the window's view of the trace ends, since the answers lie over the rest. */
  constructor(
    private report: Report,
    private floor: () => number
  ) {}

  /** False if a later call has taken over. The trace that is on screen already keeps its place. */
  async show(item: QueueItem | null, {raw, ending, onPick, retry}: View): Promise<boolean> {
    const {report, trace} = this;
    const turn = ++this.turn;
    const [first] = this.shown?.item.key === item?.key ? this.stepsInSight() : [];
    const place = first === undefined ? null : {step: first, top: this.topOf(first)};
    this.shown = null;
    trace.ariaBusy = "true";
    try {
      // The step checker is heavy, and the page's first chart does without it.
      const [detail, text, steps] = item
        ? await Promise.all([
            report.problem(item.benchmark, item.problem),
            report.trace(item.samples[0]),
            import("./step-list.js"),
            loadRenderer()
          ])
        : [];
      if (turn !== this.turn) return false;
      const problemKey = item ? `${item.benchmark}\n${item.problem}` : "";
      if (problemKey !== this.problemShown) {
        const view = detail && problemView(report, detail.problem, {kind: kindOf(report, detail)});
        this.problem.replaceChildren(...(view ? [html`<strong>Problem ${detail.problem.id}</strong>`, view] : []));
        this.problem.querySelectorAll("details").forEach((folded) => (folded.open = true));
        this.problem.scrollTop = 0;
        this.problemShown = problemKey;
      }
      if (item && steps) {
        const options = {kind: kindOf(report, item), sample: item.samples[0], raw, onPick};
        this.shown = {item, list: steps.stepList(text ?? "", options)};
      }
      trace.replaceChildren(this.shown?.list ?? ending());
    } catch (error) {
      if (turn !== this.turn) return false;
      trace.replaceChildren(failure(error), html`<button onclick=${retry}>Try again</button>`);
    }
    trace.scrollTop = 0;
    if (place && this.shown) {
      trace.scrollTop = this.topOf(place.step) - place.top;
      // On a narrow screen it is the window that scrolls.
      scrollBy(0, this.topOf(place.step) - place.top);
    }
    trace.ariaBusy = null;
    return true;
  }

  isInSight(): boolean {
    const {top, bottom} = this.sight();
    return bottom - top >= GLIMPSE;
  }

  /** Their numbers, from 1. */
  stepsInSight(): number[] {
    const {top, bottom} = this.sight();
    return (this.shown?.list.rows ?? []).flatMap((row, i) => {
      const box = row.getBoundingClientRect();
      return box.bottom > top + 1 && box.top < bottom - 1 ? i + 1 : [];
    });
  }

  /** The report keeps what it has fetched, so these open at once. */
  prefetch(items: readonly QueueItem[]): void {
    for (const {benchmark, problem, samples} of items)
      void Promise.allSettled([this.report.problem(benchmark, problem), this.report.trace(samples[0])]);
  }

  private sight(): {top: number; bottom: number} {
    const {top, bottom} = this.trace.getBoundingClientRect();
    return {top: Math.max(top, 0), bottom: Math.min(bottom, this.floor(), innerHeight)};
  }

  private topOf(step: number): number {
    return this.shown?.list.rows[step - 1].getBoundingClientRect().top ?? 0;
  }
}

export function kindOf({manifest}: Report, {benchmark}: {benchmark: string}): Kind {
  return manifest.benchmarks.find(({name}) => name === benchmark)!.kind;
}
