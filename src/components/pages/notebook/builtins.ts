// What a cell has at hand with no import. A library is fetched when a cell first names it.
import {html, svg} from "htl";
import {Generators, Mutable, resize} from "observablehq:stdlib";
import type {Report} from "../../../lib/report/report.js";
import * as kit from "../../index.js";
import {studyOf} from "../../kit/comparison.js";
import {drawFrom} from "../../kit/own.js";
import {loadKatexStyle} from "../../traces/katex-style.js";

/** Each cell has its own of these. */
export const CELL_NAMES = ["display", "view", "sql"];

export function builtins(report: Report, column: Element): Record<string, () => unknown> {
  drawFrom(report);
  const values = {...kit, study: studyOf(report), html, svg, Generators, Mutable, resize};
  return {
    ...Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value])),
    Plot: () => import("@observablehq/plot"),
    d3: () => import("d3"),
    aq: async () => (await import("arquero/dist/arquero.min.js")).default,
    Inputs: () => import("@observablehq/inputs"),
    tex,
    width: () => Generators.width(column),
    dark: () => Generators.dark()
  };
}

/** A mistyped `length` or `top` must be an error, and not some property of the window. */
export function browserGlobal(name: string): unknown {
  const offered = /^([A-Z]\w*|location|history|localStorage|structuredClone|queueMicrotask|globalThis)$/.test(name);
  if (offered && name in window) return Reflect.get(window, name);
  throw new ReferenceError(`${name} is not defined`);
}

let formulas: Promise<(tex: string, display: boolean) => HTMLElement> | undefined;

export function loadFormulas(): NonNullable<typeof formulas> {
  formulas ??= Promise.all([import("../../traces/formula.js"), loadKatexStyle()]).then(
    ([{formulaNode}]) =>
      (tex, display) =>
        formulaNode({start: 0, end: tex.length, tex, display}, tex)
  );
  return formulas;
}

async function tex(): Promise<unknown> {
  const typeset = await loadFormulas();
  const tag =
    (display: boolean) =>
    (strings: TemplateStringsArray, ...values: unknown[]) =>
      typeset(String.raw(strings, ...values), display);
  return Object.assign(tag(false), {block: tag(true)});
}
