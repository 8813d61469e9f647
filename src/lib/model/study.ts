// The words of a study. A run is one model under one sampling setting. A sample is one response of a run to a problem
// of a benchmark.

export const KINDS = ["math", "code", "visual", "other"] as const;
export type Kind = (typeof KINDS)[number];

export const ROLES = ["base", "rl", "distilled", "instruct"] as const;
export type Role = (typeof ROLES)[number];

/** What alone pairs problems, where the usual check of one against the other is overruled. */
export const PAIR_BY = ["id", "question"] as const;
export type PairBy = (typeof PAIR_BY)[number];

/** Which tests a program must pass, where a set has both: `plus` is the base tests and more. */
export const TEST_SETS = ["base", "plus"] as const;
export type TestSet = (typeof TEST_SETS)[number];

/** Whose verdicts: those that came with the dump, or this program's. */
export type Grader = "dump" | "passk";

/**
 * Ways to count the same samples: by the verdicts that stand, the dump's, passk's, passk's with the last-number
 * fallback switched the other way, and those that stand as reviewers have overruled them.
 */
export const VERDICT_SETS = ["standing", "dump", "passk", "fallback", "reviewed"] as const;
export type VerdictSet = (typeof VERDICT_SETS)[number];

/** The most that every sample of a run has. Each level includes those after it. */
export const HOLDINGS = ["traces", "answers", "verdicts", "counts"] as const;
export type Holding = (typeof HOLDINGS)[number];

export type Scalar = string | number | boolean;

export interface Problem {
  id: string;
  question?: string;
  /** As written in its source, never cleaned. */
  gold?: string;
  solution?: string;
  /** The options of a multiple-choice problem, the first being A. */
  choices?: string[];
  /** The number of decimal places that the problem asks for. */
  precision?: number;
  /** Names of the form `HASH.png`, among the study's images. */
  images?: string[];
  /** The images that its source names but that could not be read. */
  missingImages?: string[];
  /** What a code problem needs in order to be run, as its reader gave it. It stays in the study, out of the site. */
  tests?: Record<string, unknown>;
  /** Anything else that is known, such as subject or level. Each can be a filter. */
  columns: Record<string, Scalar>;
}

/** What is known about how a run was sampled. A missing key is unknown. */
export interface Settings {
  model?: string;
  temperature?: number;
  topP?: number;
  maxTokens?: number;
  /** The prompt's template, or its name. */
  template?: string;
  /** Only where sampling could stop early. */
  stopAfter?: StopRule;
}

/** A problem is settled once `correct` of its first `atLeast` or more samples are right, and gets no more than `n`. */
export interface StopRule {
  correct: number;
  atLeast: number;
  n: number;
}

/** How a benchmark's answers are graded. */
export interface GradingSettings {
  /** Take the last number of a response that states no final answer. */
  lastNumber?: boolean;
  /** A relative tolerance, for measured quantities. */
  tolerance?: number;
  /** A regular expression that finds the answer, in place of the grader's own rules. Not for code. */
  answerPattern?: string;
  /** For code. The default is plus. */
  tests?: TestSet;
}

export type Outcome = "correct" | "wrong" | "no answer" | "undecided" | "error" | "timeout";

/** A run's place in a study. */
export interface RunInfo {
  name: string;
  role: Role | null;
  /** The run that it is compared against. */
  parent: string | null;
  step: number | null;
  /** Runs with one algorithm and several steps are checkpoints of one training. */
  algorithm: string | null;
  /** Runs that differ only in this are replicates. A site from an earlier release lacks it. */
  trainingSeed?: number | null;
}

/** One problem's samples under one run, reduced to what the statistics need. */
export interface Tally {
  n: number;
  c: number;
  /** The size of each group of equivalent wrong answers. The other n − c − Σ wrong samples have no answer. */
  wrong: number[];
}

/** Whether answers of this kind can be put to a vote. In the other kinds many different answers are right. */
export function canVote(kind: Kind): boolean {
  return kind === "math" || kind === "visual";
}
