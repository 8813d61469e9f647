import {html} from "htl";
import type {AnswerGroup} from "../../lib/report/answers.js";
import {sum} from "../../lib/stats/count.js";
import {count, plural} from "../ui/format.js";

const SHOWN = 4;

/** A run's commonest answers, and always a correct one. Each is a button that opens a sample which gave it. */
export function answerBars(groups: AnswerGroup[], colour: string, onPick: (group: AnswerGroup) => void): HTMLElement {
  const size = (some: AnswerGroup[]) => sum(some.map(({samples}) => samples.length));
  const total = size(groups);
  const bar = (group: AnswerGroup) => {
    const {answer, correct, samples} = group;
    const style = {width: `max(2px, ${(100 * samples.length) / total}%)`, background: correct ? colour : "var(--edge)"};
    const name = answer === null ? html`<em>${correct ? "correct" : "no answer"}</em>` : html`<code>${answer}</code>`;
    return html`<button class="answer-bar" title=${answer} onclick=${() => onPick(group)}>
      <span>${correct ? "✓" : "✕"} ${name}</span><span class="meter"><span style=${style}></span></span
      ><span class="number">${count(samples.length)}</span>
    </button>`;
  };
  const isShown = ({correct}: AnswerGroup, i: number) =>
    (correct && i === groups.findIndex((group) => group.correct)) || i < SHOWN || groups.length === SHOWN + 1;
  const rest = groups.filter((group, i) => !isShown(group, i));
  const more = html`<details>
    <summary>${plural(rest.length, "more answer")}, in ${plural(size(rest), "sample")}</summary>
  </details>`;
  more.addEventListener("toggle", () => more.append(html`<div>${rest.map(bar)}</div>`), {once: true});
  return html`<div class="answers">${groups.filter(isShown).map(bar)}${rest.length ? more : null}</div>`;
}
