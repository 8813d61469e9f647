// A dump with answers and no verdicts, whose harness found answers that the responses do not mark as final.
import {extractAnswer, graderFor} from "../grading/index.js";
import type {Notices} from "./notices.js";
import type {DumpRecord} from "./types.js";

/** Such an answer may be a program's output. It is all that can be graded, so it gives the dump's verdict. */
export function creditStatedAnswers({problem, samples, where}: DumpRecord, notices: Notices): void {
  const grader = problem.gold ? graderFor(problem, {}) : undefined;
  for (const sample of samples) {
    const {response, answer, finish} = sample;
    if (!response || !answer || !grader?.grade(answer).correct) continue;
    if (extractAnswer(response, {truncated: finish === "length"}).answer) continue;
    sample.correct = true;
    notices.count(
      "Responses that mark no final answer were counted as correct where the dump's own answer is the gold. --regrade undoes that",
      where
    );
  }
}
