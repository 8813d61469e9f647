// Saves a notebook as it is edited, follows changes made elsewhere, and says how that stands.
import {html} from "htl";
import type {Keeper} from "../../../lib/notebook/keeper.js";
import {controlBar} from "../../ui/controls.js";
import {saveFile} from "../../ui/download.js";
import type {Shelf} from "./shelf.js";

const PAUSE_MS = 300;
const POLL_MS = 700;

export interface Saving {
  /** A few words, for the toolbar. */
  status: HTMLElement;
  /** What needs the reader's attention. */
  notice: HTMLElement;
  edit(text: string): void;
}

export function download({name, text}: Keeper): void {
  saveFile(`${name}.md`, text, "text/markdown;charset=utf-8");
}

/** @param onStored Is called whenever the notebook has, or is about to have, a stored copy. */
export function saving(keeper: Keeper, shelf: Shelf, onStored: () => void): Saving {
  const status = html`<span class="save-status" role="status"></span>`;
  const notice = html`<div></div>`;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let shown = "";

  function edit(text: string): void {
    keeper.edit(text);
    clearTimeout(timer);
    timer = setTimeout(() => keeper.sync(), PAUSE_MS);
  }

  function words(): string {
    const {name, text, state} = keeper;
    if (state.is === "draft") return "A draft, saved when you change it";
    if (state.is === "saving") return "Saving…";
    if (state.is !== "saved") return keeper.unsaved || state.is === "conflict" ? "Not saved" : "Not connected";
    if (shelf.onDisk) return `Saved in notebooks/${name}.md`;
    return text === shelf.published.get(name) ? "Changes stay in this browser" : "Saved in this browser";
  }

  function trouble(held: boolean): HTMLElement | null {
    const {name, text, state} = keeper;
    const button = (label: string, onclick: () => unknown) => html`<button onclick=${onclick}>${label}</button>`;
    const box = (message: string, ...buttons: (HTMLElement | false)[]) =>
      html`<div class="notice" role="alert">${message}${controlBar(...buttons)}</div>`;
    if (state.is === "failed" && keeper.unsaved) {
      const kept = held ? "Your changes wait in this browser, and are saved as soon as that works." : "";
      return box(
        `${state.why} ${kept}`,
        button("Download a copy", () => download(keeper))
      );
    }
    if (state.is === "conflict" && state.theirs === null)
      return box(
        "This notebook was deleted or renamed elsewhere.",
        button("Save it again", () => keeper.resolve("mine"))
      );
    if (state.is === "conflict") {
      return box(
        "This notebook was also changed in another tab or editor. Neither version has been overwritten.",
        button("Keep both", () => keeper.resolve("both")),
        button("Keep only mine", () => keeper.resolve("mine")),
        button("Keep only the other", () => keeper.resolve("theirs"))
      );
    }
    if (shelf.onDisk || (shelf.published.get(name) ?? text) === text || state.is === "draft") return null;
    const discard = async () => {
      if (!confirm("Discard your changes to this notebook?")) return;
      await keeper.remove();
      location.reload();
    };
    return html`<p class="small muted changed-copy">
      This is your own changed copy. ${button("Go back to the published one", discard)}
    </p>`;
  }

  keeper.onState = () => {
    const held = shelf.hold(keeper.unsaved ? keeper : null);
    const next = trouble(held);
    if (status.textContent !== words()) status.textContent = words();
    // Only on a change, so that a button is not replaced under the pointer.
    if (shown !== (shown = next?.textContent ?? "")) notice.replaceChildren(next ?? "");
    if (keeper.state.is !== "draft") onStored();
  };
  keeper.onState();

  const poll = async (): Promise<void> => {
    if (!document.hidden || keeper.unsaved) await keeper.sync();
    setTimeout(poll, POLL_MS);
  };
  setTimeout(poll, keeper.unsaved ? 0 : POLL_MS);
  addEventListener("beforeunload", (event) => keeper.unsaved && keeper.state.is !== "saving" && event.preventDefault());
  return {status, notice, edit};
}
