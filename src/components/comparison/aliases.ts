// Addresses that name a comparison by the keys of one page.
import {parentOn, readComparison, runsOn, type Outline} from "../../lib/model/comparison.js";
import {getParam, setParams} from "../ui/url.js";

/** Rewrites the address in the keys that all pages share. */
export function resolveAliases(outline: Outline): void {
  const page = /(\w+)(\.html)?$/.exec(location.pathname)?.[1];
  const byDefault = (key: string, value?: string | null) => {
    if (value != null && getParam(key) === null) setParams({[key]: value});
  };
  const take = (alias: string): string | null => {
    const value = getParam(alias);
    if (value !== null) setParams({[alias]: null});
    return value;
  };

  // A problem's id, or a list of them, without a benchmark is of the first.
  if (["problem", "problems", "scope"].some(getParam) && (page === "traces" || page === "review"))
    byDefault("benchmark", outline.benchmarks[0].name);
  // Nor does a filter move to a default that was declared after the link was made.
  if (outline.defaultBenchmark && getParam("where"))
    byDefault("benchmark", readComparison({...outline, defaultBenchmark: undefined}).benchmark);
  // Beside `problem`, the Traces page has `run` for the trace that is open.
  if (page !== "traces" || getParam("problem") === null) byDefault("compare", take("run"));
  if (page === "traces") {
    byDefault("compare", take("pair"));
    // A solved set, or an order by change, that names no run is of the first pair.
    const benchmark = getParam("benchmark") ?? outline.benchmarks[0].name;
    if (getParam("solved") || /^-?change$/.test(getParam("sort") ?? "")) {
      if (outline.defaultBenchmark) byDefault("benchmark", benchmark);
      byDefault(
        "compare",
        runsOn(outline, benchmark).find((run) => parentOn(outline, benchmark, run) !== null)
      );
    }
  }

  const label = take("comparison") ?? take("examples");
  for (const {name: benchmark, runs} of label === null ? [] : outline.benchmarks) {
    for (const run of runs) {
      const parent = parentOn(outline, benchmark, run);
      const labels = parent
        ? [`${run} against ${parent} on ${benchmark}`, `${parent} and ${run} (${benchmark})`]
        : [`${run} on ${benchmark}`, `${run} (${benchmark})`];
      if (labels.some((each) => each === label)) return setParams({benchmark, compare: run});
    }
  }
  byDefault("compare", label);
}
