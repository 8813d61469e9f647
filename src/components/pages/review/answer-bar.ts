// The answer and what goes with it, as buttons that show their keys.
import {html} from "htl";
import {JUDGEMENTS, NOTE_LIMIT, REASONS, type Details, type Judgement} from "../../../lib/labels/label.js";
import {keyCap} from "./keys.js";

export interface AnswerBar extends HTMLElement {
  /** Null while there is nothing to answer. */
  show(state: {details: Details; reasoning?: Judgement; graded: boolean} | null): void;
  focusNote(): void;
}

interface Handlers {
  /** A button does exactly what its key does. */
  press(key: string): void;
  onNote(note: string): void;
}

export function answerBar({press, onNote}: Handlers): AnswerBar {
  const button = (key: string, text: string, kind = ""): HTMLButtonElement =>
    html<HTMLButtonElement>`<button class=${kind} aria-keyshortcuts=${key} onclick=${() => press(key)}>
      <span aria-hidden="true">${keyCap(key)}</span> <span>${text}</span>
    </button>`;
  const answers = JUDGEMENTS.map((value, i) => button(`${i + 1}`, value, `answer ${value}`));
  const reasons = REASONS.map((reason) => button(reason[0], reason, "quiet"));
  const overrule = button("o", "overrule", "quiet");
  const note = html<HTMLInputElement>`<input
    type="text"
    aria-label="Note"
    placeholder="n: add a note"
    maxlength=${NOTE_LIMIT}
  />`;
  note.onchange = () => onNote(note.value.trim());
  note.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) press("Escape");
  });

  const bar = html<AnswerBar>`<div class="answer-bar">
    <div role="group" aria-label="Reason">${reasons}</div>
    <div>${note}${overrule}</div>
    <div role="group" aria-label="The reasoning is">
      ${answers}
      <span class="moves"
        >${button("ArrowLeft", "back", "quiet")}${button("ArrowRight", "skip", "quiet")}${button("u", "undo", "quiet")}</span
      >
    </div>
  </div>`;
  bar.focusNote = () => note.focus();
  bar.show = (state) => {
    for (const control of [...answers, ...reasons, overrule, note]) control.disabled = !state;
    const mark = (control: HTMLElement, on: boolean): void => control.setAttribute("aria-pressed", String(on));
    answers.forEach((control, i) => mark(control, state?.reasoning === JUDGEMENTS[i]));
    reasons.forEach((control, i) => mark(control, state?.details.reason === REASONS[i]));
    mark(overrule, !!state && state.details.correct === !state.graded);
    if (state) overrule.lastElementChild!.textContent = `overrule: the answer is ${state.graded ? "wrong" : "right"}`;
    if (document.activeElement !== note) note.value = state?.details.note ?? "";
  };
  return bar;
}
