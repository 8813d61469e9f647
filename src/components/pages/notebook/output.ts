// How values and errors appear. A value is a node or text, and is never read as markup.
import {html} from "htl";
import {Inspector, RuntimeError} from "observablehq:runtime";
import {CellError, type Hole} from "../../../lib/notebook/holes.js";
import {renderProse} from "../../../lib/notebook/prose.js";
import {siteUrl} from "../../ui/links.js";
import {loadFormulas} from "./builtins.js";

export function blockNode(value: unknown): Node {
  if (value instanceof Node) return value;
  const node = html`<div></div>`;
  new Inspector(node).fulfilled(value);
  return node;
}

export function inlineNodes(value: unknown): (Node | string)[] {
  const many = typeof value === "object" && value !== null && !(value instanceof Node) && Symbol.iterator in value;
  return (many ? [...(value as Iterable<unknown>)] : [value]).map((part) =>
    part instanceof Node ? part : inlineText(part)
  );
}

/** A record shows its fields, where JavaScript would write "[object Object]". */
function inlineText(value: unknown): string {
  if (`${value}` !== "[object Object]") return `${value}`;
  return `{${Object.entries(value as object)
    .map(([key, field]) => `${key}: ${field}`)
    .join(", ")}}`;
}

/** Writes prose, and gives the place of each of its holes. */
export function writeProse(into: HTMLElement, source: string): {hole: Hole; place: HTMLElement}[] {
  const {html: markup, holes} = renderProse(source, siteUrl(""));
  into.innerHTML = markup;
  for (const node of into.querySelectorAll<HTMLElement>("[data-formula]")) {
    const [tex, display] = [node.textContent ?? "", node.dataset.formula === "display"];
    void loadFormulas().then((typeset) => node.replaceWith(typeset(tex, display)));
  }
  return holes.flatMap((hole, i) => {
    const place = into.querySelector<HTMLElement>(`[data-value="${i}"]`);
    return place ? {hole, place} : [];
  });
}

/** An error of the cell's own, with its line. One that belongs to another cell is only pointed to. */
export function errorNode(error: unknown, inputs: ReadonlyMap<string, number>, script: string): HTMLElement {
  let message = error instanceof Error ? error.message : String(error);
  let line = error instanceof CellError ? error.line : lineInStack(error, script);
  if (error instanceof RuntimeError) {
    const {input = ""} = error;
    const own = !input || message.startsWith(`${input} is `);
    if (!own)
      return html`<span class="cell-waiting" title=${message}>Needs <code>${input}</code>, which failed.</span>`;
    line = inputs.get(input);
    if (message === "circular definition") message = "This cell needs its own result, by way of the names it reads.";
  }
  return html`<span class="cell-error" role="alert">${line ? `Line ${line}: ` : ""}${message}</span>`;
}

/** DuckDB has the line in its message. */
function lineInStack(error: unknown, script: string): number | undefined {
  if (!(error instanceof Error)) return undefined;
  const found = new RegExp(`${script}:(\\d+)`).exec(error.stack ?? "") ?? /^LINE (\d+):/m.exec(error.message);
  return found ? Number(found[1]) : undefined;
}
