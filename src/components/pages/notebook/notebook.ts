// An open notebook, which reads as an article until someone asks to edit it.
import {html} from "htl";
import {formatNotebook, parseNotebook, type Cell} from "../../../lib/notebook/document.js";
import type {Keeper} from "../../../lib/notebook/keeper.js";
import type {Report} from "../../../lib/report/report.js";
import {failure} from "../../ui/states.js";
import {getParam, setParams} from "../../ui/url.js";
import {CellList} from "./cell-list.js";
import {Engine} from "./engine.js";
import {fileMenu} from "./file-menu.js";
import {loopGuard} from "./guard.js";
import {writeProse} from "./output.js";
import {saving} from "./saving.js";
import type {Shelf} from "./shelf.js";

export interface NotebookOptions {
  editing: boolean;
  /** A cell to add at the end. */
  added?: Cell;
  onStored(): void;
}

export function notebookView(report: Report, shelf: Shelf, keeper: Keeper, options: NotebookOptions): HTMLElement {
  const list = new CellList();
  const guard = loopGuard(() => shelf.key("running", keeper.name));
  const engine = new Engine(report, list.element, guard);
  const {status, notice, edit} = saving(keeper, shelf, options.onStored);
  const menu = fileMenu(keeper, shelf);
  let paused = guard.hung || getParam("paused") === "true";
  let head = "";
  let workshop: Promise<import("./workshop.js").Workshop> | undefined;

  const pausedNotice = html`<div class="notice" hidden=${!paused}>
    ${guard.hung ? "This notebook did not finish the last time it ran, and may loop for ever." : ""} Nothing runs until
    you press Run all.
  </div>`;
  const progress = html`<span class="muted" role="status"></span>`;
  const stop = html`<button hidden onclick=${() => engine.queries.stop()}>Stop</button>`;
  const undo = html<HTMLButtonElement>`<button class="when-editing" disabled onclick=${() => list.undo()}>
    Undo
  </button>`;
  const mode = html`<button onclick=${() => setEditing(!element.classList.contains("editing"))}>Edit</button>`;
  const file = html`<button class="when-editing" aria-expanded="false" onclick=${toggleMenu}>File</button>`;
  const code = html`<button class="quiet when-reading" aria-pressed="false" onclick=${toggleCode}>
    Show the code
  </button>`;
  const element = html`<div class="notebook">
    <div class="notebook-top">
      <div class="controls notebook-bar">
        <button class="primary when-editing" onclick=${runAll}>Run all</button>${undo}${file}
        <span class="when-editing muted">${status}</span><span class="spacer"></span>${progress}${stop}${code}${mode}
      </div>
      <div class="when-editing">${menu}</div>
      ${notice}${pausedNotice}
    </div>
    ${list.element}
  </div>`;

  function toggleMenu(): void {
    menu.hidden = !menu.hidden;
    file.ariaExpanded = String(!menu.hidden);
    menu.dispatchEvent(new Event("reveal"));
  }

  function toggleCode(): void {
    const open = code.ariaPressed === "false";
    code.ariaPressed = String(open);
    for (const details of list.element.querySelectorAll("details.cell-code")) details.toggleAttribute("open", open);
  }

  function runAll(): void {
    if (paused) setParams({paused: null});
    paused = false;
    pausedNotice.hidden = true;
    for (const view of list.views) view.accept();
    engine.runAll(list.views);
  }

  async function setEditing(editing: boolean): Promise<void> {
    mode.ariaBusy = "true";
    try {
      workshop ??= import("./workshop.js").then(({openWorkshop}) => openWorkshop(report, list, engine.names));
      const {makeEditor, parts} = await workshop;
      element.append(...parts);
      element.classList.toggle("editing", editing);
      list.setEditor(editing ? makeEditor : null);
      mode.textContent = editing ? "Read" : "Edit";
    } catch (error) {
      workshop = undefined;
      pausedNotice.after(failure(error));
    }
    mode.ariaBusy = null;
  }

  function load(): void {
    const notebook = parseNotebook(keeper.text);
    head = notebook.head;
    list.load(notebook.cells);
    undo.disabled = true;
  }

  engine.queries.onChange = (open, words) => {
    stop.hidden = open === 0;
    progress.textContent = words;
  };
  list.onEdit = () => {
    undo.disabled = !list.canUndo;
    edit(formatNotebook({head, cells: list.cells}));
  };
  list.onRun = (again) => {
    if (!paused) return engine.update(list.views, (view) => view === again);
    for (const {committed, output} of list.views) if (committed.kind === "md") writeProse(output, committed.source);
  };
  keeper.onText = load;
  load();
  if (options.editing || paused) {
    element.classList.add("editing");
    mode.textContent = "Read";
    const opensOnFigure = !paused && !options.added && list.cells.find(({kind}) => kind !== "md")?.kind === "js";
    void Promise.resolve(opensOnFigure && firstFigure(element))
      .then(() => setEditing(true))
      .then(() => options.added && list.add(options.added));
  }
  return element;
}

/** The editor is a large download. It waits for a first figure, for the last cell, or for the author's first move. */
function firstFigure(notebook: HTMLElement): Promise<unknown> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (notebook.querySelector(".cell [aria-busy=true]") && !notebook.querySelector(".figure-body svg")) return;
      observer.disconnect();
      resolve(null);
    });
    observer.observe(notebook, {subtree: true, childList: true, attributeFilter: ["aria-busy"]});
    for (const type of ["pointerdown", "focusin"]) notebook.addEventListener(type, resolve, {once: true});
  });
}
