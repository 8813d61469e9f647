import {html} from "htl";
import {GUIDELINES, QUESTION} from "../../../lib/labels/guidelines.js";
import {JUDGEMENTS} from "../../../lib/labels/label.js";

export function guidelines(): HTMLElement {
  return html`<div class="guidelines">
    <strong>${QUESTION}</strong>
    ${JUDGEMENTS.map((value) => html`<p><span class="judgement ${value}">${value}</span> ${GUIDELINES[value]}</p>`)}
    <p>The step checker’s marks are hints. They label nothing, and it misses most kinds of error.</p>
  </div>`;
}
