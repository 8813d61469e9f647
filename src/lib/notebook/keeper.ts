// Keeps an open notebook and its stored copy in step, and never overwrites what it has not seen.
import {oneAtATime} from "../one-at-a-time.js";
import type {Swap} from "./protocol.js";

/** Both calls give the text that is stored once they are done, and throw an error that is fit to show. */
export interface Store {
  read(name: string): Promise<string | null>;
  swap(name: string, swap: Swap): Promise<string | null>;
}

export type SaveState =
  | {is: "draft" | "saving" | "saved"}
  | {is: "failed"; why: string}
  /** `theirs` is null if the notebook was deleted. */
  | {is: "conflict"; theirs: string | null};

export interface Kept {
  name: string;
  text: string;
  /** The stored text that this one was made from. Null if there is none yet. */
  base: string | null;
}

export class Keeper implements Kept {
  name: string;
  text: string;
  base: string | null;
  state: SaveState;
  onState: () => void = () => {};
  /** The stored copy changed, and this one, having no changes of its own, has followed. */
  onText: () => void = () => {};
  private inTurn = oneAtATime((work: () => Promise<void>) => work());

  /** A draft is not stored until it is edited. */
  constructor(
    private store: Store,
    {name, text, base}: Kept,
    draft = base === null
  ) {
    [this.name, this.text, this.base] = [name, text, base];
    this.state = {is: draft ? "draft" : text === base ? "saved" : "saving"};
  }

  get unsaved(): boolean {
    return this.state.is !== "draft" && this.text !== this.base;
  }

  edit(text: string): void {
    this.text = text;
    this.enter(this.state.is === "saved" || this.state.is === "draft" ? {is: "saving"} : this.state);
  }

  /** Saves this copy's changes, or else takes those of the stored one. */
  sync(): Promise<void> {
    return this.inTurn(() => this.exchange().catch((error: Error) => this.enter({is: "failed", why: error.message})));
  }

  /** Ends a conflict. With both, this copy moves to a name of its own. */
  resolve(keep: "mine" | "theirs" | "both"): Promise<void> {
    if (this.state.is !== "conflict") return Promise.resolve();
    const {theirs} = this.state;
    void this.inTurn(async () => {
      if (keep === "both") [this.name, this.base] = [nextName(this.name), null];
      else if (keep === "theirs" && theirs !== null) this.follow(theirs);
      else this.base = theirs;
    });
    return this.sync();
  }

  rename(name: string): Promise<void> {
    return this.inTurn(async () => {
      const {text, base, name: old} = this;
      const free = (await this.store.read(name)) === null;
      if (!free || (await this.store.swap(name, {base: null, text})) !== text)
        throw new Error(`There is already a notebook named ${name}. Choose another name.`);
      [this.name, this.base] = [name, text];
      this.enter({is: this.text === text ? "saved" : "saving"});
      if (base !== null) await this.store.swap(old, {base, text: null});
    });
  }

  remove(): Promise<void> {
    return this.inTurn(async () => {
      const {name, base} = this;
      if (base !== null && (await this.store.read(name)) !== base)
        throw new Error("This notebook was changed elsewhere, so it was not deleted.");
      if (base !== null) await this.store.swap(name, {base, text: null});
      this.base = null;
      this.enter({is: "draft"});
    });
  }

  private async exchange(): Promise<void> {
    if (this.state.is === "draft") return;
    const {name, text, base} = this;
    const stored = await (text === base ? this.store.read(name) : this.store.swap(name, {base, text}));
    if (stored === text) this.base = text;
    else if (base === null) {
      this.name = nextName(name);
      return this.exchange();
    } else if (stored !== null && this.text === base) this.follow(stored);
    else return this.enter({is: "conflict", theirs: stored});
    this.enter({is: this.text === this.base ? "saved" : "saving"});
  }

  private follow(text: string): void {
    this.text = this.base = text;
    this.onText();
  }

  private enter(state: SaveState): void {
    this.state = state;
    this.onState();
  }
}

/** report, report-2, report-3. */
export function nextName(name: string): string {
  const [, stem, number = "1"] = /^(.*?)(?:-(\d{1,3}))?$/.exec(name) ?? [];
  return `${stem.slice(0, 74)}-${Number(number) + 1}`;
}
