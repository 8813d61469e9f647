import {html} from "htl";

type Content = string | Node;

/**
 * A table that scrolls sideways where it must.
 * @param labels How many columns, from the left, name the row. The others are numbers. Or a test for a number column.
 */
export function dataTable(
  name: string,
  heads: readonly Content[],
  rows: readonly (readonly Content[])[],
  labels: number | ((column: number) => boolean) = 1
): HTMLElement {
  const kind = (i: number) => ((typeof labels === "number" ? i >= labels : labels(i)) ? "number" : null);
  return html`<div class="scroll" role="group" aria-label=${name} tabindex="0">
    <table>
      <thead>
        <tr>
          ${heads.map((head, i) => html`<th scope="col" class=${kind(i)}>${head}</th>`)}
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
