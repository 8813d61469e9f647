import {figure, type FigureOptions} from "../ui/figure.js";

export type View = Pick<FigureOptions, "title" | "chart"> & Partial<Omit<FigureOptions, "controls" | "wide">>;

/** A figure that is drawn again from `view` whenever one of its controls changes, or `refresh` is called. */
export function liveFigure(
  from: FigureOptions["from"],
  controls: HTMLElement,
  view: () => View
): HTMLElement & {refresh(): void} {
  const element = figure({from, controls, ...view()});
  const refresh = (): void => element.update(view());
  element.querySelector(".figure-title")!.setAttribute("aria-live", "polite");
  controls.addEventListener("input", refresh);
  return Object.assign(element, {refresh});
}
