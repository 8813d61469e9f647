// A notebook's cells in order, and the changes to that order, by button or by key.
import {html} from "htl";
import {formatCell, newCell, type Cell, type CellKind} from "../../../lib/notebook/document.js";
import {CellView, KIND_NAMES, type CellActions, type MakeEditor} from "./cell.js";

const ADD_KEYS: Record<string, CellKind> = {p: "md", s: "sql", j: "js"};

export class CellList {
  views: CellView[] = [];
  readonly element = html`<div class="cells"></div>`;
  /** The notebook's text has changed. */
  onEdit: () => void = () => {};
  /** What is to run has changed, or the author asks for one cell again. */
  onRun: (again?: CellView) => void = () => {};
  private earlier: CellView[][] = [];
  private makeEditor: MakeEditor | null = null;

  private actions: CellActions = {
    changed: () => this.onEdit(),
    run: (view, again) => this.onRun(again ? view : undefined),
    add: (view, kind) => this.add(newCell(kind), view),
    move: (view, by) => {
      const to = this.views.indexOf(view) + by;
      if (to >= 0 && to < this.views.length) this.change(this.without(view).toSpliced(to, 0, view));
      view.element.focus();
    },
    remove: (view) => {
      const at = this.views.indexOf(view);
      this.change(this.without(view));
      (this.views[at] ?? this.views.at(-1) ?? this).element.focus();
    }
  };

  constructor() {
    this.element.tabIndex = -1;
    this.element.addEventListener("keydown", (event) => this.makeEditor && this.onKey(event));
  }

  get cells(): Cell[] {
    return this.views.map(({cell}) => cell);
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  /** Shows these cells. Those that are already there stay as they are, with their sliders and results. */
  load(cells: readonly Cell[]): void {
    const left = [...this.views];
    this.earlier = [];
    this.show(
      cells.map((cell) => {
        const at = left.findIndex((view) => formatCell(view.cell) === formatCell(cell));
        return at < 0 ? new CellView(cell, this.actions) : left.splice(at, 1)[0];
      })
    );
  }

  /** Null is for reading. */
  setEditor(makeEditor: MakeEditor | null): void {
    this.makeEditor = makeEditor;
    this.views.forEach((view) => this.prepare(view));
  }

  add(cell: Cell, after = this.views.at(-1)): void {
    const view = new CellView(cell, this.actions);
    this.change(this.views.toSpliced(after ? this.views.indexOf(after) + 1 : 0, 0, view));
    view.focus();
    view.element.scrollIntoView({block: "nearest"});
  }

  /** Takes back the last cell that was added, moved or removed. Each editor has its own undo for typing. */
  undo(): void {
    const [now, before] = [this.views, this.earlier.pop()];
    if (!before) return;
    this.show(before);
    this.onEdit();
    (before.find((view, i) => view !== now[i]) ?? before.at(-1) ?? this).element.focus();
  }

  private without(view: CellView): CellView[] {
    return this.views.filter((other) => other !== view);
  }

  private change(views: CellView[]): void {
    this.earlier.push(this.views);
    this.show(views);
    this.onEdit();
  }

  private show(views: CellView[]): void {
    const gone = this.views.filter((view) => !views.includes(view));
    this.views = views;
    for (const {element} of gone) element.remove();
    views.forEach((view, i) => {
      const there = this.element.children[i] ?? null;
      if (there !== view.element) this.element.insertBefore(view.element, there);
      this.prepare(view);
    });
    this.onRun();
  }

  private prepare(view: CellView): void {
    const {makeEditor} = this;
    if (makeEditor) view.equip(makeEditor);
    const attributes = {tabindex: "0", role: "group", "aria-label": `Cell of ${KIND_NAMES[view.cell.kind]}`};
    for (const [name, value] of Object.entries(attributes)) {
      if (makeEditor) view.element.setAttribute(name, value);
      else view.element.removeAttribute(name);
    }
  }

  /** Keys on a cell's frame. Inside an editor or a control they are its own. */
  private onKey(event: KeyboardEvent): void {
    const at = this.views.findIndex(({element}) => element === event.target);
    if (at < 0 && event.target !== this.element) return;
    const [view, {key, altKey}] = [this.views[at], event];
    const by = key === "ArrowUp" ? -1 : key === "ArrowDown" ? 1 : 0;
    if (key === "z") this.undo();
    else if (event.ctrlKey || event.metaKey) return;
    else if (Object.hasOwn(ADD_KEYS, key)) this.add(newCell(ADD_KEYS[key]), view);
    else if (!view) return;
    else if (by && altKey) this.actions.move(view, by);
    else if (by) this.views[at + by]?.element.focus();
    else if (key === "Enter") view.focus();
    else if (key === "Delete" || key === "Backspace") this.actions.remove(view);
    else return;
    event.preventDefault();
  }
}
