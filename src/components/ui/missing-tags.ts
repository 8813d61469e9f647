// What a page says of the declared tags that are not among the columns.
import {html} from "htl";
import type {MissingTag} from "../../lib/model/tag.js";
import type {Manifest} from "../../lib/report/schema.js";
import type {Source} from "../../lib/store/source.js";
import {list} from "./format.js";

const POLL_MS = 2000;

export function missingTagsNotice(source: Source, missing: MissingTag[]): HTMLElement {
  const pending = missing.filter(({fault}) => fault === null).map(({name}) => name);
  const tags = `${pending.length > 1 ? "tags" : "tag"} ${list(pending)}`;
  const waiting = html`<p class="notice" role="status">The server is reading every trace for the ${tags}…</p>`;
  async function watch(): Promise<void> {
    const {missingTags = []} = JSON.parse(new TextDecoder().decode(await source.read("manifest.json"))) as Manifest;
    if (missingTags.some(({fault}) => fault === null)) return later();
    waiting.replaceChildren(
      html`<span>It has finished with the ${tags}. <button onclick=${() => location.reload()}>Reload</button></span>`
    );
  }
  const gone = () => (waiting.textContent = `The server stopped before it had worked out the ${tags}.`);
  const later = (): void => void setTimeout(() => watch().catch(gone), POLL_MS);
  if (pending.length > 0) later();
  const faults = missing.map(
    ({name, fault}) => fault && html`<p class="notice">The tag ${name} is left out. ${fault}</p>`
  );
  return html`<div class="missing-tags">${faults}${pending.length > 0 ? waiting : null}</div>`;
}
