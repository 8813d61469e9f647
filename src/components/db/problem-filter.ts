import {filterJson, parseFilter} from "../../lib/model/filter.js";
import type {Report} from "../../lib/report/report.js";
import type {Control} from "../ui/controls.js";
import {getParam, setParams} from "../ui/url.js";
import {filterControl, type FilterControl} from "./filter-control.js";
import {matchingProblems} from "./query.js";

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
  function apply(): ProblemFilter {
    const filter = parseFilter(getParam("where"));
    return Object.assign(element, {filter, value: matchingProblems(report, benchmark, filter)});
  }
  return apply();
}
