// Connects a label store to this browser: its storage, its other tabs, and the server if there is one.
import type {LabelEvent} from "../../../lib/labels/label.js";
import {findRemote} from "../../../lib/labels/remote.js";
import {LabelStore} from "../../../lib/labels/store.js";
import type {Report} from "../../../lib/report/report.js";
import {isDropped} from "../../ui/links.js";
import {browserStorage} from "../../ui/storage.js";

export async function openLabels(report: Report): Promise<LabelStore> {
  // Dropped dumps are not the served study, so their labels must never reach its folder.
  const remote = isDropped() ? null : await findRemote(new URL(location.href));
  const published = remote ? [] : ((await report.attachment<LabelEvent[]>("labels.json")) ?? []);
  const store = await LabelStore.open({study: report.manifest.id, storage: browserStorage(), remote, published});
  addEventListener("storage", ({key, newValue}) => store.takeStored([[key, newValue]]));
  addEventListener("focus", () => void store.refresh());
  addEventListener("beforeunload", (event) => store.status.atRisk > 0 && event.preventDefault());
  return store;
}
