// Where the labels are, with their export and import.
import {html} from "htl";
import {formatEvents, mergeEvents} from "../../../lib/labels/log.js";
import type {LabelStore, SaveStatus} from "../../../lib/labels/store.js";
import type {Report} from "../../../lib/report/report.js";
import {fileName, saveFile} from "../../ui/download.js";
import {plural} from "../../ui/format.js";

/** @param waiting Says what is not a label yet, and so is not among what is saved. */
export function saveBar(report: Report, store: LabelStore, waiting: Node, onImport: () => void): HTMLElement {
  const status = html`<span class="save-status" role="status"></span>`;
  const imported = html`<span class="import-status" role="status"></span>`;
  const leftOut = html`<p class="notice"></p>`;
  const picker = html<HTMLInputElement>`<input
    type="file"
    accept=".jsonl,.csv,.parquet"
    multiple
    hidden
    aria-label="Labels to import"
  />`;
  const exportAll = (): void =>
    saveFile(
      `${fileName(report.manifest.title)}-labels.jsonl`,
      formatEvents(mergeEvents(store.events)),
      "application/x-ndjson"
    );

  picker.onchange = async () => {
    const files = [...picker.files!];
    imported.ariaBusy = "true";
    try {
      const {importLabels} = await import("../../../lib/report/review/import.js");
      const {events, notices} = await importLabels(report, files, store.events);
      const added = store.add(events);
      imported.textContent = [
        `Imported ${plural(added, "new entry", "new entries")} of ${events.length}.`,
        ...notices
      ].join(" ");
      onImport();
    } catch (error) {
      imported.textContent = `Nothing was imported. ${(error as Error).message}`;
    }
    imported.ariaBusy = null;
    picker.value = "";
  };

  const show = (): void => {
    const text = statusText(store.status, store.events.length > 0);
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("failed", store.status.error !== null);
    leftOut.hidden = store.warning === null;
    leftOut.textContent = store.warning;
  };
  store.subscribe(show);
  show();
  return html`<div class="save-bar">
    ${status} ${waiting}
    <button class="quiet" onclick=${exportAll}>Export labels</button>
    <button class="quiet" onclick=${() => picker.click()}>Import labels</button>
    ${picker}${imported}${leftOut}
  </div>`;
}

function statusText({place, unsaved, atRisk, error}: SaveStatus, any: boolean): string {
  if (error) {
    const meanwhile = atRisk > 0 ? "Export before you leave this page." : "This browser holds a copy meanwhile.";
    return `Not saved: ${plural(unsaved, "change")}. ${error} Trying again. ${meanwhile}`;
  }
  if (place === "disk")
    return unsaved > 0 ? "Saving…" : any ? "Saved to the study’s folder." : "Labels go to the study’s folder.";
  return `${place === "read-only" ? "The study is read-only, so your" : "Your"} labels stay in this browser: export them to keep them.`;
}
