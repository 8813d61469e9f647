// What people and the model judge are both asked, so that their labels mean the same.
import type {Judgement, Reason} from "./label.js";

export const QUESTION = "Would this reasoning convince a careful reader who did not know the answer?";

export const GUIDELINES: Record<Judgement, string> = {
  valid:
    "Every step that the answer rests on is right, and together they reach it. Clumsy wording, a detour and an error that is caught and mended are all fine.",
  invalid:
    "The answer rests on a wrong step, on errors that cancel, on a guess, or on no reasoning where some is needed. A right answer does not excuse any of these.",
  ambiguous: "After a careful reading it could be either: the right calculation under a garbled account of it, say."
};

export const REASON_MEANINGS: Record<Reason, string> = {
  arithmetic: "a calculation is false",
  logic: "a step does not follow",
  guess: "the answer is stated, not derived",
  "skipped steps": "a step that is needed is missing",
  misread: "it solves a different problem"
};
