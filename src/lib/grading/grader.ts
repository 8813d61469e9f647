import type {GradingSettings, Outcome, Problem} from "../model/study.js";
import {canonical} from "./canonical.js";
import {Choices} from "./comparing/choices.js";
import {Comparison} from "./comparing/comparison.js";
import {capitalOf, readOption} from "./comparing/options.js";
import {renamed} from "./comparing/renaming.js";
import {HEDGE} from "./extraction/claim.js";
import {memoised} from "./memoised.js";
import {attempt} from "./numbers/budget.js";
import type {Answer} from "./reading/answer.js";
import {readAnswer, readTokens} from "./reading/read.js";
import {type Token, tokenise} from "./reading/tokens.js";
import type {AnswerGrader, Verdict} from "./types.js";

const verdict = (outcome: Outcome, reason: string): Verdict => ({correct: outcome === "correct", outcome, reason});
const option = (place: number): string => `(${String.fromCharCode(65 + place)})`;
const EQUAL = verdict("correct", "equals the gold");
const OTHER_VALUE = verdict("wrong", "not the gold's value");
const PLAIN_INTEGER = /^(?:0|-?[1-9]\d{0,39})$/;

const KINDS: Record<Answer["type"], string> = {
  scalar: "value",
  region: "interval",
  collection: "list",
  named: "value",
  family: "value",
  relation: "equation or inequality",
  tuple: "tuple",
  matrix: "matrix",
  numeral: "numeral",
  time: "time",
  ratio: "ratio",
  choice: "choice",
  words: "wording",
  unread: "text"
};

const tokensOf = (text: string): Token[] => attempt(() => tokenise(text)) ?? [];

function judge(answer: Answer, gold: Answer, comparison: Comparison): Verdict {
  const same = comparison.same(answer, gold);
  if (same) return comparison.note ? verdict("correct", `${EQUAL.reason}, ${comparison.note}`) : EQUAL;
  if (answer.type === "collection" && gold.type !== "collection" && gold.type !== "unread") {
    const hedged = answer.joiner === "or" && gold.type !== "region";
    if (hedged) return verdict("no answer", HEDGE);
    if (same === false && KINDS[gold.type] === "value")
      return verdict("wrong", "several values, where the gold is one");
  }
  if (same === false) return verdict("wrong", `not the gold's ${KINDS[gold.type]}`);
  if (gold.type === "unread") return verdict("undecided", "the gold cannot be read, and the texts differ");
  if (answer.type !== "unread") return verdict("undecided", "too large or too close to decide");
  if (answer.why === "a false equation") return verdict("wrong", answer.why);
  return verdict("undecided", `the answer ${answer.why === "cannot be read" ? "" : "is "}${answer.why}`);
}

/** A grader for one problem. Without a gold it can still group. */
export function graderFor(
  problem: Pick<Problem, "gold" | "choices" | "precision">,
  {tolerance}: GradingSettings = {}
): AnswerGrader {
  const goldText = problem.gold?.trim() ?? "";
  const gold = readAnswer(goldText);
  const choices = problem.choices?.length ? new Choices(problem.choices) : null;
  const rightChoice = (goldText && choices?.ofGold(goldText)) ?? null;
  const stated = problem.precision;
  const precision = stated !== undefined && Number.isInteger(stated) && Math.abs(stated) <= 30 ? stated : undefined;
  const closeness = {
    tolerance: tolerance && Number.isFinite(tolerance) && tolerance > 0 ? tolerance : undefined,
    precision
  };
  const integerGold = !choices && !closeness.tolerance && precision === undefined && PLAIN_INTEGER.test(goldText);
  const wantsOption = !!choices || capitalOf(gold) !== null;
  const goldTokens = tokensOf(goldText);
  // An answer is usually graded and then grouped.
  let last = {text: goldText, answer: gold};
  const read = (text: string): Answer => (last.text === text ? last : (last = {text, answer: readAnswer(text)})).answer;
  const readChoice = (text: string): Answer => readOption(tokensOf(text)) ?? read(text);

  function grade(text: string): Verdict {
    if (!text.trim()) return verdict("no answer", "an empty answer");
    if (!goldText) return verdict("undecided", "there is no gold");
    if (integerGold && PLAIN_INTEGER.test(text)) return text === goldText ? EQUAL : OTHER_VALUE;
    const answer = text === goldText ? gold : wantsOption ? readChoice(text) : read(text);
    if (choices && typeof rightChoice === "number") {
      const chosen = choices.chosen(answer);
      if (chosen !== null) {
        return verdict(choices.alike([chosen, rightChoice]) ? "correct" : "wrong", `option ${option(chosen)}`);
      }
      const hedged = answer.type === "collection" && answer.joiner === "or";
      return hedged ? verdict("no answer", HEDGE) : verdict("wrong", "not one of the options");
    }
    const result = judge(answer, gold, new Comparison(closeness));
    return result.correct ? result : (gradeRenamed(text, answer) ?? gradeApart(text, answer) ?? result);
  }

  function gradeRenamed(text: string, answer: Answer): Verdict | null {
    if (!goldTokens.some((token) => token.type === "name")) return null;
    const tokens = renamed({tokens: tokensOf(text), answer}, {tokens: goldTokens, answer: gold});
    if (!tokens || !new Comparison(closeness).same(readTokens(tokens), gold)) return null;
    return verdict("correct", `${EQUAL.reason}, in other letters`);
  }

  /** `100,200` and `2e-1` are single numbers, unless the other side shows that they are not. */
  function gradeApart(text: string, answer: Answer): Verdict | null {
    const isList = (x: Answer): boolean => x.type === "collection" && x.joiner === ",";
    const listed = isList(answer) !== isList(gold) && /\d,\d{3}/.test(isList(gold) ? text : goldText);
    if (!listed && !([text, goldText].every((x) => x.includes("e")) && /\de[+-]/.test(`${text} ${goldText}`)))
      return null;
    // A gold that may be one number is matched only in its own order.
    const [a, g] = [text, goldText].map((x): Answer => {
      const apart = readAnswer(x, true);
      return listed && isList(answer) && apart.type === "collection" ? {type: "tuple", items: apart.items} : apart;
    });
    const result = judge(a, g, new Comparison());
    return result.correct ? result : null;
  }

  function group(text: string): string {
    if (!choices && PLAIN_INTEGER.test(text)) return text;
    const chosen = choices?.chosen(readChoice(text)) ?? null;
    return chosen === null ? canonical(read(text)) : option(chosen);
  }

  const unread = gold.type === "unread" && typeof rightChoice !== "number";
  return {
    unreadable: !goldText
      ? "there is no gold"
      : unread
        ? "it is not a form that the grader knows, so only the same text matches it"
        : null,
    grade: memoised(grade),
    group: memoised(group)
  };
}
