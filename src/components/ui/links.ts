import {formatPassages, type Passage} from "../../lib/text/passages.js";
import {getParam, withParams, type Params} from "./url.js";

/** A path from the site's root, wherever that is on its host. This module is served three folders below it. */
export function siteUrl(path: string): string {
  const here = import.meta.url;
  return new URL(`../../../${path}`, here).href;
}

export function isDropped(): boolean {
  return getParam("source") === "dropped";
}

/** These show no study, and have keys of their own. */
const WITHOUT_STUDY = ["paper", "lab", "drop"];

let carried: Params | null = null;

/** Sets the comparison that links carry, and says so to those that are already in the page. */
export function carryParams(params: Params | null): void {
  carried = params;
  dispatchEvent(new Event("comparison"));
}

/** A link to a page, such as `pageLink("boundary")`. It carries the page's comparison, unless it names another benchmark. */
export function pageLink(page: string, params: Params = {}): string {
  const carries = !WITHOUT_STUDY.includes(page) && (params.benchmark ?? carried?.benchmark) === carried?.benchmark;
  const query = withParams(new URLSearchParams(), {
    ...(carries && carried),
    ...params,
    source: getParam("source")
  }).toString();
  return siteUrl(`${page}.html${query && `?${query.replaceAll("%2C", ",")}`}`);
}

interface TracePlace {
  benchmark: string;
  problem: string;
  run?: string;
  sample?: number;
  /** Passages of the trace to mark. It opens at the first. */
  marks?: readonly Passage[];
}

/** A link to a problem, or to one of its traces. */
export function traceLink({benchmark, problem, run, sample, marks}: TracePlace): string {
  return pageLink("traces", {benchmark, problem, run, sample, mark: formatPassages(marks)});
}

/** A link to a set of problems. */
export function problemsLink(benchmark: string, problems: readonly string[], page = "traces"): string {
  return withProblems(pageLink(page, {benchmark}), problems);
}

/** Past some hundreds of ids they go after the #, where no host limits length. */
export function withProblems(link: string, problems: readonly string[]): string {
  const ids = withParams(new URLSearchParams(), {problems}).toString().replaceAll("%2C", ",");
  return `${link}${link.length + ids.length <= LONGEST_QUERY ? "&" : "#"}${ids}`;
}

const LONGEST_QUERY = 4000;
