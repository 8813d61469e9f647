import {parseCells, parseShared, sharedJson, type Cell} from "../../../lib/notebook/cells.js";
import {pageLink} from "../../ui/links.js";

/** Where a notebook's cells are kept. `save` returns whether they were. */
export interface Keeper {
  load(): Cell[] | null;
  save(cells: readonly Cell[]): boolean;
}

/** The reader's own notebook for one study. A browser may refuse to store anything. */
export function ownNotebook(study: string): Keeper {
  const key = `passk-notebook:${study}`;
  return {
    load() {
      try {
        return parseCells(localStorage.getItem(key));
      } catch {
        return null;
      }
    },
    save(cells) {
      try {
        localStorage.setItem(key, JSON.stringify(cells));
        return true;
      } catch {
        return false;
      }
    }
  };
}

/** The cells of a link, which stay in the link and never touch the reader's own. Null if the address has none. */
export function linkedNotebook(): Keeper | null {
  const json = new URLSearchParams(location.hash.slice(1)).get("cells");
  if (json === null) return null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  return {
    load: () => parseShared(json),
    save(cells) {
      // Browsers limit how often an address may change.
      clearTimeout(timer);
      timer = setTimeout(() => location.hash && history.replaceState(null, "", shareLink(cells)), 400);
      return true;
    }
  };
}

/** The queries go after the #, which is sent to no server. */
export function shareLink(cells: readonly Cell[]): string {
  return `${pageLink("notebook")}#${new URLSearchParams({cells: sharedJson(cells)})}`;
}
