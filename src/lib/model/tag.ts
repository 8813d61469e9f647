// A tag is a column of the samples that is worked out from their text. `tags` in study.yaml declares them.

export const BUILT_IN = {
  length: "The response’s length in words",
  slips: "How many of its equations are false",
  loops: "How often it falls into repeating itself word for word"
};
export type BuiltIn = keyof typeof BUILT_IN;

/** As study.yaml has it: with one of `match`, `builtin` and `ask`. */
export interface Tag {
  match?: string;
  match_case?: boolean;
  builtin?: BuiltIn;
  ask?: string;
}

/** A declared tag that is not among the columns. */
export interface MissingTag {
  name: string;
  /** Why it could not be worked out. Null while `passk serve` is still at it. */
  fault: string | null;
}

/** A yes or a no to a tag's question, about one trace. */
export interface TagAnswer {
  question: string;
  benchmark: string;
  run: string;
  problem: string;
  sample: number;
  trace: string;
  answer: boolean;
  /** Null for a reviewer's check, which measures the judge and never enters the column. */
  model: string | null;
  note?: string;
  time: string;
}

/** A site's file of the reviewers' checks. */
export const CHECKS_FILE = "tag-checks.json";
/** Where `passk serve` takes a POST of `{tags}` to declare, or of a `{check}`. */
export const TAGS_PATH = "/api/tags";

export type Asked = Pick<TagAnswer, "question" | "benchmark" | "run" | "problem" | "sample" | "trace">;

/** A text is asked about once, however many samples have it. */
export function textKey({question, benchmark, problem, trace}: Asked): string {
  return JSON.stringify([question, benchmark, problem, trace]);
}

/**
 * An answer counts only for the samples that the judge has come to. Given to every sample with that text, it would
 * weigh common texts too much while some are unanswered.
 */
export function sampleKey({question, benchmark, run, problem, sample, trace}: Asked): string {
  return JSON.stringify([question, benchmark, run, problem, sample, trace]);
}

export function latestAnswers(answers: readonly TagAnswer[], keyOf: (asked: Asked) => string): Map<string, TagAnswer> {
  const inOrder = answers.toSorted((a, b) => Number(a.time > b.time) - Number(a.time < b.time));
  return new Map(inOrder.map((answer) => [keyOf(answer), answer]));
}

/** The column beside a question's, which names the model that gave each answer. */
export function modelColumn(tag: string): string {
  return `${tag}_model`;
}

export function describeTag({match, match_case, builtin, ask}: Tag): string {
  if (builtin) return BUILT_IN[builtin];
  return ask ? `A model’s answer to “${ask}”` : `How many times /${match}/${match_case ? "" : "i"} matches`;
}
