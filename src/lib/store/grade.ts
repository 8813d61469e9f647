// Gives a part's samples this program's verdicts, and settles which verdict stands.
import {extractAnswer, GRADER_VERSION} from "../grading/index.js";
import type {AnswerGrader, Span, Verdict} from "../grading/types.js";
import {canVote, type GradingSettings, type Kind, type Problem, type TestSet} from "../model/study.js";
import {UNKNOWN, type Sample} from "../model/sample.js";
import {standingGrader} from "../model/verdict.js";
import {rulesOf, type EarlyGrading} from "./early-grading.js";
import type {StoredSample} from "./sample-file.js";

/** A verdict on a program, and where the program stands in its response. */
export interface CodeVerdict extends Verdict {
  start: number | null;
  end: number | null;
}

/** Runs the program in each response against its problem's tests. The verdicts are in the order of the jobs. */
export type CodeRunner = (
  jobs: AsyncIterable<{problem: Problem; response: string}>,
  count: number,
  tests: TestSet
) => Promise<CodeVerdict[]>;

/** How one run is graded on one benchmark. */
export interface Grading {
  kind: Kind;
  settings: GradingSettings;
  /** Whether this program's verdicts stand where the dump has its own. */
  regrade: boolean;
}

/** Verdicts that were given under another key are out of date. */
export function gradingKey({kind, settings, regrade}: Grading): string {
  const rules = canVote(kind) ? [GRADER_VERSION, settings.lastNumber ?? false, settings.tolerance ?? 0] : [];
  const tests = kind === "code" && settings.tests === "base" ? ["base"] : [];
  const pattern = kind !== "code" && settings.answerPattern ? [{answerPattern: settings.answerPattern}] : [];
  return JSON.stringify([kind, regrade, ...rules, ...tests, ...pattern]);
}

/** The rules that a key was made from. */
export function gradingOf(key: string): Grading {
  const [kind, regrade, ...rules] = JSON.parse(key) as [Kind, boolean, ...unknown[]];
  if (kind === "code") return {kind, regrade, settings: {tests: rules[0] as TestSet | undefined}};
  const [, lastNumber, tolerance] = rules as [number?, boolean?, number?];
  const pattern = rules.find((rule) => typeof rule === "object");
  return {
    kind,
    regrade,
    settings: {lastNumber: lastNumber || undefined, tolerance: tolerance || undefined, ...pattern}
  };
}

/** What a dump says of a sample. Studies store a hash of these, in this order. */
export const GIVEN_FIELDS = ["trace", "dumpCorrect", "dumpAnswer", "tokens", "finish", "seed"] as const;

/** Some harnesses give the whole response as the answer. */
export const LONGEST_ANSWER = 1000;

/** A sample on its way into a part. */
export interface Ungraded extends StoredSample {
  /** Of a response that has no final answer. */
  lastNumber: Span | null;
}

/** One copy of each short text. A slice of a response would keep the whole response in memory. */
export class Texts {
  /** Their total length. */
  size = 0;
  private known = new Map<string, string>();

  of(text: string): string {
    let copy = this.known.get(text);
    if (copy === undefined) {
      // Slicing a joined string copies it.
      copy = ` ${text}`.slice(1);
      this.known.set(copy, copy);
      this.size += copy.length;
    }
    return copy;
  }
}

/** Finds a response's answer. This needs no gold, so it is done while the text is at hand. */
export function findAnswer(sample: Ungraded, response: string, texts: Texts): void {
  const {answer, missing, fallback} = extractAnswer(response, {truncated: sample.finish === "length"});
  sample.answer = answer && texts.of(answer.text);
  sample.answerStart = answer && answer.start;
  sample.answerEnd = answer && answer.end;
  sample.reason = missing;
  sample.lastNumber = fallback && {...fallback, text: texts.of(fallback.text)};
}

interface ProblemGrader {
  grader: AnswerGrader;
  hasGold: boolean;
}

