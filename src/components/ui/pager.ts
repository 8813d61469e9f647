import {html} from "htl";
import {count} from "./format.js";

export interface Paged<T> {
  items: T[];
  /** Null with only one page. */
  pager: HTMLElement | null;
}

/** One page of a list, counted from 1. A page that the list lacks gives the nearest. */
export function paged<T>(
  all: readonly T[],
  {name, size, page, onTurn}: {name: string; size: number; page: number; onTurn(page: number): void}
): Paged<T> {
  const last = Math.ceil(all.length / size);
  const current = Math.max(1, Math.min(last, page || 1));
  const [from, to] = [(current - 1) * size, Math.min(all.length, current * size)];
  // Not `disabled`, which would drop the focus on the last page.
  const turn = (label: string, to: number) => {
    const exists = to >= 1 && to <= last;
    const onclick = () => exists && onTurn(to);
    return html`<button data-key="${label} ${name}" aria-disabled=${String(!exists)} onclick=${onclick}>
      ${label}
    </button>`;
  };
  const pager = html`<div class="pager" role="group" aria-label="Pages of ${name}">
    ${turn("Previous", current - 1)}<span>${count(from + 1)}–${count(to)} of ${count(all.length)}</span
    >${turn("Next", current + 1)}
  </div>`;
  return {items: all.slice(from, to), pager: last > 1 ? pager : null};
}
