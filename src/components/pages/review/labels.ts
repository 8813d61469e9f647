// Connects a label store to this browser: its storage, its other tabs, and the server if there is one.
import type {LabelEvent} from "../../../lib/labels/label.js";
import {findRemote} from "../../../lib/labels/remote.js";
import {LabelStore} from "../../../lib/labels/store.js";
import type {Report} from "../../../lib/report/report.js";
import {isDropped} from "../../ui/links.js";
import {browserStorage} from "../../ui/storage.js";

/** How often an open page asks for its colleagues' labels. */
const POLL_MS = 3000;

export async function openLabels(report: Report): Promise<LabelStore> {
  // Dropped dumps are not the served study, so their labels must never reach its folder.
  const remote = isDropped() ? null : await findRemote(new URL(location.href));
  const published = remote ? [] : ((await report.attachment<LabelEvent[]>("labels.json")) ?? []);
  const storage = browserStorage();
  if (storage && isDropped()) {
    const {gatherLabels} = await import("../../../lib/report/review/dropped-labels.js");
    // Where storage is full, they stay where they are, and the page “Your own dumps” says so.
    await gatherLabels(storage, report).catch(() => {});
  }
  const store = await LabelStore.open({study: report.manifest.id, storage, remote, published});
  addEventListener("storage", ({key, newValue}) => store.takeStored([[key, newValue]]));
  addEventListener("focus", () => void store.refresh());
  if (remote) setInterval(() => document.hidden || void store.refresh(), POLL_MS);
  addEventListener("beforeunload", (event) => store.status.atRisk > 0 && event.preventDefault());
  return store;
}
