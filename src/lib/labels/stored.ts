// Labels in a browser's storage, one event under each key.
import type {LabelEvent} from "./label.js";
import {parseLabels} from "./parse.js";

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
