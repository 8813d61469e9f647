// A trace as numbered steps, with the step checker's hints.
import {html} from "htl";
import type {Span} from "../../../lib/grading/types.js";
import type {Kind} from "../../../lib/model/study.js";
import type {Sample} from "../../../lib/model/sample.js";
import {reviewerName, type Label} from "../../../lib/labels/label.js";
import {isBareProgram, splitSteps} from "../../../lib/report/review/steps.js";
import {traceText} from "../../traces/trace-text.js";
import {answerMarks, slipMarks} from "../../traces/trace-view.js";

export interface StepList extends HTMLElement {
  steps: Span[];
  /** An element for each. */
  rows: HTMLElement[];
  /** The numbers of the steps that hold a slip. */
  suspect: number[];
  /** Shows the reviewer's first wrong step, and those that these other labels name. */
  mark(step: number | undefined, others: readonly Label[]): void;
}

interface Options {
  kind: Kind;
  sample: Sample;
  raw: boolean;
  onPick(step: number): void;
}

export function stepList(text: string, {kind, sample, raw, onPick}: Options): StepList {
  const steps = splitSteps(text, kind);
  const code = isBareProgram(text, kind);
  const slips = kind === "code" ? [] : slipMarks(text);
  const marks = kind === "code" ? [] : [...answerMarks(sample), ...slips];
  const slipsIn = ({start, end}: Span): typeof slips => slips.filter((slip) => slip.end > start && slip.end <= end);

  const rows = steps.map((step, i) => {
    const within = marks
      .filter(({start, end}) => start < step.end && end > step.start)
      .map((mark) => ({
        ...mark,
        start: Math.max(0, mark.start - step.start),
        end: Math.min(mark.end, step.end) - step.start
      }));
    const hints = slipsIn(step).map(
      ({start, end, title}) =>
        html`<div class="hint">Step checker: <code>${text.slice(start, end)}</code>. ${title}.</div>`
    );
    return html`<li class=${step.thinking ? "in-thinking" : null}>
      <button
        class="quiet"
        tabindex="-1"
        aria-label="Step ${i + 1} is the first wrong one"
        onclick=${() => onPick(i + 1)}
      >
        ${i + 1}
      </button>
      <div>
        ${traceText(step.text, {marks: within, raw, code})}${hints}
        <div class="named-by"></div>
      </div>
    </li>`;
  });

  const list = html<StepList>`<ol class="steps">
    ${rows.length > 0 ? rows : html`<li><span></span><em>The response is empty.</em></li>`}
  </ol>`;
  list.steps = steps;
  list.rows = rows;
  list.suspect = steps.flatMap((step, i) => (slipsIn(step).length > 0 ? [i + 1] : []));
  list.mark = (own, others) => {
    // By position where there is one, so that a label outlives a change in how steps are cut.
    const stepOf = ({step, stepStart}: Label): number | undefined =>
      stepStart === undefined ? step : steps.findIndex(({end}) => end > stepStart) + 1;
    rows.forEach((row, i) => {
      const names = others.filter((label) => stepOf(label) === i + 1).map(({reviewer}) => reviewerName(reviewer));
      row.classList.toggle("wrong-step", own === i + 1 || names.length > 0);
      row.firstElementChild!.setAttribute("aria-pressed", String(own === i + 1));
      const who = [...(own === i + 1 ? ["you"] : []), ...names].join(", ");
      row.querySelector(":scope > div > .named-by")!.textContent = who && `First wrong step, according to ${who}`;
    });
  };
  return list;
}
