import type {VerdictSet} from "../../src/lib/model/study.js";
import {GRADED_FIELDS, whatCounts} from "../../src/lib/model/verdict.js";
import type {GradedProblem, GradedSample} from "../../src/lib/report/review/readings.js";
import {readRunTable, samplesOf} from "../../src/lib/report/site/run-table.js";
import type {StudyView} from "../../src/lib/report/site/summarise.js";
import type {Study} from "../study/study.js";

/** The hash and the grader's verdict of each sample of some problems, straight from the store. */
export async function* gradedProblems(
  {store}: Study,
  {runs, grading}: StudyView["benchmarks"][number],
  ids: readonly string[],
  verdicts: VerdictSet
): AsyncGenerator<GradedProblem> {
  const problems = ids.map((id) => ({problem: {id}, samples: [] as GradedSample[]}));
  for (const {run, regrade, parts} of runs) {
    const table = await readRunTable(store.storage, parts, [...GRADED_FIELDS, "trace"]);
    for (const {problem, samples} of problems) {
      for (const sample of samplesOf(table, problem.id)) {
        const {correct} = whatCounts(sample, {verdicts, regrade, lastNumber: grading.lastNumber});
        samples.push({run, trace: sample.trace, correct: correct === true, kept: correct !== null, overruled: false});
      }
    }
  }
  yield* problems;
}
