// One cell: what it shows, its code folded for a reader, and its editor and tools for an author.
import type {EditorView} from "@codemirror/view";
import {html} from "htl";
import {VIEWS} from "../../../lib/notebook/cells.js";
import type {Cell, CellKind} from "../../../lib/notebook/document.js";
import {readsText} from "../../../lib/notebook/sql.js";
import {choice} from "../../ui/controls.js";
import type {EditorOptions} from "./editor.js";
import type {Runnable} from "./engine.js";
import {viewOf} from "./result.js";

export const KIND_NAMES: Record<CellKind, string> = {md: "Prose", sql: "SQL", js: "JavaScript"};

export type MakeEditor = (options: Omit<EditorOptions, "vocabulary">) => EditorView;

export interface CellActions {
  /** The cell's text has changed. */
  changed(): void;
  /** With `again`, even if it is as it was. */
  run(view: CellView, again: boolean): void;
  add(view: CellView, kind: CellKind): void;
  move(view: CellView, by: -1 | 1): void;
  remove(view: CellView): void;
}

export class CellView implements Runnable {
  committed: Cell;
  readonly output = html`<div class="cell-output"></div>`;
  readonly element: HTMLElement;
  private code = html`<code></code>`;
  private editor?: EditorView;

  /** It changes `cell` in place. */
  constructor(
    readonly cell: Cell,
    private actions: CellActions
  ) {
    const {kind, source, attributes} = cell;
    this.committed = structuredClone(cell);
    this.code.textContent = source;
    const folded = html`<details class="cell-code" open=${attributes.echo !== undefined && attributes.echo !== "false"}>
      <summary>${KIND_NAMES[kind]}</summary>
      <pre tabindex="0">${this.code}</pre>
    </details>`;
    this.element = html`<div class="cell" data-kind=${kind}>${this.output}${kind === "md" ? null : folded}</div>`;
  }

  /** Adds the editor and the tools, once. */
  equip(makeEditor: MakeEditor): void {
    if (this.editor) return;
    const {cell, actions, element} = this;
    const label = KIND_NAMES[cell.kind];
    const leave = (): void => {
      element.focus();
      element.classList.remove("open");
    };
    this.editor = makeEditor({
      kind: cell.kind,
      label,
      source: cell.source,
      onChange: (source) => {
        this.code.textContent = cell.source = source;
        element.classList.toggle("stale", source !== this.committed.source);
        element.classList.toggle("reads-text", readsText(source));
        actions.changed();
      },
      run: () => (cell.kind === "md" ? leave() : this.commit(true)),
      leave
    });
    this.editor.contentDOM.addEventListener("blur", () => document.hasFocus() && this.commit(false));
    // Pressing a button must not take the focus from the editor first, which would run the cell and move the button.
    const tool = (text: string, name: string, onclick: () => void): HTMLElement =>
      html`<button
        class="quiet"
        aria-label=${name}
        title=${name}
        onclick=${onclick}
        onmousedown=${(event: Event) => event.preventDefault()}
      >
        ${text}
      </button>`;
    const main =
      cell.kind === "md"
        ? tool("Edit", "Edit this prose", () => (element.classList.contains("open") ? leave() : this.focus()))
        : tool("Run", "Run this cell", () => this.commit(true));
    const kinds = Object.keys(KIND_NAMES) as CellKind[];
    element.prepend(html`<div class="cell-editor when-editing">${this.editor.dom}</div>`);
    element.append(
      html`<div class="cell-bar when-editing">
        ${main}${cell.kind === "sql" ? this.queryFields() : null}<span class="cell-stale muted"
          >Edited since it ran</span
        >
        <span class="tools">
          ${kinds.map((kind) => tool(`+ ${KIND_NAMES[kind]}`, `Add ${KIND_NAMES[kind]} below`, () => actions.add(this, kind)))}
          ${tool("↑", "Move up", () => actions.move(this, -1))}${tool("↓", "Move down", () => actions.move(this, 1))}
          ${tool("Remove", "Remove this cell", () => actions.remove(this))}
        </span>
      </div>`
    );
    element.classList.toggle("reads-text", readsText(cell.source));
    if (cell.kind === "md") this.output.ondblclick = () => element.closest(".editing") && this.focus();
  }

  focus(): void {
    this.element.classList.add("open");
    this.editor?.focus();
  }

  /** Takes what has been typed as what is to run. */
  accept(): void {
    this.committed = structuredClone(this.cell);
    this.element.classList.remove("stale");
  }

  private commit(again: boolean): void {
    this.accept();
    this.actions.run(this, again);
  }

  private queryFields(): HTMLElement[] {
    const {attributes} = this.cell;
    const view = choice("Show as", [...VIEWS, "nothing"], {value: viewOf(this.cell), menu: true});
    const name = html<HTMLInputElement>`<input
      type="text"
      size="10"
      spellcheck="false"
      value=${attributes.id ?? ""}
    />`;
    const text = choice("Text of", [...new Set(["", attributes.traces || "comparison"])], {
      value: attributes.traces ?? "",
      menu: true,
      format: (variable) => variable || "the whole study"
    });
    text.classList.add("text-field");
    const apply = (): void => {
      const id = name.value.replace(/[`"]/g, "").trim();
      const plain = {table: id ? "" : undefined, nothing: id ? undefined : "false"};
      const display = view.value === "table" || view.value === "nothing" ? plain[view.value] : view.value;
      const entries = Object.entries({...attributes, id: id || undefined, display, traces: text.value || undefined});
      this.cell.attributes = Object.fromEntries(
        entries.filter((entry): entry is [string, string] => entry[1] !== undefined)
      );
      this.actions.changed();
      this.commit(false);
    };
    for (const field of [view, name, text]) field.addEventListener("change", apply);
    return [view, html`<label class="field"><span>Name</span>${name}</label>`, text];
  }
}
