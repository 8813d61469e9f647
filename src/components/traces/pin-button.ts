import {html} from "htl";
import type {Pin} from "../../lib/notebook/drafts.js";
import {pageLink} from "../ui/links.js";

/** Leads to the Notebook page, which asks where the trace goes. Text that is selected in `view` is marked there. */
export function pinButton(pin: Pin, view: Node): HTMLElement {
  const onclick = (): void => {
    const selection = getSelection();
    const mark = (selection && view.contains(selection.anchorNode) && selection.toString().trim()) || undefined;
    location.assign(`${pageLink("notebook")}#${new URLSearchParams({pin: JSON.stringify({...pin, mark})})}`);
  };
  // Pressing the button must not clear the selection.
  const onmousedown = (event: Event): void => event.preventDefault();
  return html`<button class="quiet to-notebook" title="Select a passage first to mark it" ${{onclick, onmousedown}}>
    Pin to a notebook
  </button>`;
}
