import {formatScope, type TraceScope} from "../../lib/report/review/scope.js";
import {pageLink} from "../ui/links.js";

/** As many hashes as fit in a link that every browser opens. */
export const MOST_LINKED = 2000;

/** The workbench, with these traces as its queue. They go after the #, where no host limits length. */
export function reviewLink(scope: TraceScope): string {
  const page = pageLink("review", {benchmark: scope.benchmark, queue: "filter"});
  return `${page}#${new URLSearchParams({scope: formatScope(scope)})}`;
}
