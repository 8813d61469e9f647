import {html} from "htl";
import {pageLink} from "../../ui/links.js";
import {cleared, getParam, setParams, type Params} from "../../ui/url.js";

/** The keys that choose what the list shows. */
export const LIST_KEYS = ["q", "of", "verdict", "solved", "problems", "sort"];
/** Those that say which traces are open. */
const TRACE_KEYS = ["run", "sample", "mark", "run2", "sample2", "mark2", "branch", "nearest"];

/** A link to a problem, or with null to the list. A plain click follows it without loading the page, and Back undoes that. */
export function problemLink(content: string | Node, benchmark: string, problem: string | null): HTMLAnchorElement {
  const params: Params = {benchmark, problem, ...cleared(TRACE_KEYS)};
  const onclick = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    setParams(params, {push: true});
    scrollTo(0, 0);
  };
  return html<HTMLAnchorElement>`<a href=${withListKeys(pageLink("traces", params))} onclick=${onclick}>${content}</a>`;
}

/** A link to this page that keeps the list's own filters and order. */
export function withListKeys(link: string): string {
  const url = Object.assign(new URL(link), {hash: location.hash});
  for (const [key, value] of new URLSearchParams(location.search)) {
    if ([...LIST_KEYS, "group", "find", "regex", "case", "hits"].includes(key))
      url.searchParams.set(key, getParam(key) ?? value);
  }
  return url.href;
}
