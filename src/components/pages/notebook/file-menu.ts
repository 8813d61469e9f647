// What can be done with a notebook as a whole.
import {html} from "htl";
import type {Keeper} from "../../../lib/notebook/keeper.js";
import {NAME_RULE, NOTEBOOK_NAME} from "../../../lib/notebook/protocol.js";
import {controlBar} from "../../ui/controls.js";
import {download} from "./saving.js";
import {notebookLink, type Shelf} from "./shelf.js";

export function fileMenu(keeper: Keeper, shelf: Shelf): HTMLElement {
  const said = html`<div class="small" role="status"></div>`;
  const name = html<HTMLInputElement>`<input type="text" spellcheck="false" />`;
  // A site that leaves out the Notebook page hides what leads to it.
  const button = (label: string, work: () => unknown, kind = "to-notebook"): HTMLElement => {
    const onclick = async (): Promise<void> => {
      said.replaceChildren();
      try {
        await work();
      } catch (error) {
        said.replaceChildren((error as Error).message);
      }
    };
    return html`<button class=${kind} onclick=${onclick}>${label}</button>`;
  };

  async function rename(): Promise<void> {
    const wanted = name.value.trim().replace(/\.md$/, "");
    if (!NOTEBOOK_NAME.test(wanted)) throw new Error(NAME_RULE);
    if (wanted !== keeper.name || keeper.state.is === "draft") await keeper.rename(wanted);
  }

  async function share(): Promise<void> {
    // What follows the # is sent to no server. As JSON, a text that was cut short cannot be read.
    const link = `${notebookLink()}#${new URLSearchParams({text: JSON.stringify([keeper.name, keeper.text])})}`;
    const box = html<HTMLInputElement>`<input type="text" readonly aria-label="Link to this notebook" value=${link} />`;
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false
    );
    said.replaceChildren(copied ? "Copied. " : "Copy this link. ", box);
    box.select();
  }

  async function remove(): Promise<void> {
    const original = !shelf.onDisk && shelf.published.has(keeper.name);
    const what = shelf.onDisk ? `notebooks/${keeper.name}.md` : original ? "your changes" : keeper.name;
    if (!confirm(`Delete ${what}? This cannot be undone.`)) return;
    await keeper.remove();
    location.assign(notebookLink());
  }

  const save = button("Save under this name", rename);
  name.onkeydown = ({key}) => void (key === "Enter" && save.click());
  const panel = html`<div class="panel file-menu" hidden>
    ${controlBar(
      html`<label class="field to-notebook"><span>File name</span>${name}</label>`,
      save,
      button("Download", () => download(keeper), ""),
      button("Share a link", share),
      button("Delete", remove)
    )}${said}
  </div>`;
  panel.addEventListener("reveal", () => (name.value = keeper.name));
  return panel;
}
