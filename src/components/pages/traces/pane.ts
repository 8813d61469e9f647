import {html} from "htl";
import {traceSurprise} from "../../../lib/measures/surprise.js";
import type {Report} from "../../../lib/report/report.js";
import type {BenchmarkSummary, SiteSample} from "../../../lib/report/schema.js";
import type {Opened} from "../../figures/samples.js";
import {pinButton} from "../../traces/pin-button.js";
import {SURPRISE_PARAM, surpriseKey, surpriseMarks} from "../../traces/surprise.js";
import {runColours} from "../../ui/colours.js";
import {choice, controlBar} from "../../ui/controls.js";
import {plural} from "../../ui/format.js";
import {empty, slot} from "../../ui/states.js";
import {withoutText} from "../../traces/holdings.js";
import {loadRenderer, type Mark} from "../../traces/trace-text.js";
import {slipMarks, traceView} from "../../traces/trace-view.js";
import {traceKey} from "../../../lib/labels/label.js";

export type {Opened};

export interface Pane {
  element: HTMLElement;
  opened: Opened;
  draw(): void;
}

export interface PaneContext {
  report: Report;
  summary: BenchmarkSummary;
  /** All of the problem's samples. */
  samples: SiteSample[];
  /** Whether Previous and Next stop at a sample. */
  stopsAt(sample: SiteSample): boolean;
  /** The sample to open when the reader picks a run. */
  bestOf(run: string): SiteSample;
  look(): {raw: boolean; unfold: boolean};
}

/** One open trace, under the controls that move to another. Set `opened`, then `draw`. */
export function tracePane(label: string, opened: Opened, context: PaneContext, onPick: (sample: Opened) => void): Pane {
  const {report, summary, samples} = context;
  const run = choice("Run", [...new Set(samples.map(({run}) => run))], {menu: true});
  const stops = () => samples.filter((sample) => sample.run === pane.opened.run && context.stopsAt(sample));
  const step = (arrow: string, name: string, next: () => SiteSample | undefined) => ({
    next,
    button: html`<button aria-label=${name} onclick=${() => next() && onPick(next()!)}>${arrow}</button>`
  });
  const steps = [
    step("←", "Previous sample", () => stops().findLast(({sample}) => sample < pane.opened.sample)),
    step("→", "Next sample", () => stops().find(({sample}) => sample > pane.opened.sample))
  ];
  const name = html`<strong></strong>`;
  const body = slot(undefined, {height: 300});
  const element: HTMLElement = html`<section class="pane" aria-label=${label}>
    <div class="pane-head">${run}${name}${steps.map(({button}) => button)}</div>
    ${body}
  </section>`;
  run.addEventListener("input", () => onPick(context.bestOf(run.value)));

  function draw(): void {
    run.value = pane.opened.run;
    element.style.setProperty("--run", runColours(report.manifest.runs)(pane.opened.run));
    name.textContent = Number.isNaN(pane.opened.sample) ? "" : `Sample ${pane.opened.sample}`;
    // Not `disabled`, which would drop the focus at the last sample.
    for (const {button, next} of steps) button.ariaDisabled = String(!next());
    void body.show(content(pane.opened));
  }

  async function content({run: name, sample: number}: Opened): Promise<Node> {
    const run = summary.runs.find(({run}) => run === name);
    const sample = samples.find(({run, sample}) => run === name && sample === number);
    if (!run) return empty(`This benchmark has no run named “${name}”.`, "Pick a sample above.");
    if (!sample && run.holds === "counts") return withoutText(report.manifest, run, false);
    if (!sample) return empty(`${name} has no such sample of this problem.`, "Pick one above.");
    const [text, scores, all] = await Promise.all([
      report.trace(sample),
      traceSurprise(report, summary.name, sample),
      report.labels()
    ]);
    const labels = all.get(traceKey({...sample, trace: sample.trace ?? ""}));
    const pin =
      sample.trace &&
      pinButton({trace: sample.trace, benchmark: summary.name, problem: sample.problem, run: name}, body);
    const view = {
      sample,
      labels,
      action: pin || undefined,
      columns: sample.columns,
      kind: summary.kind,
      ...context.look()
    };
    if (text === null) return traceView({...view, text: withoutText(report.manifest, run, sample.trace !== null)});
    if (!view.raw) await loadRenderer().catch(() => {});
    const marks = summary.kind === "code" ? [] : slipMarks(text);
    const heading = marks.length ? slipsNote(text, marks) : undefined;
    if (!scores.length) return traceView({...view, text, marks, heading});

    const scorer = choice("Shade tokens by surprise to", ["", ...scores.map(({scoredBy}) => scoredBy)], {
      param: SURPRISE_PARAM,
      format: (model) => model || "None"
    });
    const shaded = () => {
      const scored = scores.find(({scoredBy}) => scoredBy === scorer.value);
      return traceView({
        ...view,
        text,
        marks,
        heading,
        ...(scored && {raw: true, marks: surpriseMarks(scored), heading: surpriseKey(scored)})
      });
    };
    const holder = slot(shaded());
    scorer.addEventListener("input", () => holder.show(shaded()));
    return html`<div>${controlBar(scorer)}${holder}</div>`;
  }

  const pane: Pane = {element, opened, draw};
  return pane;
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