/** Grades the answers that `findAnswer` found, or the dump's own where there is no text. */
export function gradeAnswers(
  samples: Ungraded[],
  dumpAnswers: boolean,
  graderOf: (problem: string) => ProblemGrader,
  {lastNumber}: GradingSettings
): void {
  for (const sample of samples) {
    if (sample.trace === null && !dumpAnswers) continue;
    const {grader, hasGold} = graderOf(sample.problem);
    const last = sample.lastNumber;
    if (sample.trace === null) {
      sample.answer = sample.dumpAnswer;
      sample.reason = "the dump has no answer";
    } else if (last && lastNumber) {
      [sample.answer, sample.answerStart, sample.answerEnd] = [last.text, last.start, last.end];
    }
    sample.group = sample.answer === null ? null : grader.group(sample.answer);
    sample.dumpGroup = sample.dumpAnswer === null ? null : grader.group(sample.dumpAnswer);
    sample.fallbackGroup = last && grader.group(last.text);
    sample.fallbackCorrect = last && hasGold ? grader.grade(last.text).correct : null;

    const verdict = hasGold && sample.answer !== null ? grader.grade(sample.answer) : null;
    // A hedge inside one box is no answer, and casts no vote.
    if (verdict?.outcome === "no answer") sample.group = null;
    if (!dumpAnswers) sample.dumpGroup = sample.group;
    sample.passkCorrect = hasGold ? (verdict?.correct ?? false) : null;
    sample.outcome = hasGold ? (verdict?.outcome ?? "no answer") : null;
    sample.reason = hasGold ? (verdict?.reason ?? sample.reason) : null;
  }
}

/** After this many samples the graders start afresh, or their memory would grow with the distinct answers. */
const REMEMBERED = 200_000;
const MOST_GRADERS = 5000;

/** Graders for a benchmark's problems. Each remembers its verdicts, so they are shared between parts. */
export class Graders {
  private graders = new Map<string, ProblemGrader>();
  private graded = 0;

  constructor(private early: EarlyGrading) {}

  /** The graders for the next `count` samples, by their problems' ids. */
  ready(count: number, problemOf: (id: string) => Problem, settings: GradingSettings): (id: string) => ProblemGrader {
    if ((this.graded += count) > REMEMBERED) [this.graders, this.graded] = [new Map(), count];
    const byId = new Map<string, ProblemGrader>();
    return (id) => {
      const known = byId.get(id);
      if (known) return known;
      if (byId.size >= MOST_GRADERS) byId.clear();
      const grader = this.of(problemOf(id), settings);
      byId.set(id, grader);
      return grader;
    };
  }

  of(problem: Problem, settings: GradingSettings): ProblemGrader {
    const key = rulesOf(problem, settings);
    let entry = this.graders.get(key);
    if (!entry) {
      if (this.graders.size >= MOST_GRADERS) this.graders.clear();
      entry = {grader: this.early.grader(key), hasGold: Boolean(problem.gold)};
      this.graders.set(key, entry);
    }
    return entry;
  }
}

const KEPT = new Set<string>([...GIVEN_FIELDS, "length"]);
const NOT_GRADED = Object.fromEntries(Object.entries(UNKNOWN).filter(([field]) => !KEPT.has(field)));

/** Takes back all that grading wrote. */
export function forgetAnswers(sample: Ungraded): void {
  Object.assign(sample, NOT_GRADED).lastNumber = null;
}

export function recordProgram(sample: Sample, {correct, outcome, reason, start, end}: CodeVerdict): void {
  Object.assign(sample, {passkCorrect: correct, outcome, reason, answerStart: start, answerEnd: end});
}

/** Sets the verdict that stands. Returns the first sample that has no verdict at all, if there is one. */
export function settle(samples: Sample[], regrade: boolean): Sample | undefined {
  for (const sample of samples) {
    const correct = standingGrader(sample, regrade) === "passk" ? sample.passkCorrect : sample.dumpCorrect;
    if (correct === null) return sample;
    sample.correct = correct;
  }
  return undefined;
}
