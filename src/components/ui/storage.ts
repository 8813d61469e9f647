import type {LabelEvent} from "../../lib/labels/label.js";
import {labelPrefix, storedEvents} from "../../lib/labels/stored.js";

/** Null where the browser's settings deny it. */
export function browserStorage(): Storage | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** The labels of a study that only this browser has. */
export function browserLabels(study: string): LabelEvent[] {
  const entries = Object.entries<string>(browserStorage() ?? {});
  return entries.flatMap(([key, value]) => (key.startsWith(labelPrefix(study)) ? storedEvents(value) : []));
}
