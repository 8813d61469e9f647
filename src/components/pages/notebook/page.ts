// The Notebook page, and a notebook's own page: which notebook an address stands for, and whether it may run.
import {html} from "htl";
import {fromQueryList} from "../../../lib/notebook/cells.js";
import {parseNotebook, titleOf, type Cell} from "../../../lib/notebook/document.js";
import {pinCell, type Pin} from "../../../lib/notebook/drafts.js";
import {Keeper, nextName, type Kept} from "../../../lib/notebook/keeper.js";
import {NOTEBOOK_NAME} from "../../../lib/notebook/protocol.js";
import {Refusal} from "../../../lib/refusal.js";
import type {Report} from "../../../lib/report/report.js";
import {pinnedTrace} from "../../index.js";
import {choice, controlBar} from "../../ui/controls.js";
import {isDropped, pageLink} from "../../ui/links.js";
import {openReport} from "../../ui/site.js";
import {empty, failure, slot} from "../../ui/states.js";
import {getParam, setParams} from "../../ui/url.js";
import {jsonParam, newNotebook} from "./new-notebook.js";
import {notebookView} from "./notebook.js";
import {embedded, notebookLink, Shelf} from "./shelf.js";

export async function notebookPage(root: HTMLElement): Promise<void> {
  const {article, report: reportPage = "index"} = embedded();
  // An article is about its own study.
  if (article !== undefined && isDropped()) return location.replace(pageLink(reportPage));
  try {
    const page = new NotebookPage(await openReport(), root);
    await (article === undefined ? page.showAsked() : page.showArticle(article));
  } catch (error) {
    root.append(error instanceof Refusal ? empty(error.problem, error.fix, 200) : failure(error));
  }
  root.ariaBusy = null;
}

class NotebookPage {
  private shelf: Shelf;
  private body = html`<div></div>`;
  private picker = html`<span class="picker"></span>`;

  constructor(
    private report: Report,
    private root: HTMLElement
  ) {
    this.shelf = new Shelf(report.manifest.id);
  }

  showArticle(name: string): void {
    const keeper = new Keeper(this.shelf.store, this.stored(name), false);
    // Keeping both sides of a conflict, or renaming, makes it another notebook than this page's.
    const onStored = (): void => {
      if (keeper.name !== name && keeper.state.is === "saved") location.assign(notebookLink({notebook: keeper.name}));
    };
    this.root.replaceChildren(notebookView(this.report, this.shelf, keeper, {editing: false, onStored}));
  }

