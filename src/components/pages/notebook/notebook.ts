import {html} from "htl";
import type {Cell} from "../../../lib/notebook/cells.js";
import {cellTitle, examplesFor} from "../../../lib/notebook/examples.js";
import type {Report} from "../../../lib/report/report.js";
import {controlBar} from "../../ui/controls.js";
import {pageLink} from "../../ui/links.js";
import {cellView, type CellView} from "./cell.js";
import {schemaView} from "./schema.js";
import {linkedNotebook, ownNotebook, shareLink} from "./storage.js";
import {textChoice} from "./text-choice.js";

/** SQL cells over the study's tables: the reader's own, or those of a link. */
export function notebook(report: Report): HTMLElement {
  const [own, linked] = [ownNotebook(report.manifest.id), linkedNotebook()];
  const examples = examplesFor(report.manifest.benchmarks[0]?.name ?? "");
  const starters = () => structuredClone(report.manifest.runs.length ? examples.slice(0, 3) : examples.slice(-1));
  const loaded = (linked ?? own).load();
  const cells = new Map<Element, Cell>();
  const list = html`<div class="cells"></div>`;
  const status = html`<div class="status" role="status"></div>`;
  const text = textChoice(report);
  const views = () => [...list.children] as CellView[];
  const current = () => views().map((view) => cells.get(view)!);

  function save(): void {
    if (!(linked ?? own).save(current()))
      status.textContent = "This browser would not store the cells. Share a link to keep them.";
  }

  function add(cell: Cell, before: Element | null = null): CellView {
    const view = cellView(report, cell, {
      save,
      text: text.selection,
      move(by) {
        // The neighbour moves, so that the focus stays where it is.
        if (by < 0 && view.previousElementSibling) view.after(view.previousElementSibling);
        if (by > 0 && view.nextElementSibling) view.before(view.nextElementSibling);
        save();
      },
      remove() {
        const at = views().indexOf(view);
        view.remove();
        save();
        const restore = () => (status.replaceChildren(), edit(add(cell, list.children[at])));
        const undo = html`<button onclick=${restore}>Undo</button>`;
        status.replaceChildren("Removed a cell. ", undo);
        undo.focus({preventScroll: true});
      }
    });
    cells.set(view, cell);
    return list.insertBefore(view, before);
  }

  function edit(view: CellView): CellView {
    save();
    view.querySelector("textarea")!.focus();
    return view;
  }

  async function share(): Promise<void> {
    const box = html<HTMLInputElement>`<input
      type="text"
      readonly
      aria-label="Link to these cells"
      value=${shareLink(current())}
    />`;
    const copied = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false
    );
    status.replaceChildren(copied ? "Copied. " : "Copy this link. ", box);
    box.select();
  }

  function keep(): void {
    if (own.save([...(own.load() ?? []), ...current()])) location.assign(pageLink("notebook"));
    else status.textContent = "This browser would not store the cells.";
  }

  const menu = html<HTMLSelectElement>`<select aria-label="Example">
    ${examples.map(({sql}) => html`<option>${cellTitle(sql)}</option>`)}
  </select>`;
  const toolbar = controlBar(
    html`<button class="primary" onclick=${() => runInOrder(views())}>Run all</button>`,
    html`<button onclick=${() => edit(add({sql: "", view: "table", ran: false}))}>New cell</button>`,
    html`<span class="examples"
      >${menu}<button onclick=${() => edit(add({...examples[menu.selectedIndex]})).run()}>Add example</button></span
    >`,
    html`<button onclick=${share}>Share a link</button>`
  );
  const notice = !linked
    ? null
    : html`<div class="notice">
        ${loaded ? "These queries came with a link. None runs until you click Run, and your own notebook is unchanged." : "This link’s cells cannot be read. It may have been cut short."}
        ${controlBar(loaded && html`<button onclick=${keep}>Add them to my notebook</button>`, html`<a class="button" href=${pageLink("notebook")}>Open my notebook</a>`)}
      </div>`;

  const first = (loaded ?? (linked ? [] : starters())).map((cell) => add(cell));
  void runInOrder(first.filter((view) => cells.get(view)!.ran));
  // Pasting another link into the address bar changes only its fragment.
  addEventListener(
    "hashchange",
    ({oldURL, newURL}) => [oldURL, newURL].some((url) => url.includes("#cells=")) && location.reload()
  );
  return html`<div>
    ${notice}${toolbar}${text}${status}
    <div class="notebook">${list}${schemaView(report)}</div>
  </div>`;
}

/** A cell may use a table that the one before it made. */
async function runInOrder(views: CellView[]): Promise<void> {
  for (const view of views) await view.run();
}
