// What people and the model judge are both asked, so that their labels mean the same.
import type {Judgement, Reason} from "./label.js";

export interface Guidelines extends Record<Judgement, string> {
  question: string;
  /** Whatever else the study tells its reviewers. */
  guidelines?: string;
  /** What each reason for a wrong step means, under its name. */
  reasons: Record<string, string>;
}

/** The `review` of study.yaml, among a site's files. */
export const GUIDELINES_FILE = "guidelines.json";

export const USUAL_GUIDELINES: Guidelines = {
  question: "Would this reasoning convince a careful reader who did not know the answer?",
  valid:
    "Every step that the answer rests on is right, and together they reach it. Clumsy wording, a detour and an error that is caught and mended are all fine.",
  invalid:
    "The answer rests on a wrong step, on errors that cancel, on a guess, or on no reasoning where some is needed. A right answer does not excuse any of these.",
  ambiguous: "After a careful reading it could be either: the right calculation under a garbled account of it, say.",
  reasons: {
    arithmetic: "a calculation is false",
    logic: "a step does not follow",
    guess: "the answer is stated, not derived",
    "skipped steps": "a step that is needed is missing",
    misread: "it solves a different problem"
  } satisfies Record<Reason, string>
};

/** A study's own guidelines, with the usual ones for whatever it leaves out. */
export async function guidelinesOf(report: {attachment<T>(name: string): Promise<T | null>}): Promise<Guidelines> {
  return {...USUAL_GUIDELINES, ...(await report.attachment<Partial<Guidelines>>(GUIDELINES_FILE))};
}
