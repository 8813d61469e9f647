// The workbench's keys, and the help that lists them.
import {html} from "htl";

export interface Action {
  keys: string[];
  does: string;
  run(key: string): unknown;
}

const SHOWN: Record<string, string> = {ArrowRight: "→", ArrowLeft: "←", Escape: "Esc"};

/** The action that a key press asks for, if any. Typing, a dialog and the browser's own shortcuts are left alone. */
export function actionFor(event: KeyboardEvent, actions: Action[]): (() => unknown) | null {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest("dialog")) return null;
  // A key that is held down must not label a run of traces unread.
  if (event.repeat && key !== "j" && key !== "k") return null;
  const typing = target.matches("textarea, select, input:is([type=text], [type=search], [type=number])");
  if (typing ? key !== "Escape" : key.startsWith("Arrow") && target.matches("input:is([type=radio], [type=range])"))
    return null;
  const action = actions.find(({keys}) => keys.includes(key));
  return action ? () => action.run(key) : null;
}

export function keyCap(key: string): HTMLElement {
  return html`<kbd>${SHOWN[key] ?? key}</kbd>`;
}

export function showHelp(actions: Action[]): void {
  const row = ({keys, does}: Action): Node =>
    html`<tr>
      <td>${keys.map(keyCap)}</td>
      <td>${does}</td>
    </tr>`;
  const dialog = html<HTMLDialogElement>`<dialog class="review-dialog" aria-label="Keys">
    <strong>Keys</strong>
    <p>Mark the step, the reason and the note first, if you want them. The answer saves them and moves on.</p>
    <table>
      <tbody>
        ${actions.map(row)}
      </tbody>
    </table>
    <button onclick=${() => dialog.close()}>Close</button>
  </dialog>`;
  dialog.onclose = () => dialog.remove();
  dialog.addEventListener("keydown", ({key}) => key === "?" && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}
