// The workbench's keys, and the help that lists them.
import {html} from "htl";
import {JUDGEMENTS, type Judgement} from "../../../lib/labels/label.js";
import {showDialog} from "../../ui/ask.js";

export interface Action {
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
  reason(reason: string): void;
}

/** The letters that no command has. */
const FREE_LETTERS = "abdefghilmpqstvwxyz";

/** A letter for each reason: the first of its name that is free, or else any. */
export function reasonKeys(reasons: readonly string[]): string[] {
  const keys: string[] = [];
  const isFree = (letter: string): boolean => FREE_LETTERS.includes(letter) && !keys.includes(letter);
  for (const reason of reasons) keys.push([...reason.toLowerCase(), ...FREE_LETTERS].filter(isFree)[0]);
  return keys;
}

export function actionsOf(reasons: readonly string[], bench: Commands): Action[] {
  const letters = reasonKeys(reasons);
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
      keys: letters,
      does: `The reason: ${reasons.join(", ")}`,
      run: (key) => bench.reason(reasons[letters.indexOf(key)])
    },
    {keys: ["n"], does: "Write a note; Enter ends it", run: bench.note},
    {keys: ["o"], does: "Overrule the grader on the final answer", run: bench.overrule},
    {keys: ["ArrowRight"], does: "Skip this trace for now", run: bench.skip},
    {keys: ["ArrowLeft"], does: "Go back; answer again to change a label", run: bench.back},
    {keys: ["u"], does: "Undo your last label, or your last change to one", run: bench.undo},
    {keys: ["r"], does: "Switch between rendered and raw text", run: bench.raw},
    {keys: ["Escape"], does: "Return to the trace, where ↑, ↓ and Space scroll", run: bench.focus},
    {keys: ["?"], does: "This help", run: () => showHelp(actions)}
  ];
  return actions;
}

const SHOWN: Record<string, string> = {ArrowRight: "→", ArrowLeft: "←", Escape: "Esc"};
const TEXT_FIELDS = "textarea, input:is([type=text], [type=search], [type=number])";
const ARROWED_FIELDS = "input:is([type=radio], [type=range])";

/** Passes on the presses of these actions' keys while `bench` is in the page. Typing, a dialog and the browser's own shortcuts are left alone. */
export function onKeys(actions: Action[], press: (key: string) => void, bench: HTMLElement): void {
  // A menu keeps the focus after a choice, so that ↑ and ↓ can go on through it. From then on it gives up the other keys.
  let chosenFrom: EventTarget | null = null;
  addEventListener("input", ({target}) => (chosenFrom = target), {capture: true});
  addEventListener("focusout", () => (chosenFrom = null));
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest("dialog")) return;
    // A key that is held down must not label a run of traces unread.
    if (event.repeat && key !== "j" && key !== "k") return;
    const typing = target.matches("select") ? target !== chosenFrom : target.matches(TEXT_FIELDS);
    if (typing ? key !== "Escape" : key.startsWith("Arrow") && target.matches(ARROWED_FIELDS)) return;
    if (!bench.isConnected || !actions.some(({keys}) => keys.includes(key))) return;
    event.preventDefault();
    press(key);
  });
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
  const help = html`<form method="dialog" class="key-help">
    <p>Mark the step, the reason and the note first, if you want them. The answer saves them and moves on.</p>
    <table>
      <tbody>
        ${actions.map(row)}
      </tbody>
    </table>
    <button>Close</button>
  </form>`;
  const {dialog} = showDialog("Keys", help);
  dialog.addEventListener("keydown", (event) => event.key === "?" && dialog.close());
}
