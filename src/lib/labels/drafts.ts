// Marks on a trace that has no answer yet. They are no label, and wait in the browser until they become one.
import {reviewerKey, type Details, type Reviewer} from "./label.js";

export class Drafts {
  private entries: Map<string, string>;

  constructor(
    private storage: Storage | null,
    private study: string
  ) {
    const stored = Object.entries<string>(storage ?? {});
    this.entries = new Map(stored.filter(([key]) => key.startsWith(`passk:draft:${study}:`)));
  }

  /** @param reviewer Null for a visitor who has not said who they are. */
  get(reviewer: Reviewer | null, trace: string): Details | undefined {
    try {
      return JSON.parse(this.entries.get(this.prefix(reviewer) + trace) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** Details with nothing in them remove the draft. */
  set(reviewer: Reviewer | null, trace: string, details: Details): void {
    const value = JSON.stringify(details);
    this.write(this.prefix(reviewer) + trace, value === "{}" ? null : value);
  }

  traces(reviewer: Reviewer | null): string[] {
    const prefix = this.prefix(reviewer);
    return [...this.entries.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }

  handOver(from: Reviewer | null, to: Reviewer): void {
    for (const trace of this.traces(from)) {
      const details = this.get(from, trace) ?? {};
      this.set(from, trace, {});
      this.set(to, trace, details);
    }
  }

  clear(): void {
    for (const key of this.entries.keys()) this.write(key, null);
  }

  private prefix(reviewer: Reviewer | null): string {
    return `passk:draft:${this.study}:${JSON.stringify(reviewer && reviewerKey(reviewer))}:`;
  }

  private write(key: string, value: string | null): void {
    if (value === null) this.entries.delete(key);
    else this.entries.set(key, value);
    try {
      if (value === null) this.storage?.removeItem(key);
      else this.storage?.setItem(key, value);
    } catch {
      // Storage is full, so the draft lasts only as long as the page.
    }
  }
}
