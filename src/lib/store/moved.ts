// A dump that has moved is known again by its samples. Where it is now read differently, by other options or by another
// release, only the file itself can show that it is the same.
import {seedInName} from "./content-hash.js";
import {append} from "./groups.js";
import {ownerKey, type Owner} from "./sample-file.js";
import type {DumpSource} from "./store-index.js";

type Stamped = Owner & Pick<DumpSource, "file" | "stamp">;

/** The part of a stamp that is the file's own: a small file's hash, or `SIZE@TIME`. */
export function ownStamp({stamp}: Pick<DumpSource, "stamp">): string {
  return stamp.split(" ")[0];
}

/**
 * Gives the source that a file was under its former name, once. A file that is still there counts only if this one is a
 * copy of it with the same options, since two copies may be read for different columns.
 */
export function formerSources(
  sources: readonly DumpSource[],
  exists: (file: string) => boolean
): (file: Stamped, read: string) => DumpSource | undefined {
  const keyOf = (each: Stamped): string => `${ownerKey(each)} ${ownStamp(each)} ${seedInName(each.file)}`;
  const byStamp = new Map<string, DumpSource[]>();
  // A file that was dropped on a page has no stamp.
  for (const source of sources) if (source.stamp) append(byStamp, keyOf(source), source);
  return (file, read) => {
    const isCopy = ({stamp}: DumpSource): boolean => stamp === file.stamp && !stamp.includes("@");
    const alike = byStamp.get(keyOf(file)) ?? [];
    const at = alike.findIndex((source) => source.read !== read && (isCopy(source) || !exists(source.file)));
    return at < 0 ? undefined : alike.splice(at, 1)[0];
  };
}
