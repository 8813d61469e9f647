// Labels given on dropped dumps. Each report has an id of its own, and its labels are stored under that, but a label
// belongs to its trace: it moves to whichever report has the trace now.
import type {LabelEvent} from "../../labels/label.js";
import {DROPPED, storedEvents, storeEvent} from "../../labels/stored.js";
import type {Report} from "../report.js";
import {belonging} from "./belonging.js";

/** Events with their keys in storage. */
export type Held = Map<LabelEvent, string>;

/** Brings a report the labels that its traces got in earlier reports, and gives its own and the rest. */
export async function gatherLabels(storage: Storage, report: Report | null): Promise<{own: Held; others: Held}> {
  const others: Held = new Map();
  const own: Held = new Map();
  for (const [key, value] of Object.entries<string>(storage)) {
    if (key.startsWith(`passk:label:${DROPPED}-`)) for (const event of storedEvents(value)) others.set(event, key);
  }
  if (!report) return {own, others};
  const {id} = report.manifest;
  const placed = await belonging(report, [...others.keys()], {follow: "text or id"});
  const staying = new Set([...others.keys()].flatMap((event) => (placed.has(event) ? [] : event.id)));
  for (const [event, from] of others) {
    const here = placed.get(event);
    if (!here) continue;
    const key = storeEvent(storage, id, here);
    own.set(here, key);
    // A rename may also be of labels that stay behind.
    if (key !== from && event.type === "rename" && event.renames.some((label) => staying.has(label))) continue;
    if (key !== from) storage.removeItem(from);
    others.delete(event);
  }
  return {own, others};
}
