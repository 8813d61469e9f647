// The one rule for which verdict and which answer of a sample count. report/sql/samples.ts states it in SQL.
import type {Sample} from "./sample.js";
import type {Grader, VerdictSet} from "./study.js";

export interface VerdictRule {
  verdicts: VerdictSet;
  /** Whether passk's verdict stands where a sample has both. */
  regrade: boolean;
  /** Whether the benchmark's last-number fallback is on. */
  lastNumber?: boolean;
}

/** The fields that decide a sample's verdict and its vote. */
export const GRADED_FIELDS = [
  "dumpCorrect",
  "dumpGroup",
  "passkCorrect",
  "group",
  "fallbackCorrect",
  "fallbackGroup"
] as const;

export interface Graded extends Pick<Sample, (typeof GRADED_FIELDS)[number]> {
  dumpAnswer?: string | null;
  answer?: string | null;
  /** Whether reviewers have reversed the verdict that stands. */
  overruled?: boolean;
}

export interface Counted {
  /** Null where the sample has no verdict of this set. */
  correct: boolean | null;
  /** The answer that the verdict rests on, and the canonical form under which it votes. */
  answer: string | null;
  group: string | null;
  by: Grader | "reviewer";
}

/** Whose verdict stands: that of the run's chosen grader, unless it gave none. */
export function standingGrader({dumpCorrect, passkCorrect}: Graded, regrade: boolean): Grader {
  return (regrade ? passkCorrect !== null : dumpCorrect === null) ? "passk" : "dump";
}

export function whatCounts(sample: Graded, {verdicts, regrade, lastNumber}: VerdictRule): Counted {
  const {answer = null, group, dumpAnswer, dumpGroup, fallbackCorrect, fallbackGroup} = sample;
  if (verdicts === "fallback" && fallbackCorrect !== null) {
    const last = lastNumber ? null : fallbackGroup;
    return {correct: !lastNumber && fallbackCorrect, answer: last, group: last, by: "passk"};
  }
  const stands = verdicts === "standing" || verdicts === "reviewed";
  const by = stands ? standingGrader(sample, regrade) : verdicts === "dump" ? "dump" : "passk";
  // A hedge has a text but no group, and is no answer. A dump that gives no answers is taken to have read passk's.
  const graded: Counted =
    by === "passk"
      ? {correct: sample.passkCorrect, answer: group === null ? null : answer, group, by}
      : {correct: sample.dumpCorrect, answer: dumpAnswer ?? (dumpGroup === null ? null : answer), group: dumpGroup, by};
  return verdicts === "reviewed" && sample.overruled ? {...graded, correct: !graded.correct, by: "reviewer"} : graded;
}
