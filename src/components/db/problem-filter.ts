import {html} from "htl";
import type {Report} from "../../lib/report/report.js";
import {describeCondition, filterJson, parseFilter, type Condition, type Filter} from "../../lib/report/sql/filter.js";
import type {Control} from "../ui/controls.js";
import {count} from "../ui/format.js";
import {slot} from "../ui/states.js";
import {getParam, setParams} from "../ui/url.js";
import {matchingProblems} from "./query.js";

export interface ProblemFilter extends Control<Promise<string[] | null>> {
  /** Its conditions, to describe them or to apply them to another benchmark. */
  filter: Filter;
}

/**
 * A filter on any column of a benchmark's problems, kept in the URL as `where`. Its value resolves to the matching
 * ids, or at once to null when there is no condition. It fetches nothing until it is opened or has a condition.
 */
export function problemFilter(report: Report, benchmark: string): ProblemFilter {
  const filter = parseFilter(getParam("where"));
  const chips = html`<span style="display: contents"></span>`;
  const status = html`<span class="muted" role="status"></span>`;
  const panel = html`<div popover role="group" aria-label="Conditions on problems"></div>`;
  const button = html<HTMLButtonElement>`<button onclick=${open}>Filter problems…</button>`;
  const element = html<ProblemFilter>`<div class="problem-filter">${button}${panel}${chips}${status}</div>`;
  button.popoverTargetElement = panel;
  panel.addEventListener("input", (event) => event.stopPropagation());
  panel.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    // In a search box, Escape would clear the condition instead.
    event.preventDefault();
    panel.hidePopover();
  });
  element.filter = filter;

  function open(): void {
    const {left, bottom} = button.getBoundingClientRect();
    panel.style.top = `${bottom + scrollY + 6}px`;
    panel.style.left = `max(1rem, min(${left}px, 100vw - 36rem))`;
    const fields = Promise.all([import("./filter-fields.js"), report.problems(benchmark)]).then(
      ([{filterFields}, problems]) => filterFields(problems, filter, change)
    );
    panel.replaceChildren(slot(fields, {height: 80}));
    // DuckDB starts while the reader chooses. If it cannot, the first real condition says so.
    matchingProblems(report, benchmark, new Map([["", [""]]])).catch(() => {});
  }

  function change(name: string, condition: Condition | null): void {
    if (condition) filter.set(name, condition);
    else filter.delete(name);
    setParams({where: filterJson(filter)});
    apply();
    element.dispatchEvent(new Event("input", {bubbles: true}));
  }

  function apply(): void {
    chips.replaceChildren(
      ...Array.from(filter, ([name, condition]) => {
        const text = describeCondition(name, condition);
        const remove = () => (change(name, null), button.focus());
        return html`<button class="chip" aria-label="Remove ${text}" onclick=${remove}>${text} ✕</button>`;
      })
    );
    const value = (element.value = matchingProblems(report, benchmark, filter));
    const total = report.manifest.benchmarks.find(({name}) => name === benchmark)?.problems;
    const say = (text: string, busy = false) => {
      if (value !== element.value) return;
      status.textContent = text;
      status.setAttribute("aria-busy", String(busy));
    };
    say(filter.size ? "Filtering…" : "", true);
    value.then(
      (ids) => say(ids ? `${count(ids.length)} of ${count(total)}` : ""),
      (error) => say(`The filter failed: ${error.message}`)
    );
  }

  apply();
  return element;
}
