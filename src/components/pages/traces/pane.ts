import {html} from "htl";
import {traceSurprise} from "../../../lib/measures/surprise.js";
import type {OwnValues} from "../../../lib/model/sample.js";
import {modelColumn} from "../../../lib/model/tag.js";
import type {Report} from "../../../lib/report/report.js";
import type {BenchmarkSummary, SiteSample} from "../../../lib/report/schema.js";
import type {Passage} from "../../../lib/text/passages.js";
import {pinButton} from "../../traces/pin-button.js";
import {SURPRISE_PARAM, surpriseKey, surpriseMarks} from "../../traces/surprise.js";
import {afterPaint} from "../../ui/after-paint.js";
import {runColours} from "../../ui/colours.js";
import {choice, controlBar} from "../../ui/controls.js";
import {plural} from "../../ui/format.js";
import {empty, slot} from "../../ui/states.js";
import {withoutText} from "../../traces/holdings.js";
import {loadRenderer, type Mark, type TraceText} from "../../traces/trace-text.js";
import {answerMarks, slipMarks, traceView} from "../../traces/trace-view.js";
import {traceKey} from "../../../lib/labels/label.js";
import {traceFinder, type Findable} from "./finder.js";

export interface Opened {
  run: string;
  sample: number;
  /** Passages to mark. The trace opens at the first. */
  marks?: readonly Passage[];
}

export interface Pane {
  element: HTMLElement;
  opened: Opened;
  /** Resolves once the trace is shown. */
  draw(): Promise<void>;
  /** Looks again whether there is a sample before and after. */
  reorder(): void;
}

export interface PaneContext {
  report: Report;
  summary: BenchmarkSummary;
  /** All of the problem's samples. */
  samples: SiteSample[];
  /** The order that Previous and Next follow, and whether they stop at a sample. */
  inOrder(samples: SiteSample[]): SiteSample[];
  stopsAt(sample: SiteSample): boolean;
  /** The sample to open when the reader picks a run. */
  bestOf(run: string): SiteSample;
  look(): {raw: boolean; unfold: boolean};
  /** More for the header of a sample that has text. */
  extra?(sample: SiteSample): Node | null;
}

/** The finder draws a text into its view. */
interface Content {
  view: Node;
  findable?: Findable;
}

