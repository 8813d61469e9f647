import type {Outcome} from "../model/study.js";

/** A stretch of a response, with its place in UTF-16 units. */
export interface Span {
  text: string;
  start: number;
  end: number;
}

/** What a response gives as its final answer. It never depends on the gold. */
export interface Extraction {
  answer: Span | null;
  /** Why there is no answer, in a few words; else null. */
  missing: string | null;
  /** Where there is no answer: the last number, for the benchmarks that allow it. */
  fallback: Span | null;
}

export interface Verdict {
  correct: boolean;
  outcome: Outcome;
  reason: string;
}

/** Grades answers to one problem, and remembers each. */
export interface AnswerGrader {
  /** Why the gold cannot be read, or null if it can. */
  unreadable: string | null;
  grade(answer: string): Verdict;
  /** The canonical form under which an answer votes. A choice's letter and its content are one group. */
  group(answer: string): string;
}
