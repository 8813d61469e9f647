// A benchmark's own way to find an answer: a regular expression.
import {LONGEST_ANSWER, type Texts, type Ungraded} from "./grade.js";

/** A dot matches a line break too. Throws a SyntaxError if it is no regular expression. */
export function answerPattern(source: string): RegExp {
  return new RegExp(source, "dgs");
}

/** The answer is the last match: its first group that took part, or else all of it, with no space around. */
export function matchAnswer(sample: Ungraded, response: string, texts: Texts, pattern: RegExp): void {
  let spans: ([number, number] | undefined)[] = [];
  for (const match of response.matchAll(pattern)) if (match[0]) spans = match.indices ?? [];
  const [from, to] = (spans.length > 1 ? spans.slice(1).find(Boolean) : spans[0]) ?? [0, 0];
  const matched = response.slice(from, to);
  const text = matched.trim();
  const isAnswer = text.length > 0 && text.length <= LONGEST_ANSWER;
  const start = from + matched.indexOf(text);
  sample.answer = isAnswer ? texts.of(text) : null;
  sample.answerStart = isAnswer ? start : null;
  sample.answerEnd = isAnswer ? start + text.length : null;
  sample.lastNumber = null;
  // An outcome may be the harness's own, and then so is its reason.
  if (sample.outcome === null)
    sample.reason = isAnswer
      ? null
      : text
        ? "the match is too long to be an answer"
        : "the answer pattern finds nothing";
}

/** For answers that are not maths. Two are one group if they differ only in their spacing. */
export function groupAnswers(samples: Ungraded[], dumpAnswers: boolean): void {
  const groupOf = (answer: string | null): string | null =>
    answer &&
    answer
      .trim()
      .replace(/\s+/g, " ")
      .replace(/ (?![\p{L}\p{N}])|(?<![\p{L}\p{N}]) /gu, "");
  for (const sample of samples) {
    if (sample.trace === null) sample.answer = sample.dumpAnswer;
    sample.group = groupOf(sample.answer);
    sample.dumpGroup = dumpAnswers ? groupOf(sample.dumpAnswer) : sample.group;
  }
}

/** Takes back what `matchAnswer` and `groupAnswers` wrote. */
export function forgetMatch(sample: Ungraded): void {
  sample.answer = sample.answerStart = sample.answerEnd = sample.group = sample.dumpGroup = null;
  if (sample.outcome === null) sample.reason = null;
}
