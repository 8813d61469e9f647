import {html} from "htl";
import {describeCondition, withCondition, type Condition, type Filter} from "../../lib/model/filter.js";
import {slot} from "../ui/states.js";

export type ChangeCondition = (name: string, condition: Condition | null) => void;

export interface FilterControl extends HTMLElement {
  /** Setting it shows its conditions. */
  filter: Filter;
}

/** A button that opens fields for conditions, and a chip for each condition. It fetches nothing until it is opened. */
export function filterControl(
  what: "problems" | "samples",
  fields: (current: () => Filter, change: ChangeCondition) => Promise<Node>,
  onChange: (filter: Filter) => void
): FilterControl {
  let filter: Filter = new Map();
  const chips = html`<span style="display: contents"></span>`;
  const panel = html`<div popover role="group" aria-label="Conditions on ${what}"></div>`;
  const button = html<HTMLButtonElement>`<button onclick=${open}>Filter ${what}…</button>`;
  const change: ChangeCondition = (name, condition) => onChange(withCondition(filter, name, condition));
  button.popoverTargetElement = panel;
  panel.addEventListener("input", (event) => event.stopPropagation());
  panel.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    // In a search box, Escape would clear the condition instead.
    event.preventDefault();
    panel.hidePopover();
  });

  function open(): void {
    const {left, bottom} = button.getBoundingClientRect();
    panel.style.top = `${bottom + scrollY + 6}px`;
    panel.style.left = `max(1rem, min(${left}px, 100vw - 36rem))`;
    panel.replaceChildren(
      slot(
        fields(() => filter, change),
        {height: 80}
      )
    );
  }

  function show(next: Filter): void {
    filter = next;
    chips.replaceChildren(
      ...Array.from(filter, ([name, condition]) => {
        const text = describeCondition(name, condition);
        const remove = () => (change(name, null), button.focus());
        return html`<button class="chip" aria-label="Remove ${text}" onclick=${remove}>${text} ✕</button>`;
      })
    );
  }

  const element = html`<div class="filter ${what}-filter">${button}${panel}${chips}</div>`;
  return Object.defineProperty(element, "filter", {get: () => filter, set: show}) as FilterControl;
}
