// Each control has a `value` and fires `input`, so `view(control)` works. With `param`, its value lives in the URL.
import {html} from "htl";
import {getList, getParam, setParams, type Params} from "./url.js";

export interface Control<T> extends HTMLElement {
  value: T;
}

interface Options<T, Item = T> {
  /** The name of its URL parameter, which is left out at the default. */
  param?: string;
  /** The default. */
  value?: T;
  format?: (item: Item) => string;
}

/** One of several: a row of buttons where they are few and short, else a menu. */
export function choice<T extends string | number>(
  label: string,
  items: readonly T[],
  {param, value = items[0], format = String, menu}: Options<T> & {menu?: boolean} = {}
): Control<T> {
  const start = items.find((item) => String(item) === fromUrl(param)) ?? value;
  if (menu ?? (items.length > 4 || items.map((item) => format(item)).join("").length > 36)) {
    const select = html<HTMLSelectElement>`<select aria-label=${label}>
      ${items.map((item) => html`<option value=${String(item)}>${format(item)}</option>`)}
    </select>`;
    const show = (item: T) => (select.selectedIndex = items.indexOf(item));
    return control(field(label, select), {param, value, start, show, read: () => items[select.selectedIndex]});
  }
  const [element, inputs] = group(label, "radio", items, format);
  const show = (item: T) => inputs.forEach((input, i) => (input.checked = items[i] === item));
  return control(element, {param, value, start, show, read: () => items[inputs.findIndex(({checked}) => checked)]});
}

/** Any of several. */
export function choices(
  label: string,
  items: readonly string[],
  {param, value = items, format = String}: Omit<Options<readonly string[]>, "format"> & {format?: Format} = {}
): Control<readonly string[]> {
  const wanted = (param && getList(param)) || value;
  const [element, inputs] = group(label, "checkbox", items, format);
  return control(element, {
    param,
    value,
    start: items.filter((item) => wanted.includes(item)),
    show: (chosen) => inputs.forEach((input, i) => (input.checked = chosen.includes(items[i]))),
    read: () => items.filter((_, i) => inputs[i].checked)
  });
}

/** A slider over rising numbers, such as the powers of two. A number from the URL goes to the nearest. */
export function slider(
  label: string,
  stops: readonly number[],
  {param, value = stops[0], format = String}: Options<number> = {}
): Control<number> {
  const range = html<HTMLInputElement>`<input type="range" aria-label=${label} min="0" max=${stops.length - 1} />`;
  const output = html`<output aria-hidden="true"></output>`;
  const nearest = (to: number) => stops.reduce((a, b) => (Math.abs(b - to) < Math.abs(a - to) ? b : a));
  const asked = parseFloat(fromUrl(param) ?? "");
  return control(field(label, html`<span class="slider">${range}${output}</span>`), {
    param,
    value,
    start: nearest(Number.isNaN(asked) ? value : asked),
    show(stop) {
      range.valueAsNumber = stops.indexOf(nearest(stop));
      range.setAttribute("aria-valuetext", (output.textContent = format(stop)));
    },
    read: () => stops[range.valueAsNumber]
  });
}

export function toggle(label: string, {param, value = false}: Options<boolean> = {}): Control<boolean> {
  const box = html<HTMLInputElement>`<input type="checkbox" />`;
  const start = fromUrl(param) === null ? value : fromUrl(param) === "true";
  const show = (on: boolean) => (box.checked = on);
  const element = html`<label class="toggle">${box}${label}</label>`;
  return control(element, {param, value, start, show, read: () => box.checked});
}

export function searchBox(
  label: string,
  {param, placeholder = ""}: {param?: string; placeholder?: string} = {}
): Control<string> {
  const box = html<HTMLInputElement>`<input type="search" placeholder=${placeholder} spellcheck="false" />`;
  const show = (text: string) => box.value === text || (box.value = text);
  return control(field(label, box), {param, value: "", start: fromUrl(param) ?? "", show, read: () => box.value});
}

/** Controls side by side, wrapping on a phone. */
export function controlBar(...controls: (Node | null | false)[]): HTMLElement {
  return html`<div class="controls">${controls.filter(Boolean)}</div>`;
}

type Format = (item: string) => string | Node;

interface Binding<T> {
  param?: string;
  value: T;
  start: T;
  show(value: T): unknown;
  read(): T;
}

function control<T extends Params[string]>(element: HTMLElement, binding: Binding<T>): Control<T> {
  const {param, value: byDefault, start, show, read} = binding;
  const set = (value: T, dragging = false) => {
    show(value);
    if (param) setParams({[param]: String(value) === String(byDefault) ? null : value}, {dragging});
  };
  show(start);
  // A range fires `input` all through a drag, and `change` at its end.
  const fromRange = ({target}: Event) => (target as HTMLInputElement).type === "range";
  element.addEventListener("input", (event) => set(read(), fromRange(event)));
  element.addEventListener("change", (event) => fromRange(event) && set(read()));
  return Object.defineProperty(element, "value", {get: read, set}) as Control<T>;
}

function fromUrl(param?: string): string | null {
  return param ? getParam(param) : null;
}

function field(label: string, input: Node): HTMLElement {
  return html`<label class="field"><span>${label}</span>${input}</label>`;
}

let groups = 0;

function group<T>(
  label: string,
  type: "radio" | "checkbox",
  items: readonly T[],
  format: (item: T) => string | Node
): [HTMLElement, HTMLInputElement[]] {
  const name = `group-${groups++}`;
  const inputs = items.map((item) => html<HTMLInputElement>`<input type=${type} name=${name} value=${String(item)} />`);
  const element = html`<fieldset class="field">
    <legend>${label}</legend>
    <div class=${type === "radio" ? "segments" : "checks"}>
      ${items.map((item, i) => html`<label>${inputs[i]}<span>${format(item)}</span></label>`)}
    </div>
  </fieldset>`;
  return [element, inputs];
}
