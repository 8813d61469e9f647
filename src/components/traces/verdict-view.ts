import {html} from "htl";
import type {Kind} from "../../lib/model/study.js";
import type {Sample} from "../../lib/model/sample.js";
import {whatCounts, type Counted} from "../../lib/model/verdict.js";
import {plural} from "../ui/format.js";

/** Without `counted`, the verdict that counts is its `correct`. */
export type Shown = Sample & {counted?: Counted};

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
      ${verdictTag(correct, why)}
      ${answer !== null && kind !== "code" ? html`<span>Answer <code>${answer}</code></span>` : null}
      ${tokens === null ? null : html`<span>${plural(tokens, "token")}</span>`}
      ${finish === "length" ? html`<span class="tag bad">Cut off at the token limit</span>` : null}
      ${dumpCorrect !== null && passkCorrect === !dumpCorrect ? html`<span class="tag bad">The graders disagree</span>` : null}
    </div>
    <div class="muted">${rows.map(([who, what]) => html`<span>${who}: ${what}</span>`)}</div>
    ${kind === "code" && reason && outcome !== "correct" ? html`<div><span>First failure</span><code class="failing">${reason}</code></div>` : null}
  </div>`;
}

export function verdictTag(correct: boolean, why = ""): HTMLElement {
  return html`<span class="tag ${correct ? "good" : "bad"}">${correct ? "✓ Correct" : "✕ Wrong"}${why}</span>`;
}

function answered(own: string | null, shown: string | null, kind: Kind): string {
  return own === null || own === shown || kind === "code" ? "" : `, reading “${own}”`;
}
