// What stands in for a view. Each takes the view's height in pixels, so that the page does not jump.
import {html} from "htl";
import {afterPaint} from "./after-paint.js";

export function loading(what = "Loading", height = 0): HTMLElement {
  return html`<div class="state loading" role="status" aria-busy="true" style=${{minHeight: `${height}px`}}>
    ${what}…
  </div>`;
}

/** Nothing to show: say why, and what the view would need. */
export function empty(why: string | Node, need?: string | Node, height = 0): HTMLElement {
  return html`<div class="state empty" style=${{minHeight: `${height}px`}}>
    <strong>${why}</strong>${need && html`<span>${need}</span>`}
  </div>`;
}

export function failure(error: unknown, height = 0): HTMLElement {
  return html`<div class="state failure" role="alert" style=${{minHeight: `${height}px`}}>
    <strong>This could not be shown.</strong><span>${error instanceof Error ? error.message : String(error)}</span>
  </div>`;
}

export interface Slot extends HTMLElement {
  /** Shows a view once it is ready. The one before stays until then, and a slow view never replaces a later one. */
  show(view: Node | Promise<Node>): Promise<void>;
}

/** A place for a view that takes time, with its loading and error states. */
export function slot(view?: Node | Promise<Node>, {height = 0, what = "Loading"} = {}): Slot {
  const element = html<Slot>`<div class="slot">${view || height ? loading(what, height) : null}</div>`;
  let latest = 0;
  element.show = async (next) => {
    const turn = ++latest;
    element.setAttribute("aria-busy", "true");
    const node = next instanceof Node ? next : await next.catch((error) => failure(error, height));
    if (turn !== latest) return;
    element.replaceChildren(node);
    element.removeAttribute("aria-busy");
  };
  if (view) void element.show(view);
  return element;
}

/** A first view at once, and in its place a fuller one, which is begun after the first is painted. */
export function thenFuller(first: Node, fuller: () => Promise<Node>): Slot {
  const element = slot();
  element.append(first);
  void element.show(afterPaint(null).then(fuller));
  return element;
}
