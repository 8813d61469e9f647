import {html} from "htl";
import type {Report} from "../../../lib/report/report.js";
import {studyTables, TABLES} from "../../../lib/report/sql/tables.js";
import {slot} from "../../ui/states.js";

/** The tables and their columns, to read beside the cells. */
export function schemaView(report: Report): HTMLElement {
  const columnsOf = async (table: string) => {
    const {about, columns} = (table === "problems" || table === "samples" ? await studyTables(report) : TABLES).find(
      ({name}) => name === table
    )!;
    return html`<div>
      <p>${about}</p>
      <dl>
        ${columns.flatMap(({name, type, about}) => [html`<dt><code>${name}</code> <span class="muted">${type.toLowerCase()}</span></dt>`, html`<dd>${about}</dd>`])}
      </dl>
    </div>`;
  };
  const sections = TABLES.map(({name}) => {
    const details = html`<details>
      <summary><code>${name}</code></summary>
    </details>`;
    details.addEventListener("toggle", () => details.append(slot(columnsOf(name))), {once: true});
    return details;
  });
  return html`<div class="schema">
    <h2>Tables</h2>
    ${sections}
  </div>`;
}
