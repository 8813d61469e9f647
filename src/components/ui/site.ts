import {Report} from "../../lib/report/report.js";
import {httpSource} from "../../lib/store/source.js";
import {isDropped, siteUrl} from "./links.js";
import {failure} from "./states.js";
import {browserLabels} from "./storage.js";
import {getParam} from "./url.js";

let opened: Promise<Report> | undefined;

/** The study that this page shows: the site's own, or with `?source=dropped` the one in the browser's storage. */
export function openReport(): Promise<Report> {
  return (opened ??= open().then(withTagNotice).catch(explain));
}

/** Only where a reader may be looking for a tag: on the pages of samples, or with an address that names it. */
async function withTagNotice(report: Report): Promise<Report> {
  const {missingTags = []} = report.manifest;
  const named = `${getParam("samples")} ${getParam("group")}`;
  const isAbout = /\/(traces|behaviours|notebook)(\.html)?$/.test(location.pathname);
  if (!missingTags.some(({name}) => isAbout || named.includes(name))) return report;
  const {missingTagsNotice} = await import("./missing-tags.js");
  document.querySelector("main")?.prepend(missingTagsNotice(report.source, missingTags));
  return report;
}

/** Every cell of a page that needs the study fails with this one error, so the page says it once. */
function explain(error: unknown): never {
  const notice = failure(error);
  notice.classList.add("no-study");
  notice.append("Reload the page. If it is served by passk, the terminal has the cause.");
  document.querySelector("main")?.prepend(notice);
  throw error;
}

async function open(): Promise<Report> {
  if (isDropped()) return Report.open((await import("./dropped.js")).droppedSource(), browserLabels);
  // Framework's preview serves the data under another path than a build does.
  const folder = document.querySelector<HTMLMetaElement>("meta[name=passk-data]")!.content;
  return Report.open(httpSource(siteUrl(folder)), browserLabels);
}
