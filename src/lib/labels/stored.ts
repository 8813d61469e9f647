// Labels in a browser's storage, one event under each key.
import type {LabelEvent} from "./label.js";
import {eventLine} from "./log.js";
import {parseLabels} from "./parse.js";

/** How the id of every report of dropped dumps begins, and the name under which they all keep their drafts. */
export const DROPPED = "dropped";

export function labelPrefix(study: string): string {
  return `passk:label:${study}:`;
}

/** An entry that this version cannot read stays in storage for one that can. */
export function storedEvents(value: string): LabelEvent[] {
  try {
    return parseLabels(value, "Browser storage").events;
  } catch {
    return [];
  }
}

/** Gives its key, and throws if storage is full. */
export function storeEvent(storage: Storage, study: string, event: LabelEvent): string {
  const line = eventLine(event);
  let key = labelPrefix(study) + event.id;
  // An edited copy of an event has the same id, and must not replace it.
  while ((storage.getItem(key) ?? line) !== line) key += "+";
  storage.setItem(key, line);
  return key;
}
