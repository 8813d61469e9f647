import type {Report} from "../report.js";
import type {BenchmarkSummary} from "../schema.js";
import {studyStats} from "../stats.js";
import {VERDICT_COLUMNS, type Table} from "./table.js";

/** A row for each run and k, with the run's lead over its parent where both have that many samples. */
export function curvesTable({manifest}: Report, summaries: BenchmarkSummary[]): Table {
  const {runs, comparisons} = studyStats(manifest.runs, summaries);
  const rows = runs.flatMap(
    ({benchmark, run, problems, k, pass, lower, upper, maj, passAll, verdicts, overrulingsNotCounted}) => {
      const versus = comparisons.find((comparison) => comparison.benchmark === benchmark && comparison.run === run);
      return k.map((k, i) => {
        const j = versus?.k.indexOf(k) ?? -1;
        return {
          ...{benchmark, run, problems, k, pass: pass[i], pass_lower: lower?.[i], pass_upper: upper?.[i]},
          ...{maj: maj?.[i], pass_all: passAll[i], simulated: manifest.simulated},
          ...{verdicts, overrulings_not_counted: overrulingsNotCounted},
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
    }
  );
  return {
    columns: {
      benchmark: "VARCHAR",
      run: "VARCHAR",
      problems: "INTEGER",
      k: "INTEGER",
      pass: "DOUBLE",
      pass_lower: "DOUBLE",
      pass_upper: "DOUBLE",
      maj: "DOUBLE",
      pass_all: "DOUBLE",
      parent: "VARCHAR",
      paired_problems: "INTEGER",
      difference: "DOUBLE",
      difference_lower: "DOUBLE",
      difference_upper: "DOUBLE",
      simulated: "BOOLEAN",
      ...VERDICT_COLUMNS
    },
    rows
  };
}
