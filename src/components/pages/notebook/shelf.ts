// Where this page's notebooks are kept: in the study under `passk serve`, and otherwise in the browser.
import {STUDY_HEADER} from "../../../lib/labels/protocol.js";
import {fromQueryList} from "../../../lib/notebook/cells.js";
import type {Kept, Store} from "../../../lib/notebook/keeper.js";
import {EMBEDDED_ID, NOTEBOOKS_PATH, type Embedded, type Swap} from "../../../lib/notebook/protocol.js";
import {isDropped, siteUrl} from "../../ui/links.js";
import {browserStorage, storedUnder, tryToStore} from "../../ui/storage.js";
import {getParam, withParams, type Params} from "../../ui/url.js";

const PATIENCE_MS = 15_000;

export function embedded(): Embedded {
  return JSON.parse(document.getElementById(EMBEDDED_ID)?.textContent ?? '{"notebooks": []}') as Embedded;
}

/** A link to the Notebook page. It carries no comparison, because a notebook states its own. */
export function notebookLink(params: Params = {}): string {
  const query = withParams(new URLSearchParams(), {...params, source: getParam("source")}).toString();
  return siteUrl(`notebook.html${query && `?${query}`}`);
}

export class Shelf {
  /** Whether saving writes the study's files. */
  readonly onDisk: boolean;
  readonly store: Store;
  /** The study's own notebooks, by name. */
  readonly published: Map<string, string>;
  private tab = Math.random().toString(36).slice(2);
  private served?: string;

  constructor(private study: string) {
    const {notebooks, served}: Embedded = isDropped() ? {notebooks: []} : embedded();
    this.published = new Map(notebooks.map(({name, text}) => [name, text]));
    this.served = served;
    this.onDisk = served !== undefined;
    this.store = served === undefined ? this.browserStore() : serverStore(served);
  }

  /** A key in the browser's storage. Two copies of a study have one id, so a served one is known by its folder. */
  key(what: string, name = ""): string {
    return `passk-notebook-${what}:${this.served ?? this.study}:${name}`;
  }

  /** Every notebook's text by its name, as it was when the page loaded. */
  all(): Map<string, string> {
    const unsaved = this.entries(this.key("unsaved")).map(([, json]) => JSON.parse(json) as Kept);
    const own = this.onDisk ? [] : this.entries(this.key("text"));
    return new Map([...this.published, ...own, ...unsaved.map(({name, text}) => [name, text] as const)]);
  }

  /** A notebook, with any changes that an earlier page could not save. */
  open(name: string): Kept | null {
    const prefix = this.key("unsaved", `${name}:`);
    const [left] = this.entries(prefix);
    if (!left) {
      const text = this.onDisk ? this.published.get(name) : this.all().get(name);
      return text === undefined ? null : {name, text, base: text};
    }
    const kept = JSON.parse(left[1]) as Kept;
    if (this.hold(kept)) browserStorage()?.removeItem(prefix + left[0]);
    return kept;
  }

  /** Holds this tab's unsaved changes in the browser, or with null lets them go. Returns whether it could. */
  hold(kept: Kept | null): boolean {
    const prefix = this.key("unsaved");
    const own = kept && `${kept.name}:${this.tab}`;
    for (const [rest] of this.entries(prefix))
      if (rest.endsWith(`:${this.tab}`) && rest !== own) browserStorage()?.removeItem(prefix + rest);
    return !kept || this.set(prefix + own, JSON.stringify({name: kept.name, text: kept.text, base: kept.base}));
  }

  /** The list of queries that this browser has from version 0.1.0, until it has been saved as a notebook. */
  queries(): string | null {
    if (this.get(this.key("moved")) !== null) return null;
    return fromQueryList(this.get(`passk-notebook:${this.study}`), "My queries");
  }

  get(key: string): string | null {
    return browserStorage()?.getItem(key) ?? null;
  }

  set(key: string, value: string): boolean {
    return tryToStore(key, value);
  }

  private entries(prefix: string): [rest: string, value: string][] {
    return storedUnder(prefix).sort();
  }

  /** A changed copy stands in front of the study's notebook of the same name. */
  private browserStore(): Store {
    const read = (name: string) => this.get(this.key("text", name)) ?? this.published.get(name) ?? null;
    return {
      read: async (name) => read(name),
      swap: async (name, {base, text}) => {
        if (read(name) !== base) return read(name);
        if (text === null) browserStorage()?.removeItem(this.key("text", name));
        else if (!this.set(this.key("text", name), text))
          throw new Error("This browser’s storage is full or switched off.");
        return read(name);
      }
    };
  }
}

function serverStore(study: string): Store {
  async function call(name: string, swap?: Swap): Promise<string | null> {
    const response = await fetch(NOTEBOOKS_PATH + name, {
      method: swap ? "PUT" : "GET",
      body: swap && JSON.stringify(swap),
      headers: {[STUDY_HEADER]: study},
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS)
    }).catch((cause) => {
      throw new Error("The server does not answer. Is passk serve still running?", {cause});
    });
    // Another program may have taken the port, and its “OK” saves nothing.
    if (response.headers.get(STUDY_HEADER) !== study) throw new Error("This address no longer serves this study.");
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as string | null;
  }
  return {read: call, swap: call};
}
