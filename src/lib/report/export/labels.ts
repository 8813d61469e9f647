import type {LabelEvent} from "../../labels/label.js";
import {currentLabels} from "../../labels/log.js";
import type {Report} from "../report.js";
import type {BenchmarkSummary} from "../schema.js";
import type {Table} from "./table.js";

/** A row for each label that stands and each selected sample that has the labelled text. */
export function labelsTable(report: Report, summaries: BenchmarkSummary[], events: readonly LabelEvent[]): Table {
  async function* rows() {
    for (const label of currentLabels(events)) {
      const {benchmark, problem, trace, reviewer, time, reasoning, step, reason, note, blind, rule} = label;
      const runs = summaries.find(({name}) => name === benchmark)?.runs.map(({run}) => run);
      for (const sample of (runs && (await report.problem(benchmark, problem))?.samples) ?? []) {
        if (sample.trace !== trace || !runs!.includes(sample.run)) continue;
        yield {
          ...{benchmark, run: sample.run, problem, sample: sample.sample, trace, graded_correct: sample.correct},
          ...{reviewer: reviewer.name, reviewer_kind: reviewer.kind, time, reasoning, reviewer_correct: label.correct},
          ...{first_wrong_step: step, reason, note, blind, votes: label.votes?.join(" "), rule}
        };
      }
    }
  }
  return {
    columns: {
      benchmark: "text",
      run: "text",
      problem: "text",
      sample: "whole",
      trace: "text",
      graded_correct: "boolean",
      reviewer: "text",
      reviewer_kind: "text",
      time: "text",
      reasoning: "text",
      reviewer_correct: "boolean",
      first_wrong_step: "whole",
      reason: "text",
      note: "text",
      blind: "boolean",
      votes: "text",
      rule: "text"
    },
    rows: rows()
  };
}
