// Small things that several steps use.
import {html} from "htl";
import type {Report} from "../../../lib/report/report.js";
import {figure, type Figure, type FigureOptions} from "../../ui/figure.js";
import {getParam, setParams} from "../../ui/url.js";

export type View = Partial<Omit<FigureOptions, "controls" | "wide">> & Pick<FigureOptions, "title" | "chart">;

/** A figure that is drawn again from `view` whenever one of its controls changes, or `refresh` is called. */
export function liveFigure(
  from: Report | "paper" | "simulation",
  controls: HTMLElement,
  view: () => View
): Figure & {refresh(): void} {
  const element = figure({from, controls, ...view()});
  const refresh = (): void => element.update(view());
  element.querySelector(".figure-title")!.setAttribute("aria-live", "polite");
  controls.addEventListener("input", refresh);
  return Object.assign(element, {refresh});
}

/** Says why a step shows something other than the study. */
export function standIn(why: string, instead: string): HTMLElement {
  return html`<p class="notice">${why}, so ${instead}.</p>`;
}

/** How many times something has been repeated. It lives in the address. */
export class Repeats extends EventTarget {
  value: number;

  constructor(
    private readonly param: string,
    readonly most: number
  ) {
    super();
    this.value = Math.min(most, Math.max(0, parseInt(getParam(param) ?? "") || 0));
  }

  set(value: number): void {
    this.value = Math.min(this.most, value);
    setParams({[this.param]: this.value || null});
    this.dispatchEvent(new Event("change"));
  }

  /** Once, many times, and start again. Past the most, a press starts again too. */
  buttons(verb: string, many: number): HTMLElement {
    const add = (more: number) => () => this.set(this.value < this.most ? this.value + more : more);
    return html`<div class="buttons">
      <button class="primary" onclick=${add(1)}>${verb} once</button>
      <button onclick=${add(many)}>${many} times</button>
      <button class="quiet" onclick=${() => this.set(0)}>Clear</button>
    </div>`;
  }
}

/** Cut to fit. */
export function clipped(text: string, length: number): string {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.length > length ? `${characters.slice(0, Math.max(1, length - 1)).join("")}…` : characters.join("");
}
