import {html} from "htl";
import {count, percent} from "./format.js";

/** "3 / 8" over a bar of that share, for a table's cell. */
export function meter(part: number, whole: number, colour: string, withShare = false): HTMLElement {
  const bar = {width: part ? `max(2px, ${(100 * part) / whole}%)` : "0", background: colour};
  return html`<div>
    ${withShare ? percent(part / whole) : count(part)}<span class="muted"
      >${withShare ? " of" : " /"} ${count(whole)}</span
    >
    <div class="meter"><div style=${bar}></div></div>
  </div>`;
}
