import type {Report} from "../report.js";
import type {BenchmarkSummary} from "../schema.js";
import {studyStats} from "../stats.js";
import type {Table} from "./table.js";

/** A row for each run and k, with the run's lead over its parent where both have that many samples. */
export function curvesTable({manifest}: Report, summaries: BenchmarkSummary[]): Table {
  const {runs, comparisons} = studyStats(manifest.runs, summaries);
  const rows = runs.flatMap(({benchmark, run, problems, k, pass, lower, upper, maj, passAll}) => {
    const versus = comparisons.find((comparison) => comparison.benchmark === benchmark && comparison.run === run);
    return k.map((k, i) => {
      const j = versus?.k.indexOf(k) ?? -1;
      return {
        ...{benchmark, run, problems, k, pass: pass[i], pass_lower: lower?.[i], pass_upper: upper?.[i]},
        ...{maj: maj?.[i], pass_all: passAll[i], simulated: manifest.simulated},
        ...(versus &&
          j >= 0 && {
            parent: versus.parent,
            paired_problems: versus.problems,
            difference: versus.difference[j],
            difference_lower: versus.lower?.[j],
            difference_upper: versus.upper?.[j]
          })
      };
    });
  });
  return {
    columns: {
      benchmark: "text",
      run: "text",
      problems: "whole",
      k: "whole",
      pass: "number",
      pass_lower: "number",
      pass_upper: "number",
      maj: "number",
      pass_all: "number",
      parent: "text",
      paired_problems: "whole",
      difference: "number",
      difference_lower: "number",
      difference_upper: "number",
      simulated: "boolean"
    },
    rows
  };
}
