import {html} from "htl";
import type {Kind} from "../../lib/model/study.js";
import type {OwnValues, Sample} from "../../lib/model/sample.js";
import type {Label} from "../../lib/labels/label.js";
import {findSlips} from "../../lib/grading/steps/slips.js";
import {traceText, type Mark, type TextOptions} from "./trace-text.js";
import {labelLine} from "./labels.js";
import {verdictView, type Shown} from "./verdict-view.js";

export {verdictView};

export interface TraceViewOptions extends Omit<TextOptions, "code"> {
  /** The response, or what to show for want of it. */
  text: string | Node;
  /** Without it there is no verdict and no marked answer. */
  sample?: Shown;
  /** Reviewers' labels of it, and its own columns. */
  labels?: readonly Label[];
  columns?: OwnValues;
  kind: Kind;
  /** More for the header. The view itself names no run, so that it can be read blind. */
  heading?: string | Node;
  /** A button for the corner of the header. */
  action?: Node;
}

/** One sample: its verdict and the reason for it, then its text with the answer marked. */
export function traceView({
  text,
  sample,
  kind,
  heading,
  action,
  labels = [],
  columns = {},
  marks = [],
  ...options
}: TraceViewOptions): HTMLElement {
  const code = kind === "code";
  const own = Object.entries(columns).map(([name, value]) => `${name}: ${value}`);
  const body =
    typeof text !== "string"
      ? text
      : text.trim()
        ? traceText(text, {...options, code, marks: [...(sample && !code ? answerMarks(sample) : []), ...marks]})
        : html`<p class="muted small">The response is empty.</p>`;
  return html`<article class="trace">
    ${(heading || sample) && html`<header>${action}${sample && verdictView(sample, kind)}${own.length ? html`<div class="muted own-columns">${own.join(" · ")}</div>` : null}${labels.map(labelLine)}${heading}</header>`}${body}
  </article>`;
}

/** Equations in a text whose two sides differ. */
export function slipMarks(text: string): Mark[] {
  return findSlips(text).map(({start, end, value}) => ({
    start,
    end,
    className: "slip",
    title: `The left side comes to ${value}`
  }));
}

export function answerMarks({answerStart: start, answerEnd: end}: Sample): Mark[] {
  return start === null || end === null ? [] : [{start, end, className: "answer", title: "The extracted answer"}];
}
