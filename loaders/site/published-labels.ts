import type {LabelEvent} from "../../src/lib/labels/label.js";
import {Report} from "../../src/lib/report/report.js";
import {belonging} from "../../src/lib/report/review/belonging.js";
import {LABELS_FILE} from "../../src/lib/report/schema.js";
import {counted} from "../../src/lib/text/words.js";
import type {Notify} from "../notify.js";
import {folderSource} from "../study/folder.js";

/** A built site's labels, as JSON. Those of other traces would count for nothing there, and show names and notes. */
export async function publishedLabels(data: string, notify: Notify): Promise<string> {
  const report = await Report.open(folderSource(data));
  const events = (await report.attachment<LabelEvent[]>(LABELS_FILE)) ?? [];
  const own = await belonging(report, events);
  const left = events.filter((event) => event.type === "label" && !own.has(event)).length;
  if (left > 0) notify(`Not published: ${counted(left, "label")} of traces that are not in this study.`);
  return JSON.stringify(events.filter((event) => own.has(event)));
}
