import {html} from "htl";
import {filterJson, parseFilter} from "../../lib/model/filter.js";
import type {Report} from "../../lib/report/report.js";
import type {Control} from "../ui/controls.js";
import {getParam, setParams} from "../ui/url.js";
import {filterControl, type FilterControl} from "./filter-control.js";
import {matchingProblems} from "./query.js";
import {count} from "../ui/format.js";
import {slot} from "../ui/states.js";

export type ProblemFilter = FilterControl & Control<Promise<string[] | null>>;

/**
 * The filter on problems alone, for a page that does without the comparison's control. It is kept in the URL as
 * `where`. Its value resolves to the matching ids, or at once to null when there is no condition.
 */
export function problemFilter(report: Report, benchmark: string): ProblemFilter {
  const element = filterControl(
    "problems",
    async (...rest) => (await import("./filter-fields.js")).problemFields(report, benchmark, ...rest),
    (filter) => {
      setParams({where: filterJson(filter)});
      apply().dispatchEvent(new Event("input", {bubbles: true}));
    }
  );
  const total = report.manifest.benchmarks.find(({name}) => name === benchmark)?.problems;
  const status = element.appendChild(slot());
  function apply(): ProblemFilter {
    const filter = parseFilter(getParam("where"));
    const value = matchingProblems(report, benchmark, filter);
    void status.show(
      value.then((ids) => html`<span class="muted">${ids && `${count(ids.length)} of ${count(total)}`}</span>`)
    );
    return Object.assign(element, {filter, value});
  }
  return apply();
}
