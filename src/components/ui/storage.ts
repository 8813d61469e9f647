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

/** False where the storage is full or denied. */
export function tryToStore(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** The entries whose keys begin with a prefix, each with the rest of its key. */
export function storedUnder(prefix: string): [rest: string, value: string][] {
  const entries = Object.entries<string>(browserStorage() ?? {}).filter(([key]) => key.startsWith(prefix));
  return entries.map(([key, value]) => [key.slice(prefix.length), value]);
}

/** The labels of a study that only this browser has. */
export function browserLabels(study: string): LabelEvent[] {
  return storedUnder(labelPrefix(study)).flatMap(([, value]) => storedEvents(value));
}
