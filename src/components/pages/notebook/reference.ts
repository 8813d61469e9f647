import {html} from "htl";
import type {Table} from "../../../lib/report/sql/tables.js";

const KEYS = [
  ["Shift Enter", "Runs the cell. So does leaving it"],
  ["Ctrl Space", "Completes a name"],
  ["Esc, Enter", "Leaves the editor for the cell’s frame, and goes back. The keys below work on the frame"],
  ["↑ ↓", "Goes to another cell. With Alt, moves this one"],
  ["P, S, J", "Adds prose, SQL or JavaScript below"],
  ["Delete, Z", "Removes the cell, and undoes"]
];

/** The tables, the kit and the keys, to read beside the cells. */
export function reference(tables: readonly Table[], kit: readonly string[]): HTMLElement {
  const section = (summary: Node | string, ...content: Node[]) =>
    html`<details>
      <summary>${summary}</summary>
      ${content}
    </details>`;
  const terms = (pairs: (Node | string)[][]) =>
    html`<dl>${pairs.flatMap(([term, about]) => [html`<dt>${term}</dt>`, html`<dd>${about}</dd>`])}</dl>`;
  const code = (name: string) => html`<code>${name}</code>`;
  const names = (figures: boolean) =>
    kit.filter((name) => name.endsWith("Figure") === figures).map((name) => html`<div>${code(name)}</div>`);
  const tableSection = ({name, about, columns}: Table) =>
    section(
      code(name),
      html`<p>${about}</p>`,
      terms(
        columns.map(({name, type, about}) => [
          html`<span>${code(name)} <span class="muted">${type.toLowerCase()}</span></span>`,
          about
        ])
      )
    );
  return html`<div class="reference when-editing">
    <h2>Tables</h2>
    ${tables.map(tableSection)}
    <h2>JavaScript</h2>
    ${section("Figures", html`<p>Each takes a comparison, as from <code>view(comparisonInput())</code>.</p>`, ...names(true))}
    ${section("The rest of the kit", ...names(false))}
    ${section("Libraries", html`<p>study, sql, Plot, d3, aq, Inputs, html and tex need no import.</p>`)}
    <h2>Keyboard</h2>
    ${section("Keys", terms(KEYS))}
  </div>`;
}
