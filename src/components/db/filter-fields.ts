import {extent, groups, rollup, sum} from "d3-array";
import {html} from "htl";
import type {Condition, Filter} from "../../lib/model/filter.js";
import type {Report} from "../../lib/report/report.js";
import type {BenchmarkSummary} from "../../lib/report/schema.js";
import {columnNamed} from "../../lib/report/sql/filter.js";
import {MOST_GROUPS, sampleGroups, type GroupKey} from "../../lib/report/sql/groups.js";
import {choosableColumns} from "../../lib/report/sql/samples.js";
import {choice, choices, searchBox} from "../ui/controls.js";
import {count} from "../ui/format.js";
import {empty, slot} from "../ui/states.js";
import type {ChangeCondition} from "./filter-control.js";
import {matchingProblems, queryOn} from "./query.js";

const LONGEST_LABEL = 60;

type Change = (condition: Condition | null) => void;

/** A field for each of the problems' columns. */
export async function problemFields(
  report: Report,
  benchmark: string,
  current: () => Filter,
  change: ChangeCondition
): Promise<Node> {
  // DuckDB starts while the reader chooses. If it cannot, the first real condition says so.
  matchingProblems(report, benchmark, new Map([["", [""]]])).catch(() => {});
  const problems = await report.problems(benchmark);
  const pairs = problems.flatMap(({question, columns}) =>
    Object.entries({...columns, ...(question !== null && {question})})
  );
  const fields = groups(pairs, ([name]) => name).map(([name, own]) => {
    const values = own.map(([, value]) => value);
    const counts = name === "question" ? null : rollup(values, ({length}) => length, String);
    return field(name, {counts, values}, current().get(name), (condition) => change(name, condition));
  });
  if (fields.length) return html`<div>${fields}</div>`;
  return empty(
    "These problems have nothing to filter on.",
    "Add a problem set with columns such as subject or level, using --problems."
  );
}

/** A menu of the samples' columns, and a field for the one that is chosen. */
export function sampleFields(
  report: Report,
  summary: BenchmarkSummary,
  current: () => Filter,
  change: ChangeCondition
): Node {
  const ownColumns = report.manifest.sampleColumns;
  const names = choosableColumns(ownColumns).map(({name}) => name);
  const menu = choice("Column", names, {
    menu: true,
    value: [...current().keys()].at(-1) ?? (ownColumns?.length ? undefined : "finish")
  });
  const place = slot(undefined, {height: 80, what: "Reading the samples"});
  const fieldOf = (name: string) =>
    sampleField(report, summary, name, current().get(name), (condition) => change(name, condition));
  menu.addEventListener("input", () => place.show(fieldOf(menu.value)));
  void place.show(fieldOf(menu.value));
  return html`<div>${menu}${place}</div>`;
}

/** What a column of the samples holds, and the field for a condition on it. */
export async function sampleField(
  report: Report,
  summary: BenchmarkSummary,
  name: string,
  condition: Condition | undefined,
  change: Change
): Promise<Node> {
  const ownColumns = report.manifest.sampleColumns;
  const {step, total, counts} = await sampleGroups(
    queryOn(report, summary.name),
    {summary, ownColumns, filters: []},
    name
  );
  const known = counts.filter(({key}) => key !== null);
  if (known.length === 0) return html`<p class="muted">No sample of ${summary.name} has a value of ${name}.</p>`;
  const sizes = rollup(
    known,
    (runs) => sum(runs, ({samples}) => samples),
    ({key}) => String(key)
  );
  const values = known.flatMap(({least, most}) => [least, most]);
  // Ticks cannot show limits.
  const hasLimits = condition && !Array.isArray(condition);
  return html`<div>
    <p class="muted">${columnNamed(name, ownColumns).about}.</p>
    ${field(name, {counts: !hasLimits && step === null && total <= MOST_GROUPS + 1 ? sizes : null, values}, condition, change)}
  </div>`;
}

/** Boxes where a column has few values, limits for other numbers, and a search for other text. */
function field(
  name: string,
  {counts, values}: {counts: Map<string, number> | null; values: GroupKey[]},
  condition: Condition | undefined,
  change: Change
): HTMLElement {
  const few = counts && counts.size <= MOST_GROUPS && [...counts.keys()].every(({length}) => length <= LONGEST_LABEL);
  if (few) return boxes(name, counts, Array.isArray(condition) ? condition : [], change);
  if (values.every((value) => typeof value === "number"))
    return limits(name, extent(values), Object(condition), change);
  const control = searchBox(`${name} contains`);
  control.value = Object(condition).contains ?? "";
  control.addEventListener("input", () => change(control.value ? {contains: control.value} : null));
  return control;
}

function boxes(name: string, counts: Map<string, number>, value: string[], change: Change): HTMLElement {
  const items = [...counts.keys()].sort(new Intl.Collator("en", {numeric: true}).compare);
  const format = (item: string) => html.fragment`${item} <span class="muted">(${count(counts.get(item))})</span>`;
  const control = choices(name, items, {value, format});
  control.addEventListener("input", () => change(control.value.length ? [...control.value] : null));
  return control;
}

function limits(
  name: string,
  [least, most]: (number | undefined)[],
  start: {min?: number; max?: number},
  change: Change
): HTMLElement {
  const box = (end: string, value?: number, hint?: number) =>
    html<HTMLInputElement>`<input
      type="number"
      step="any"
      aria-label="${name} ${end}"
      value=${value}
      placeholder=${hint}
    />`;
  const inputs = [box("from", start.min, least), box("to", start.max, most)];
  const oninput = () => {
    const [min, max] = inputs.map(({value}) => (value === "" ? undefined : +value));
    change((min ?? max) === undefined ? null : {min, max});
  };
  return html`<fieldset class="field" oninput=${oninput}>
    <legend>${name}</legend>
    <div>${inputs[0]} to ${inputs[1]}</div>
  </fieldset>`;
}
