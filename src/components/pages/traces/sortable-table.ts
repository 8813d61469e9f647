import {html} from "htl";
import {dataTable} from "../../ui/table.js";

export interface Column<Row> {
  key: string;
  head: string | Node;
  cell: (row: Row) => string | Node;
  numeric?: boolean;
}

/**
 * A click on a heading asks for its order, and a click on a row follows the row's first link.
 * @param sort The key that the rows are in order of, with a minus in front if it is reversed.
 */
export function sortableTable<Row>(
  name: string,
  columns: Column<Row>[],
  rows: readonly Row[],
  sort: string,
  onSort: (sort: string) => void
): HTMLElement {
  const heads = columns.map(
    ({key, head}) =>
      html`<button class="sort" data-key=${key} onclick=${() => onSort(sort === key ? `-${key}` : key)}>
        ${head}
      </button>`
  );
  const cells = rows.map((row) => columns.map(({cell}) => cell(row)));
  const table = dataTable(name, heads, cells, (i) => columns[i].numeric === true);
  const order = (key: string) => (sort === key ? "ascending" : sort === `-${key}` ? "descending" : null);
  table.querySelectorAll("th").forEach((head, i) => (head.ariaSort = order(columns[i].key)));
  table.classList.add("sortable");
  table.onclick = ({target, shiftKey}) => {
    if (!(target instanceof Element) || target.closest("a, th") || !(shiftKey || getSelection()?.isCollapsed)) return;
    const link = target.closest("tr")?.querySelector("a");
    link?.dispatchEvent(new MouseEvent("click", {shiftKey, bubbles: true, cancelable: true}));
  };
  return table;
}
