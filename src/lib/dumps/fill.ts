// Completes a table's columns where their names at the top of a row are not enough.
import {valuesOf, type Column} from "./columns.js";
import type {Fields} from "./containers/types.js";
import {conversationsIn} from "./conversation.js";
import {quote} from "./errors.js";
import {likely, namesCorrectness, type Guessed} from "./guess.js";
import type {Columns} from "./layout.js";
import {isRewardName} from "./names.js";
import type {Notices} from "./notices.js";
import {leavesOf, type Leaf} from "./paths.js";
import type {ReadOptions} from "./types.js";
import {isMany, toNumber, toText} from "./values.js";
import {varies} from "./varying.js";
import {isVerdict} from "./verdicts.js";

type FieldMap = NonNullable<ReadOptions["map"]>;

/** Takes a column only where it is the one that fits, and says so. What names alone read in full is left as it is. */
export function fillColumns(head: Fields[], columns: Columns, map: FieldMap, notices: Notices): void {
  const found: string[] = [];
  const holdsMany = (column?: Column) => valuesOf(head, column).some(isMany);
  const fill = (field: Guessed, fits?: (leaf: Leaf) => boolean): boolean => {
    if (columns[field] || map[field]) return false;
    const [leaf, rival] = likely(field, head, columns, fits);
    if (rival && field === "correct")
      notices.say(
        `Check the verdicts: ${quote(leaf.name)} and ${quote(rival.name)} could each hold them, so neither was used. --map correct= picks one.`
      );
    if (!leaf || (rival && field !== "question" && field !== "problem")) return false;
    columns[field] = {name: leaf.name, get: leaf.get};
    found.push(`${field} in ${quote(leaf.name, 200)}`);
    return true;
  };
  const isOfSamples = (leaf: Leaf) => {
    const lead = columns.response ?? columns.answer;
    return !lead || holdsMany(leaf) === holdsMany(lead);
  };

  const isNameless = !columns.problem && !columns.question;
  if (isNameless && !fill("question")) fill("problem");
  const listed = [columns.answer, columns.correct].some(holdsMany);
  const isNew = !map.answer && !map.correct && fill("response", (leaf) => !listed || holdsMany(leaf));
  const hasSamples = columns.response ?? columns.answer ?? columns.correct;
  if (isNew || isNameless || !hasSamples || !(columns.correct ?? columns.gold)) {
    if (isNew || !hasSamples) fill("question");
    fill("gold");
    // Which of a row's verdicts and answers go with a response that the user picked is not known.
    if (!map.response && !map.answer) {
      if (isNew && holdsMany(columns.response) && !holdsMany(columns.answer)) columns.answer = undefined;
      if (isNew || !columns.response) fill("answer", isOfSamples);
      fill("correct", isOfSamples);
    }
  }
  if (isNew) for (const field of ["tokens", "finish"] as const) fill(field, isOfSamples);
  const {response, question} = columns;
  const isUnnamed = !question && !map.question && !columns.problem;
  if (isUnnamed && valuesOf(head, response).some((cell) => conversationsIn(cell).length)) columns.question = response;
  if (found.length) notices.say(`Found by their content: ${found.join(", ")}. --map changes that.`);
}

/** A column such as `correct_answer` may be a reward function's result, and not the gold. */
export function isVerdictNamedGold(head: Fields[], columns: Columns): boolean {
  const {gold, problem, question} = columns;
  if (!gold || !/correct/i.test(gold.name) || !valuesOf(head, gold).every(isVerdict)) return false;
  const isMetric = leavesOf(head).some(({name}) => name === `metrics.${gold.name}`);
  return isMetric || !!((problem ?? question) && varies(head, gold, columns));
}

function scoresOf(head: Fields[], {correct}: Columns): number[] {
  const scores = correct && isRewardName(correct.name) ? valuesOf(head, correct).flat() : [];
  return scores.map((score) => (typeof score === "boolean" ? +score : (toNumber(score) ?? 0)));
}

/** In an examination, `score` is what a question is worth, whatever the answer. */
export function passOverWorth(head: Fields[], columns: Columns, notices: Notices): void {
  const {correct, gold, response, answer} = columns;
  const scores = scoresOf(head, columns);
  if (!correct || !(response ?? answer) || scores.some((score) => !(score >= 1)) || !scores.some((score) => score > 1))
    return;
  if (varies(head, correct, columns) || !(gold ?? likely("gold", head, columns)[0])) return;
  columns.correct = undefined;
  notices.say(`${quote(correct.name)} is never below 1, so it was taken as a question's worth and not as a verdict.`);
}

/** A reward may have a part for format or length in it. A column that is named for correctness has not. */
export function preferCorrectness(head: Fields[], columns: Columns, notices: Notices): void {
  const {correct, gold} = columns;
  const scores = scoresOf(head, columns);
  if (!correct || scores.every((score) => score === 0 || Math.abs(score) === 1)) return;
  const named = leavesOf(head).filter(
    (leaf) =>
      leaf.name !== gold?.name &&
      leaf.values.length === scores.length &&
      namesCorrectness(leaf) &&
      leaf.values.every(isVerdict)
  );
  if (new Set(named.map(({values}) => values.map(toText).join())).size !== 1) return;
  columns.correct = named[0];
  notices.say(`Verdicts are from ${quote(named[0].name)}, not ${quote(correct.name)}. --map correct= changes that.`);
}
