// A page's labels. Each goes into the browser's storage at once, and leaves it only when the server has it on disk.
import type {LabelEvent} from "./label.js";
import {currentLabels, eventLine, indexLabels, mergeEvents, type LabelIndex} from "./log.js";
import type {Listing, Remote} from "./remote.js";
import {labelPrefix, storedEvents, storeEvent} from "./stored.js";

const BATCH = 500;
const RETRY_MS = 2000;

export interface SaveStatus {
  /** Where labels end up. `read-only` is the browser too, under a server that cannot write to its study. */
  place: "disk" | "browser" | "read-only";
  /** Events that have not reached that place. */
  unsaved: number;
  /** Those of them that a reload would lose. */
  atRisk: number;
  /** Events that only this browser has. */
  local: number;
  error: string | null;
}

export interface StoreOptions {
  /** The manifest's id. */
  study: string;
  /** Null where the browser denies it. One key for each event, so that two tabs never overwrite each other. */
  storage: Storage | null;
  remote: Remote | null;
  /** The labels that a static site was built with. */
  published?: LabelEvent[];
}

export class LabelStore {
  events: LabelEvent[] = [];
  labels: LabelIndex = new Map();
  /** Says which lines of the study's labels were left out. */
  warning: string | null = null;
  private prefix: string;
  private known = new Set<string>();
  /** Events that are not in the study, by line, with their key in storage once they have one. */
  private local = new Map<string, {event: LabelEvent; key: string | null}>();
  private writable = false;
  private error: string | null = null;
  private sending = false;
  private listing = false;
  private listed: Listing | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private listeners = new Set<() => void>();

  private constructor(private options: StoreOptions) {
    this.prefix = labelPrefix(options.study);
  }

  static async open(options: StoreOptions): Promise<LabelStore> {
    const store = new LabelStore(options);
    const listed = (store.listed = await options.remote?.list());
    store.writable = listed?.writable ?? false;
    store.warning = listed?.warning ?? null;
    store.learn(listed?.events ?? options.published ?? []);
    store.readStorage();
    return store;
  }

  get status(): SaveStatus {
    const place = this.writable ? "disk" : this.options.remote ? "read-only" : "browser";
    const atRisk = [...this.local.values()].filter(({key}) => !key).length;
    const local = this.local.size;
    const error = this.writable ? this.error : atRisk > 0 ? "The browser's storage is full or switched off." : null;
    return {place, unsaved: this.writable ? local : atRisk, atRisk, local, error};
  }

  /** Gives a function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Adds events, made here or imported, and gives the number that were new. */
  add(events: readonly LabelEvent[]): number {
    const fresh = this.learn(events);
    for (const event of fresh) this.local.set(eventLine(event), {event, key: null});
    void this.flush();
    return fresh.length;
  }

  /** Takes in what other tabs, or an earlier visit, left in storage. */
  readStorage(): void {
    const {storage} = this.options;
    const keys = storage ? Array.from({length: storage.length}, (_, i) => storage.key(i) ?? "") : [];
    const held = new Set([...this.local.values()].map(({key}) => key));
    this.takeStored(keys.filter((key) => !held.has(key)).map((key) => [key, storage!.getItem(key)]));
  }

  /** Takes in entries of storage. Another tab's may be gone again by the time that its `storage` event arrives. */
  takeStored(entries: [key: string | null, value: string | null][]): void {
    const found: LabelEvent[] = [];
    for (const [key, value] of entries) {
      if (!key?.startsWith(this.prefix) || !value) continue;
      for (const event of storedEvents(value)) {
        const line = eventLine(event);
        if (this.known.has(line) && !this.local.has(line) && !this.writable) continue;
        this.local.set(line, {event, key});
        found.push(event);
      }
    }
    this.learn(found);
    if (found.length > 0) void this.flush();
  }

  /** Takes in what a colleague or the judge has written. A server that is down is noticed by the next save. */
  async refresh(): Promise<void> {
    if (this.listing) return;
    this.listing = true;
    const listed = await this.options.remote?.list().catch(() => null);
    this.listing = false;
    if (!listed || listed === this.listed) return;
    this.listed = listed;
    this.writable ||= listed.writable;
    this.warning = listed.warning;
    this.learn(listed.events);
    await this.flush();
  }

  close(): void {
    clearTimeout(this.retry);
    this.listeners.clear();
  }

  private learn(events: readonly LabelEvent[]): LabelEvent[] {
    const fresh = mergeEvents(events).filter((event) => !this.known.has(eventLine(event)));
    if (fresh.length === 0) return fresh;
    for (const event of fresh) this.known.add(eventLine(event));
    this.events = [...this.events, ...fresh];
    this.labels = indexLabels(currentLabels(this.events));
    return fresh;
  }

  private async flush(): Promise<void> {
    clearTimeout(this.retry);
    this.keep();
    this.notify();
    if (this.sending) return;
    this.sending = true;
    try {
      while (this.writable && this.local.size > 0) {
        const batch = [...this.local].slice(0, BATCH);
        await this.options.remote!.save(batch.map(([, {event}]) => event));
        for (const [line, {key}] of batch) {
          if (key) this.options.storage!.removeItem(key);
          this.local.delete(line);
        }
        this.error = null;
      }
    } catch (error) {
      this.error = (error as Error).message;
    }
    this.sending = false;
    if (this.status.unsaved > 0) this.retry = setTimeout(() => void this.flush(), RETRY_MS);
    this.notify();
  }

  private keep(): void {
    const {storage, study} = this.options;
    try {
      if (storage) for (const entry of this.local.values()) entry.key ??= storeEvent(storage, study, entry.event);
    } catch {
      // Storage is full. The status counts what is left without a key, and the next flush tries again.
    }
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
