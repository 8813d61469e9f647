import {html} from "htl";
import type {Guidelines} from "../../../lib/labels/guidelines.js";
import {JUDGEMENTS} from "../../../lib/labels/label.js";

export function guidelinesView(asked: Guidelines): HTMLElement {
  return html`<div class="guidelines">
    <strong>${asked.question}</strong>
    ${JUDGEMENTS.map((value) => html`<p><span class="judgement ${value}">${value}</span> ${asked[value]}</p>`)}
    ${asked.guidelines ? html`<p class="as-written">${asked.guidelines}</p>` : null}
    <p>
      Reasons:
      ${Object.entries(asked.reasons).map(([name, meaning], i) => html.fragment`${i > 0 ? "; " : ""}<b>${name}</b>, ${meaning}`)}.
    </p>
    <p>The step checker’s marks are hints. They label nothing, and it misses most kinds of error.</p>
  </div>`;
}
