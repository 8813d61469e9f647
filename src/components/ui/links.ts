import {getParam, withParams, type Params} from "./url.js";

/** A path from the site's root, wherever that is on its host. This module is served three folders below it. */
export function siteUrl(path: string): string {
  const here = import.meta.url;
  return new URL(`../../../${path}`, here).href;
}

export function isDropped(): boolean {
  return getParam("source") === "dropped";
}

/** A link to a page, such as `pageLink("boundary", {benchmark})`, that stays with the study being shown. */
export function pageLink(page: string, params: Params = {}): string {
  const query = withParams(new URLSearchParams(), {...params, source: getParam("source")}).toString();
  return siteUrl(`${page}.html${query && `?${query.replaceAll("%2C", ",")}`}`);
}

/** A link to a problem, or to one of its traces. */
export function traceLink(to: {benchmark: string; problem: string; run?: string; sample?: number}): string {
  return pageLink("traces", {benchmark: to.benchmark, problem: to.problem, run: to.run, sample: to.sample});
}

/** A link to a set of problems. Past some hundreds of ids it moves them after the #, where no host limits length. */
export function problemsLink(benchmark: string, problems: readonly string[], page = "traces"): string {
  const link = pageLink(page, {benchmark, problems});
  if (link.length <= LONGEST_QUERY) return link;
  return `${pageLink(page, {benchmark})}#${withParams(new URLSearchParams(), {problems})}`;
}

const LONGEST_QUERY = 4000;
