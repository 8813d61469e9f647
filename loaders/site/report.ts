import {Report} from "../../src/lib/report/report.js";
import {folderSource} from "../study/folder.js";
import {siteData, type SiteDataOptions} from "./data.js";

/** A study as its pages see it. It never samples. */
export async function openReport(dir: string, options?: SiteDataOptions): Promise<Report> {
  return Report.open(folderSource(await siteData(dir, options)));
}