/** One open trace, under the controls that move to another. Set `opened`, then `draw`. */
export function tracePane(label: string, opened: Opened, context: PaneContext, onPick: (sample: Opened) => void): Pane {
  const {report, summary, samples} = context;
  const run = choice("Run", [...new Set(samples.map(({run}) => run))], {menu: true});
  const neighbour = (direction: 1 | -1) => (): SiteSample | undefined => {
    const own = context.inOrder(samples.filter(({run}) => run === pane.opened.run));
    if (direction < 0) own.reverse();
    return own.slice(own.findIndex(({sample}) => sample === pane.opened.sample) + 1).find(context.stopsAt);
  };
  const step = (arrow: string, name: string, next: () => SiteSample | undefined) => ({
    next,
    button: html`<button aria-label=${name} onclick=${() => next() && onPick(next()!)}>${arrow}</button>`
  });
  const steps = [step("←", "Previous sample", neighbour(-1)), step("→", "Next sample", neighbour(1))];
  const name = html`<strong></strong>`;
  const finder = traceFinder();
  const body = slot(undefined, {height: 300});
  const element: HTMLElement = html`<section class="pane" aria-label=${label}>
    <div class="pane-head">${run}${name}${steps.map(({button}) => button)}</div>
    ${finder}${body}
  </section>`;
  // The rest of the page takes the first frame.
  const painted = afterPaint(null);
  run.addEventListener("input", () => onPick(context.bestOf(run.value)));

  function reorder(): void {
    // Not `disabled`, which would drop the focus at the last sample.
    for (const {button, next} of steps) button.ariaDisabled = String(!next());
  }

  async function draw(): Promise<void> {
    run.value = pane.opened.run;
    element.style.setProperty("--run", runColours(report.manifest.runs)(pane.opened.run));
    name.textContent = Number.isNaN(pane.opened.sample) ? "" : `Sample ${pane.opened.sample}`;
    reorder();
    const made = content(pane.opened);
    await body.show(made.then(({view}) => view));
    const {view, findable = null} = await made.catch((): Partial<Content> => ({}));
    if (!view || body.contains(view)) finder.show(findable);
  }

  async function content({run: name, sample: number, marks: linked = []}: Opened): Promise<Content> {
    const run = summary.runs.find(({run}) => run === name);
    const sample = samples.find(({run, sample}) => run === name && sample === number);
    if (!run) return {view: empty(`This benchmark has no run named “${name}”.`, "Pick a sample above.")};
    if (!sample && run.holds === "counts") return {view: withoutText(report.manifest, run, false)};
    if (!sample) return {view: empty(`${name} has no such sample of this problem.`, "Pick one above.")};
    const [text, scores, all] = await Promise.all([
      report.trace(sample),
      traceSurprise(report, summary.name, sample),
      report.labels(),
      painted
    ]);
    const labels = all.get(traceKey({...sample, trace: sample.trace ?? ""}));
    const pin =
      sample.trace &&
      pinButton({trace: sample.trace, benchmark: summary.name, problem: sample.problem, run: name}, body);
    const asked = report.manifest.sampleColumns?.filter(({tag}) => tag?.ask).map(({name}) => name) ?? [];
    const about = {
      sample,
      labels,
      action: pin || undefined,
      columns: withJudges(sample.columns, asked),
      kind: summary.kind
    };
    if (text === null)
      return {view: traceView({...about, text: withoutText(report.manifest, run, sample.trace !== null)})};
    const look = context.look();
    if (!look.raw) await loadRenderer().catch(() => {});
    const slips = summary.kind === "code" ? [] : slipMarks(text);
    const [extra, note] = [context.extra?.(sample), slips.length ? slipsNote(text, slips) : null];

    const scorer = choice("Shade tokens by surprise to", ["", ...scores.map(({scoredBy}) => scoredBy)], {
      param: SURPRISE_PARAM,
      format: (model) => model || "None"
    });
    const view = html`<div class="pane-body">${scores.length ? controlBar(scorer) : null}</div>`;
    const findable: Findable = {
      text,
      linked,
      stops: [
        ...answerMarks(sample).map(({start}) => ({
          start,
          label: summary.kind === "code" ? "The program" : "The answer"
        })),
        ...slips.map(({start, end}) => ({start, label: `A slip: ${text.slice(start, end).slice(0, 50)}`}))
      ],
      draw(found, raw) {
        const scored = scores.find(({scoredBy}) => scoredBy === scorer.value);
        const marks = [...(scored ? surpriseMarks(scored) : slips), ...found];
        const heading = html`<div>${scored ? surpriseKey(scored) : note}${extra}</div>`;
        view.querySelector(".trace")?.remove();
        view.append(traceView({...about, ...look, raw: raw || look.raw || Boolean(scored), text, marks, heading}));
        const shown = view.querySelector<TraceText>(".trace > .trace-text");
        shown?.setAttribute("tabindex", "0");
        return shown;
      }
    };
    scorer.addEventListener("input", () => finder.show(findable));
    return {view, findable};
  }

  const pane: Pane = {element, opened, draw, reorder};
  return pane;
}

/** A judge's answer is shown with its name, in place of a column for that. */
function withJudges(columns: OwnValues, asked: string[]): OwnValues {
  const shown = Object.entries(columns).filter(([name]) => !asked.some((tag) => name === modelColumn(tag)));
  const said = (name: string, value: unknown) => `${value ? "yes" : "no"}, says ${columns[modelColumn(name)]} (model)`;
  return Object.fromEntries(shown.map(([name, value]) => [name, asked.includes(name) ? said(name, value) : value]));
}

function slipsNote(text: string, slips: Mark[]): HTMLElement {
  const items = slips.map(({start, end, title}) => html`<li><code>${text.slice(start, end)}</code> ${title}</li>`);
  return html`<details class="slips">
    <summary>${plural(slips.length, "arithmetic slip")}, underlined</summary>
    <ul>
      ${items}
    </ul>
  </details>`;
}
