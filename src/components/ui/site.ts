import {Report} from "../../lib/site/report.js";
import {httpSource} from "../../lib/site/source.js";
import {isDropped, siteUrl} from "./links.js";

let opened: Promise<Report> | undefined;

/** The study that this page shows: the site's own, or with `?source=dropped` the one in the browser's storage. */
export function openReport(): Promise<Report> {
  return (opened ??= open());
}

async function open(): Promise<Report> {
  if (isDropped()) return Report.open((await import("../drop/storage.js")).droppedSource());
  // Framework's preview serves the data under another path than a build does.
  const folder = document.querySelector<HTMLMetaElement>("meta[name=passk-data]")!.content;
  return Report.open(httpSource(siteUrl(folder)));
}
