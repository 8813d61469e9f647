// The workbench's keys, and the help that lists them.
import {html} from "htl";
import {JUDGEMENTS, REASONS, type Judgement, type Reason} from "../../../lib/labels/label.js";

interface Action {
  keys: string[];
  does: string;
  run(key: string): unknown;
}

interface Commands extends Record<
  "takeHint" | "note" | "overrule" | "skip" | "back" | "undo" | "raw" | "focus",
  () => void
> {
  answer(reasoning: Judgement): unknown;
  moveStep(by: 1 | -1): void;
  reason(reason: Reason): void;
}

export function actionsOf(bench: Commands): Action[] {
  const initials = REASONS.map((reason) => reason[0]);
  const actions: Action[] = [
    {
      keys: ["1", "2", "3"],
      does: "Valid, invalid or ambiguous, and on to the next",
      run: (key) => bench.answer(JUDGEMENTS[Number(key) - 1])
    },
    {
      keys: ["j", "k"],
      does: "Move the mark for the first wrong step down or up",
      run: (key) => bench.moveStep(key === "j" ? 1 : -1)
    },
    {keys: ["c"], does: "Put that mark on the step checker’s next hint", run: bench.takeHint},
    {
      keys: initials,
      does: `The reason: ${REASONS.join(", ")}`,
      run: (key) => bench.reason(REASONS[initials.indexOf(key)])
    },
    {keys: ["n"], does: "Write a note; Enter ends it", run: bench.note},
    {keys: ["o"], does: "Overrule the grader on the final answer", run: bench.overrule},
    {keys: ["ArrowRight"], does: "Skip this trace for now", run: bench.skip},
    {keys: ["ArrowLeft"], does: "Go back; answer again to change a label", run: bench.back},
    {keys: ["u"], does: "Undo your last label", run: bench.undo},
    {keys: ["r"], does: "Switch between rendered and raw text", run: bench.raw},
    {keys: ["Escape"], does: "Return to the trace, where ↑, ↓ and Space scroll", run: bench.focus},
    {keys: ["?"], does: "This help", run: () => showHelp(actions)}
  ];
  return actions;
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

function showHelp(actions: Action[]): void {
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
