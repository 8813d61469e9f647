import type {Report} from "../report.js";
import type {BenchmarkSummary} from "../schema.js";
import type {Table} from "./table.js";

/** A row for each label that stands and each selected sample that has the labelled text. The Review page imports it. */
export function labelsTable(report: Report, summaries: BenchmarkSummary[]): Table {
  async function* rows() {
    for (const label of [...(await report.labels()).values()].flat()) {
      const {benchmark, problem, trace, reviewer, time, reasoning, step, reason, note, blind, rule} = label;
      const runs = summaries.find(({name}) => name === benchmark)?.runs.map(({run}) => run);
      for (const sample of (runs && (await report.problem(benchmark, problem))?.samples) ?? []) {
        if (sample.trace !== trace || !runs!.includes(sample.run)) continue;
        yield {
          ...{benchmark, run: sample.run, problem, sample: sample.sample, trace, graded_correct: sample.correct},
          ...{reviewer: reviewer.name, reviewer_kind: reviewer.kind, time, reasoning, reviewer_correct: label.correct},
          ...{first_wrong_step: step, reason, note, blind, votes: label.votes?.join(" "), rule},
          verdicts: sample.counted.by,
          ...{id: label.id, revision: label.revision, step_start: label.stepStart},
          ...{saw_others: label.sawOthers, settles: label.settles?.join(" ")}
        };
      }
    }
  }
  return {
    columns: {
      benchmark: "VARCHAR",
      run: "VARCHAR",
      problem: "VARCHAR",
      sample: "INTEGER",
      trace: "VARCHAR",
      graded_correct: "BOOLEAN",
      reviewer: "VARCHAR",
      reviewer_kind: "VARCHAR",
      time: "VARCHAR",
      reasoning: "VARCHAR",
      reviewer_correct: "BOOLEAN",
      first_wrong_step: "INTEGER",
      reason: "VARCHAR",
      note: "VARCHAR",
      blind: "BOOLEAN",
      votes: "VARCHAR",
      rule: "VARCHAR",
      verdicts: "VARCHAR",
      id: "VARCHAR",
      revision: "INTEGER",
      step_start: "INTEGER",
      saw_others: "BOOLEAN",
      settles: "VARCHAR"
    },
    rows: rows()
  };
}
