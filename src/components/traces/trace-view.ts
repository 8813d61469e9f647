import {html} from "htl";
import type {Kind} from "../../lib/model/study.js";
import type {OwnValues, Sample} from "../../lib/model/sample.js";
import {whatCounts, type Counted} from "../../lib/model/verdict.js";
import type {Label} from "../../lib/labels/label.js";
import {findSlips} from "../../lib/grading/steps/slips.js";
import {plural} from "../ui/format.js";
import {traceText, type Mark, type TextOptions} from "./trace-text.js";
import {labelLine} from "./labels.js";

/** Without `counted`, the verdict that counts is its `correct`. */
type Shown = Sample & {counted?: Counted};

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
}

/** One sample: its verdict and the reason for it, then its text with the answer marked. */
export function traceView({
  text,
  sample,
  kind,
  heading,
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
    ${(heading || sample) && html`<header>${sample && verdictView(sample, kind)}${own.length ? html`<div class="muted own-columns">${own.join(" · ")}</div>` : null}${labels.map(labelLine)}${heading}</header>`}${body}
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

/** The verdict that counts, the answer that it rests on, and any second opinion. */
export function verdictView(sample: Shown, kind: Kind): HTMLElement {
  const {correct, dumpCorrect, passkCorrect, outcome, reason, tokens, finish} = sample;
  const {answer, by} = sample.counted ?? whatCounts(sample, {verdicts: "standing", regrade: passkCorrect === correct});
  const word = (right: boolean) => (right ? "correct" : "wrong");
  const why =
    by === "reviewer"
      ? " · overruled"
      : outcome && outcome !== word(correct) && passkCorrect !== !correct
        ? ` · ${outcome}`
        : "";
  const rows = [
    dumpCorrect !== null && ["The dump", word(dumpCorrect) + answered(sample.dumpAnswer, answer, kind)],
    passkCorrect !== null && [
      kind === "code" ? "Run here" : "This grader",
      `${outcome ?? word(passkCorrect)}${answered(sample.answer, answer, kind)}${reason && (kind !== "code" || outcome === "correct") ? ` (${reason})` : ""}`
    ]
  ].filter((row) => row !== false);
  return html`<div class="verdict">
    <div>
      <span class="tag ${correct ? "good" : "bad"}">${correct ? "✓ Correct" : "✕ Wrong"}${why}</span>
      ${answer !== null && kind !== "code" ? html`<span>Answer <code>${answer}</code></span>` : null}
      ${tokens === null ? null : html`<span>${plural(tokens, "token")}</span>`}
      ${finish === "length" ? html`<span class="tag bad">Cut off at the token limit</span>` : null}
      ${dumpCorrect !== null && passkCorrect === !dumpCorrect ? html`<span class="tag bad">The graders disagree</span>` : null}
    </div>
    <div class="muted">${rows.map(([who, what]) => html`<span>${who}: ${what}</span>`)}</div>
    ${kind === "code" && reason && outcome !== "correct" ? html`<div><span>First failure</span><code class="failing">${reason}</code></div>` : null}
  </div>`;
}

function answered(own: string | null, shown: string | null, kind: Kind): string {
  return own === null || own === shown || kind === "code" ? "" : `, reading “${own}”`;
}
