// Small things that several steps use.
import {html} from "htl";
import type {Control} from "../ui/controls.js";
import {count} from "../ui/format.js";
import {getParam, setParams} from "../ui/url.js";

/** Says why a step shows something other than the study. */
export function standIn(why: string, instead: string): HTMLElement {
  return html`<p class="notice">${why}, so ${instead}.</p>`;
}

/** Counts repeats, in the address: once, `many` times, and start again. At the most, only Clear does anything. */
export function repeatButtons(verb: string, param: string, many: number, most: number): Control<number> {
  const set = (value: number): void => {
    control.value = Math.min(most, value);
    setParams({[param]: control.value || null});
    control.dispatchEvent(new Event("input", {bubbles: true}));
  };
  const add = (more: number) => () => set(control.value + more);
  const control: Control<number> = html`<div class="buttons">
    <button class="primary" onclick=${add(1)}>${verb} once</button>
    <button onclick=${add(many)}>${many} times</button>
    <button class="quiet" onclick=${() => set(0)}>Clear</button>
  </div>`;
  let times = 0;
  const [once, more] = control.querySelectorAll("button");
  // Figures that share their draws set one another's value.
  Object.defineProperty(control, "value", {
    get: () => times,
    set(value: number) {
      times = value;
      once.ariaDisabled = more.ariaDisabled = `${times >= most}`;
      once.title = more.title = times >= most ? `That is the most, ${count(most)}. Clear starts again.` : "";
    }
  });
  control.value = Math.min(most, Math.max(0, parseInt(getParam(param) ?? "") || 0));
  return control;
}

/** Cut to fit. */
export function clipped(text: string, length: number): string {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.length > length ? `${characters.slice(0, Math.max(1, length - 1)).join("")}…` : characters.join("");
}
