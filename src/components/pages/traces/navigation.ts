import {html} from "htl";
import {withParams, type Params} from "../../ui/url.js";

/** Shows another view of the traces page, as a step that Back undoes. */
export type Go = (params: Params) => void;

/** The parameters that say which traces are open. */
export const NO_TRACES = {run: null, sample: null, run2: null, sample2: null};

/** A real link, which can be copied or opened in a new tab, that a plain click follows without loading the page. */
export function viewLink(content: string | Node, params: Params, go: Go): HTMLAnchorElement {
  const href = `?${withParams(new URLSearchParams(location.search), params)}${location.hash}`;
  const onclick = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    go(params);
  };
  return html<HTMLAnchorElement>`<a href=${href} onclick=${onclick}>${content}</a>`;
}