  async showAsked(): Promise<void> {
    const {shelf} = this;
    this.root.replaceChildren(this.shelfBar(), this.body);
    this.showPicker(null);
    // Pasting another link into the address bar changes only its fragment.
    addEventListener("hashchange", () => /^#(cells|text|pin)=/.test(location.hash) && location.reload());
    if (getParam("cells") !== null) {
      const text = fromQueryList(getParam("cells"), "Queries from a link");
      if (text === null) throw new Refusal("This link’s cells cannot be read.", "It may have been cut short.");
      return this.ask("queries", text, "a link");
    }
    if (getParam("text") !== null) {
      const [name, text] = jsonParam<string[]>("text", (parts) => [0, 1].every((i) => typeof parts[i] === "string"));
      return this.ask(name, text, getParam("from") === "file" ? "a file" : "a link");
    }
    if (getParam("pin") !== null) return this.askWhere(jsonParam<Pin>("pin", ({trace}) => typeof trace === "string"));

    const [asked, wanted, queries] = [getParam("notebook"), getParam("new"), shelf.queries()];
    if (asked !== null) return this.open(this.stored(asked));
    if (queries !== null && (wanted ?? "queries") === "queries")
      return this.open(this.draft("my-queries", queries), {onSaved: () => shelf.set(shelf.key("moved"), "")});
    const names = [...shelf.all().keys()];
    const latest = names.find((name) => name === shelf.get(shelf.key("latest"))) ?? names[0];
    if (wanted === null && latest !== undefined) return this.open(this.stored(latest));
    const {name, text} = await newNotebook(this.report, wanted);
    this.open(this.draft(name, text));
  }

  private stored(name: string): Kept & {draft: false} {
    const kept = this.shelf.open(name);
    if (kept) return {...kept, draft: false};
    const where = this.shelf.onDisk ? "The study’s notebooks folder" : "This browser";
    throw new Refusal(`${where} has no notebook named “${name}”.`, "Choose one above, or start a new one.");
  }

  private draft(wanted: string, text: string): Kept & {draft: true} {
    const taken = this.shelf.all();
    let name = NOTEBOOK_NAME.test(wanted) ? wanted : "untitled";
    while (taken.has(name)) name = nextName(name);
    return {name, text, base: null, draft: true};
  }

  private open(kept: Kept & {draft: boolean}, {added, onSaved}: {added?: Cell; onSaved?(): void} = {}): void {
    const {shelf} = this;
    const keeper = new Keeper(shelf.store, kept, kept.draft);
    let [named, listed] = ["", ""];
    const onStored = (): void => {
      const {name, text, state} = keeper;
      if (state.is === "saved" && listed !== (listed = name + text)) {
        onSaved?.();
        this.showPicker(keeper);
      }
      if (named === (named = name)) return;
      setParams({notebook: name, new: null, figure: null, pin: null, text: null, from: null, cells: null});
      shelf.set(shelf.key("latest"), name);
    };
    this.body.replaceChildren(notebookView(this.report, shelf, keeper, {editing: true, added, onStored}));
  }

  /** Prose can hold code too, so all of it is shown as it is written. */
  private ask(name: string, text: string, from: string): void {
    const reach = this.shelf.onDisk ? "change its notebooks and labels" : "change what this browser keeps of it";
    this.body.replaceChildren(
      html`<div class="untrusted">
        <div class="notice">
          <strong>This notebook came with ${from}, and none of it has run.</strong> Its code could read the study and
          ${reach}. Run it only if you trust it.
          ${controlBar(html`<button class="primary" onclick=${() => this.open(this.draft(name, text))}>Run this notebook</button>`)}
        </div>
        <pre tabindex="0" aria-label="The notebook’s text">${text}</pre>
      </div>`
    );
  }

  private askWhere(pin: Pin): void {
    const {shelf} = this;
    const titles = this.titles();
    const latest = shelf.get(shelf.key("latest")) ?? "";
    const target = choice("Pin this trace to", [...titles.keys(), ""], {
      value: titles.has(latest) ? latest : titles.size === 1 ? [...titles.keys()][0] : "",
      menu: true,
      format: (name) => titles.get(name) ?? "A new notebook"
    });
    const add = (): void =>
      this.open(target.value ? this.stored(target.value) : this.draft("evidence", "# Evidence\n"), {
        added: pinCell(pin)
      });
    this.body.replaceChildren(
      html`<div class="untrusted">
        ${controlBar(target, html`<button class="primary" onclick=${add}>Pin</button>`)}${slot(pinnedTrace(pin.trace, pin))}
      </div>`
    );
  }

  private titles(open: Keeper | null = null): Map<string, string> {
    const all = this.shelf.all();
    if (open) all.set(open.name, open.text);
    return new Map(Array.from(all, ([name, text]) => [name, titleOf(parseNotebook(text)) ?? name]));
  }

  private showPicker(open: Keeper | null): void {
    const link = (href: string, title: string, current = false) =>
      html`<a href=${href} aria-current=${current ? "true" : null}>${title}</a>`;
    this.picker.replaceChildren(
      ...Array.from(this.titles(open), ([name, title]) =>
        link(notebookLink({notebook: name}), title, name === open?.name)
      ),
      this.shelf.queries() === null ? "" : link(notebookLink({new: "queries"}), "My queries")
    );
  }

  private shelfBar(): HTMLElement {
    const input = html<HTMLInputElement>`<input type="file" accept=".md,text/markdown" hidden />`;
    input.onchange = async () => {
      const [file] = input.files ?? [];
      if (!file) return;
      const text = JSON.stringify([file.name.replace(/\.md$/i, ""), await file.text()]);
      // A page holds one notebook, so the file comes back as a link would.
      history.pushState(null, "", `${notebookLink()}#${new URLSearchParams({text, from: "file"})}`);
      location.reload();
    };
    const comparison = new URLSearchParams(location.search);
    for (const key of ["notebook", "figure", "pin", "paused"]) comparison.delete(key);
    return html`<div class="controls shelf">
      ${this.picker}
      <a class="button" href=${notebookLink({new: "blank"})}>New notebook</a>
      <a class="button" href=${notebookLink({...Object.fromEntries(comparison), new: "report"})}>New report</a>
      <button onclick=${() => input.click()}>Upload</button>${input}
    </div>`;
  }
}
