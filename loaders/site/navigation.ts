// The navigation of every page. Framework's build and `passk build` both write it.
import {escapeHtml} from "../../src/lib/notebook/prose.js";

/** The built-in pages and their titles, by what people come to do. */
const GROUPS: Record<string, Record<string, string>> = {
  Read: {index: "Report", paper: "The paper"},
  Explore: {
    boundary: "Boundary",
    training: "Training",
    routes: "Routes",
    traces: "Traces",
    behaviours: "Behaviours",
    measures: "Measures",
    notebook: "Notebook",
    drop: "Your own dumps"
  },
  Review: {review: "Review"},
  Learn: {explain: "What pass@k means", lab: "Lab"}
};

export const PAGE_TITLES: Record<string, string> = Object.assign({}, ...Object.values(GROUPS));

export interface Link {
  /** The built-in page that it leads to. Any other page is something to read. */
  page: string | null;
  href: string;
  title: string;
  current: boolean;
}

export function linksHtml(links: readonly Link[]): string {
  const anchor = ({href, title, current}: Link): string =>
    `<a href="${href}"${current ? ' aria-current="page"' : ""}>${escapeHtml(title)}</a>`;
  return links.map(anchor).join("");
}

export function groupedHtml(links: readonly Link[]): string {
  const names = Object.keys(GROUPS);
  const groupOf = ({page}: Link): string => names.find((name) => Object.hasOwn(GROUPS[name], page ?? "")) ?? names[0];
  const group = (name: string): string => {
    const own = linksHtml(links.filter((link) => groupOf(link) === name));
    return own && `<div role="group" aria-label="${name}">${own}</div>`;
  };
  return names.map(group).join("");
}
