import {closest, distance} from "fastest-levenshtein";

/** "Did you mean X?" if one of the names is close, and otherwise the names. */
export function suggest(typed: string, names: string[]): string {
  if (names.length === 0) return "There is none.";
  const best = closest(typed.toLowerCase(), names);
  const near = distance(typed.toLowerCase(), best.toLowerCase()) <= Math.max(2, best.length / 3);
  return near ? `Did you mean ${best}?` : `Choose from ${names.join(", ")}.`;
}
