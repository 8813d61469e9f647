// The table `cot_curves` of SQL, which is also what `passk export cot` writes.
import {Refusal} from "../../refusal.js";
import type {Report, Summaries} from "../report.js";
import {studyCot} from "../review/cot-stats.js";
import type {BenchmarkSummary} from "../schema.js";
import {column, type Column} from "../sql/column.js";
import {BENCHMARK, RUN} from "../sql/samples.js";
import {verdictsOf} from "../verdicts.js";
import type {Table} from "./table.js";

export const COT_COLUMNS: Column[] = [
  BENCHMARK,
  RUN,
  column("k", "INTEGER", "Samples per problem"),
  column("estimate", "DOUBLE", "CoT-pass@k, with ambiguous traces as invalid"),
  column("lower", "DOUBLE", "The lower edge of its 95% band"),
  column("upper", "DOUBLE", "The upper edge"),
  column("ambiguous_as_valid", "DOUBLE", "The estimate with ambiguous traces as valid"),
  column("problems", "INTEGER", "The run’s problems"),
  column("problems_read", "INTEGER", "How many of them the estimate rests on"),
  column("labelled_by", "VARCHAR", "people, model, or people and model"),
  column("parent", "VARCHAR", "The run that it is compared against, where both are read"),
  column("difference", "DOUBLE", "The run’s minus the parent’s, on the problems that both have"),
  column("difference_lower", "DOUBLE", "The lower edge of its 95% band"),
  column("difference_upper", "DOUBLE", "The upper edge"),
  column("difference_labelled_by", "VARCHAR", "Whose labels the difference rests on"),
  column("verdicts", "VARCHAR", "Whose verdicts count, before reviewers’ overrulings")
];

export async function cotRows(
  report: Summaries,
  summaries: readonly BenchmarkSummary[]
): Promise<Record<string, unknown>[]> {
  return (await studyCot(report, summaries)).flatMap(({benchmark, run, cot, parent, difference}) => {
    const [summary] = summaries.filter(({name}) => name === benchmark);
    const verdicts = verdictsOf(summary, ...summary.runs.filter((each) => each.run === run));
    if (!cot) return [];
    return cot.k.map((k, i) => {
      const j = difference?.k.indexOf(k) ?? -1;
      return {
        ...{benchmark, run, k, estimate: cot.estimate[i], lower: cot.lower?.[i], upper: cot.upper?.[i], verdicts},
        ...{ambiguous_as_valid: cot.ambiguousAsValid.estimate[i]},
        ...{problems: cot.problems, problems_read: cot.problemsRead, labelled_by: cot.labelledBy},
        ...(difference &&
          j >= 0 && {
            parent,
            difference: difference.estimate[j],
            difference_lower: difference.lower?.[j],
            difference_upper: difference.upper?.[j],
            difference_labelled_by: difference.labelledBy
          })
      };
    });
  });
}

export async function cotTable(report: Report, summaries: BenchmarkSummary[]): Promise<Table> {
  const rows = await cotRows(report, summaries);
  if (rows.length === 0) {
    throw new Refusal(
      "These runs have no estimate of CoT-pass@k yet.",
      "Label the first 10 problems of the queue on the Review page, or run passk judge --queue estimate."
    );
  }
  return {
    columns: {...Object.fromEntries(COT_COLUMNS.map(({name, type}) => [name, type])), simulated: "BOOLEAN"},
    rows: rows.map((row) => ({...row, simulated: report.manifest.simulated}))
  };
}
