// What becomes of the text that notebooks need, when a site has fewer than all its traces.
import {parseNotebook} from "../../src/lib/notebook/document.js";
import {textNeeds} from "../../src/lib/notebook/pins.js";
import type {Manifest} from "../../src/lib/report/schema.js";
import {counted} from "../../src/lib/text/words.js";
import type {NotebookFile} from "../notebooks/files.js";
import type {Notify} from "../notify.js";

/** The hashes to publish beside the audit queue's. `notify` hears of what a notebook will lack. */
export function pinnedTraces(notebooks: NotebookFile[], traces: Manifest["traces"], notify: Notify): string[] {
  if (traces === "all") return [];
  const hashes = notebooks.flatMap(({name, text}) => {
    const {pinned, computed, queried} = textNeeds(parseNotebook(text));
    const say = (words: string): void => notify(`notebooks/${name}.md ${words}`);
    if (traces === "none" && pinned.length + computed > 0)
      say(`pins ${counted(pinned.length + computed, "trace")}. With --traces none, no pinned text is published.`);
    if (traces === "audit" && computed > 0)
      say(
        `works out which trace to pin in ${counted(computed, "place")}. Write its hash out to have its text published.`
      );
    if (queried) say("queries the text of traces. On the site, that needs --traces all.");
    return traces === "audit" ? pinned : [];
  });
  return [...new Set(hashes)].sort();
}
