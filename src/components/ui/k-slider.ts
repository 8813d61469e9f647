import {doublings, logSpaced} from "../../lib/stats/grid.js";
import {slider, type Control} from "./controls.js";
import {count} from "./format.js";
import {getParam} from "./url.js";

/** A slider that moves through `ks` about as the log axis does. It can also stop at the k in the URL, and at `marked`. */
export function kSlider(
  ks: readonly number[],
  {param = "k", value = ks.at(-1)!, marked = null as number | null, label = "Samples per problem, k"} = {}
): Control<number> {
  const chosen = new Set([...logSpaced(ks, 96), ...doublings(ks)]);
  const stops = ks.filter((k, i) => chosen.has(i) || k === marked || k === Number(getParam(param)));
  return slider(label, stops, {param, value, format: count});
}

/** Moves a slider as the reader would. */
export function slideTo(control: Control<number>, value: number): void {
  control.value = value;
  control.dispatchEvent(new Event("input"));
}
