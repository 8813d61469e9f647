import {html} from "htl";

/** A small table. Its first `labels` columns name the row, and the others are numbers. */
export function dataTable(name: string, heads: string[], rows: (string | Node)[][], labels = 1): HTMLElement {
  const kind = (i: number): string | null => (i < labels ? null : "number");
  return html`<div class="scroll" role="group" aria-label=${name} tabindex="0">
    <table>
      <thead>
        <tr>
          ${heads.map((head, i) => html`<th scope="col" class=${kind(i)} style="white-space: normal">${head}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (cells) =>
            html`<tr>
              ${cells.map((cell, i) => html`<td class=${kind(i)}>${cell}</td>`)}
            </tr>`
        )}
      </tbody>
    </table>
  </div>`;
}
