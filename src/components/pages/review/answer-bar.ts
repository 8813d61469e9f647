// The answer and what goes with it, as buttons that show their keys.
import {html} from "htl";
import {JUDGEMENTS, NOTE_LIMIT, type Details, type Judgement} from "../../../lib/labels/label.js";
import {keyCap, reasonKeys} from "./keys.js";

/** Longer than the gap in a double tap, and shorter than any reading. */
const HOLD_MS = 400;

export interface AnswerBar extends HTMLElement {
  /** Null while there is nothing to answer. */
  show(state: {details: Details; reasoning?: Judgement; graded: boolean} | null): void;
  focusNote(): void;
  /** Passes on a note that is still being typed. */
  endNote(): void;
  /** Dims the answers for a moment, during which the bar is `aria-busy`. */
  hold(): void;
  /** Where the part that stays in the window begins. */
  top(): number;
}

interface Options {
  /** What each reason means, under its name. */
  reasons: Record<string, string>;
  /** Stands under the answers. */
  status: Node;
  /** A button does exactly what its key does. */
  press(key: string): void;
  onNote(note: string): void;
}

export function answerBar({reasons, status, press, onNote}: Options): AnswerBar {
  const button = (key: string, text: string, kind = "quiet", title?: string): HTMLButtonElement =>
    html<HTMLButtonElement>`<button class=${kind} title=${title} aria-keyshortcuts=${key} onclick=${() => press(key)}>
      <span aria-hidden="true">${keyCap(key)}</span> <span>${text}</span>
    </button>`;
  const names = Object.keys(reasons);
  const answers = JUDGEMENTS.map((value, i) => button(`${i + 1}`, value, `answer ${value}`));
  const causes = reasonKeys(names).map((key, i) => button(key, names[i], "quiet", reasons[names[i]]));
  const overrule = button("o", "overrule");
  const note = html<HTMLInputElement>`<input
    type="text"
    aria-label="Note"
    placeholder="n: add a note"
    maxlength=${NOTE_LIMIT}
  />`;
  let typed = false;
  const endNote = (): void => {
    if (!typed) return;
    typed = false;
    onNote(note.value.trim());
  };
  note.oninput = () => (typed = true);
  note.onblur = endNote;
  note.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) press("Escape");
  });

  const choices = html`<span class="answers">${answers}</span>`;
  const foot = html`<div class="answer-foot">
    <div role="group" aria-label="The reasoning is">
      ${choices}
      <span class="moves">${button("ArrowLeft", "back")}${button("ArrowRight", "skip")}${button("u", "undo")}</span>
    </div>
    ${status}
  </div>`;
  const bar = html<AnswerBar>`<div class="answer-bar">
    <div class="answer-marks">
      <div role="group" aria-label="Reason">${causes}</div>
      <div>${note}${overrule}</div>
    </div>
    ${foot}
  </div>`;
  bar.focusNote = () => note.focus();
  bar.endNote = endNote;
  bar.top = () => (bar.offsetHeight > 0 ? bar : foot).getBoundingClientRect().top;
  bar.hold = () => {
    bar.ariaBusy = "true";
    const dimmed = choices.animate({opacity: [0.4, 0.4]}, HOLD_MS);
    dimmed.onfinish = dimmed.oncancel = () => (bar.ariaBusy = null);
  };
  bar.show = (state) => {
    for (const control of [...answers, ...causes, overrule, note]) control.disabled = !state;
    const mark = (control: HTMLElement, on: boolean): void => control.setAttribute("aria-pressed", String(on));
    answers.forEach((control, i) => mark(control, state?.reasoning === JUDGEMENTS[i]));
    causes.forEach((control, i) => mark(control, state?.details.reason === names[i]));
    mark(overrule, !!state && state.details.correct === !state.graded);
    if (state) overrule.lastElementChild!.textContent = `overrule: the answer is ${state.graded ? "wrong" : "right"}`;
    if (!typed) note.value = state?.details.note ?? "";
  };
  return bar;
}
