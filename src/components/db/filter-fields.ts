import {groups, rollups} from "d3";
import {html} from "htl";
import type {Scalar} from "../../lib/model/study.js";
import type {ProblemRow} from "../../lib/report/schema.js";
import {filterValues, type Condition, type Filter} from "../../lib/report/sql/filter.js";
import {choices, searchBox} from "../ui/controls.js";
import {count} from "../ui/format.js";
import {empty} from "../ui/states.js";

const MOST_BOXES = 24;
const LONGEST_LABEL = 60;

type Change = (condition: Condition | null) => void;

/** A field for each column: boxes where it has few values, limits for other numbers, and a search for other text. */
export function filterFields(
  problems: ProblemRow[],
  filter: Filter,
  change: (name: string, condition: Condition | null) => void
): HTMLElement {
  const fields = groups(problems.flatMap(filterValues), ([name]) => name).map(([name, pairs]) => {
    const values = pairs.map(([, value]) => value);
    const distinct = new Set(values.map(String));
    const few = distinct.size <= MOST_BOXES && [...distinct].every(({length}) => length <= LONGEST_LABEL);
    const field =
      few && name !== "question" ? boxes : values.every((value) => typeof value === "number") ? limits : search;
    return field(name, values, Object(filter.get(name)), (condition) => change(name, condition));
  });
  if (fields.length) return html`<div>${fields}</div>`;
  return empty(
    "These problems have nothing to filter on.",
    "Add a problem set with columns such as subject or level, using --problems."
  );
}

function boxes(name: string, values: Scalar[], current: Condition, change: Change): HTMLElement {
  const counts = new Map(rollups(values, ({length}) => length, String));
  const items = [...counts.keys()].sort(new Intl.Collator("en", {numeric: true}).compare);
  const format = (item: string) => html.fragment`${item} <span class="muted">(${count(counts.get(item))})</span>`;
  const control = choices(name, items, {value: Array.isArray(current) ? current : [], format});
  control.addEventListener("input", () => change(control.value.length ? [...control.value] : null));
  return control;
}

function limits(name: string, values: Scalar[], current: Condition, change: Change): HTMLElement {
  const sorted = Float64Array.from(values as number[]).sort();
  const start = current as {min?: number; max?: number};
  const box = (end: string, value?: number, hint?: number) =>
    html<HTMLInputElement>`<input
      type="number"
      step="any"
      aria-label="${name} ${end}"
      value=${value}
      placeholder=${hint}
    />`;
  const inputs = [box("from", start.min, sorted[0]), box("to", start.max, sorted.at(-1))];
  const oninput = () => {
    const [min, max] = inputs.map(({value}) => (value === "" ? undefined : +value));
    change((min ?? max) === undefined ? null : {min, max});
  };
  return html`<fieldset class="field" oninput=${oninput}>
    <legend>${name}</legend>
    <div>${inputs[0]} to ${inputs[1]}</div>
  </fieldset>`;
}

function search(name: string, _: Scalar[], current: Condition, change: Change): HTMLElement {
  const control = searchBox(`${name} contains`);
  if ("contains" in current) control.value = current.contains;
  control.addEventListener("input", () => change(control.value ? {contains: control.value} : null));
  return control;
}
