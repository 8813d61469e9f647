// Where the labels are, with their export and import.
import {html} from "htl";
import {formatEvents, mergeEvents} from "../../../lib/labels/log.js";
import {parseLabels} from "../../../lib/labels/parse.js";
import type {LabelStore, SaveStatus} from "../../../lib/labels/store.js";
import type {Report} from "../../../lib/report/report.js";
import {fileName, saveFile} from "../../ui/download.js";
import {plural} from "../../ui/format.js";

export function saveBar({manifest}: Report, store: LabelStore, onImport: () => void): HTMLElement {
  const status = html`<span class="save-status" role="status"></span>`;
  const imported = html`<span class="import-status" role="status"></span>`;
  const leftOut = html`<p class="notice"></p>`;
  const picker = html<HTMLInputElement>`<input
    type="file"
    accept=".jsonl"
    multiple
    hidden
    aria-label="Labels to import"
  />`;
  const exportAll = (): void =>
    saveFile(
      `${fileName(manifest.title)}-labels.jsonl`,
      formatEvents(mergeEvents(store.events)),
      "application/x-ndjson"
    );

  picker.onchange = async () => {
    const files = [...picker.files!];
    try {
      const parsed = await Promise.all(
        files.map(async (file) => ({name: file.name, ...parseLabels(await file.text(), file.name)}))
      );
      const events = mergeEvents(...parsed.map((file) => file.events));
      const added = store.add(events);
      const cuts = parsed.flatMap(({name, cutOff}) =>
        cutOff ? ` ${name}, line ${cutOff}, is cut off and was left out.` : []
      );
      imported.textContent = `Imported ${plural(added, "new entry", "new entries")} of ${events.length}.${cuts.join("")}`;
      onImport();
    } catch (error) {
      imported.textContent = `Nothing was imported. ${(error as Error).message}`;
    }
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
    ${status}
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
