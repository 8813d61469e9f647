import {extractAnswer} from "./extraction/extract.js";
import type {AnswerGrader, Verdict} from "./types.js";

/** Extracts and grades in one step. With `lastNumber`, a response with no final answer is graded on its last number. */
export function gradeResponse(
  grader: AnswerGrader,
  response: string,
  {lastNumber = false, truncated = false}: {lastNumber?: boolean; truncated?: boolean} = {}
): Verdict & {answer: string | null} {
  const {answer, missing, fallback} = extractAnswer(response, {truncated});
  const taken = answer ?? (lastNumber ? fallback : null);
  if (!taken) return {correct: false, outcome: "no answer", reason: missing!, answer: null};
  const {correct, outcome, reason} = grader.grade(taken.text);
  return {correct, outcome, reason: answer ? reason : `the last number: ${reason}`, answer: taken.text};
}
