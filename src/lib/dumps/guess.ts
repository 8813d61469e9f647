// Finding a field that has no usual name at the top of a row: by the words of its path, and by what it holds.
import type {Fields} from "./containers/types.js";
import {conversationsIn} from "./conversation.js";
import {jsonText} from "./errors.js";
import type {Columns} from "./layout.js";
import {normalName, REWARDS, ROW_IDS, USUAL} from "./names.js";
import {leavesOf, type Leaf} from "./paths.js";
import {isChat, isList, messageText, roleOf, toNumber, toText} from "./values.js";
import {varies} from "./varying.js";
import {isVerdict} from "./verdicts.js";

export type Guessed = "problem" | "question" | "gold" | "response" | "answer" | "correct" | "tokens" | "finish";
type Sign = (leaf: Leaf, head: Fields[], columns: Columns) => unknown;

/** Words of a column that the sampled model did not write. */
const NOT_THE_MODELS =
  /\b(gold(en)?|truth|gt|expected|ref(erence)?|target|standard|true|correct|official|judg\w+|critic\w*|verifi\w+|grade[rd]|prompts?|tests?|shots?|examples?|demos?)\b/;
const WRITTEN = /\b(responses?|completions?|outputs?|generations?|generated|repl(y|ies)|predictions?|rollouts?)\b/;
const NOT_A_RESPONSE =
  /\b(input|sample output$|preview|snippet|excerpt|truncated)\b|\b(format|spec\w*|description|reason|error|question|problem)$/;
const A_SUMMARY = /\b(maj\w*|votes?|voted|consensus|any|best|mean|avg|rate|num|n|count|total|at \w+)\b/;
const GOLD =
  /\b(gold(en)?|truth|gt|expected|ref(erence)?|standard|true|target|correct|right|official)( (final )?(answers?|ans|value|label|option|choice|letter|result))?$/;
const ANSWER =
  /\b((extracted|predicted|parsed|pred|model|llm|all|generated|sampled) (answers?|ans|label|option|choice|letter|value)|predicted|extraction|extracted)$/;
const CORRECT = /\b(correct|correctness|accuracy|acc|pass(ed)?|solved|match(es|ed)?|equivalent)\b/;
const AN_ID = /^(problem|question|task|example|item|case|doc|q) (id|idx|index|no|num|number|name|abbr|key|uid)$/;

const isUsual = (field: Guessed) => (leaf: Leaf) => USUAL[field].includes(normalName(leaf.key));
const isText = (value: unknown): value is string => typeof value === "string";
const isShort = (value: unknown) => typeof value !== "object" && !/\n|.{120}/.test(toText(value) ?? "");
const isSteady: Sign = (leaf, head, columns) => !(columns.problem ?? columns.question) || !varies(head, leaf, columns);

export function mostly(values: unknown[], test: (value: unknown) => unknown): boolean {
  return values.filter(test).length > values.length / 2;
}

export function endsOnAnswer(value: unknown): boolean {
  return isText(value) && /\\boxed|answer\W{0,4}(is|:)|####|<answer>/i.test(value.slice(-600));
}

function holdsReplies({cells, words}: Leaf): boolean {
  // A prompt may hold worked examples, but it ends on the user's turn.
  const isAnswered = (turns: Fields[]) =>
    roleOf(turns[turns.length - 1]) !== "user" &&
    turns.some((turn) => roleOf(turn) === "assistant" && messageText(turn));
  return !NOT_THE_MODELS.test(words) && mostly(cells, (cell) => conversationsIn(cell).some(isAnswered));
}

/** `raw_output` may hold anything but numbers. `output_base` must hold prose, since `generated_at` has the same form. */
function isNamedResponse({words, key, values}: Leaf): boolean {
  if (!WRITTEN.test(words) || NOT_THE_MODELS.test(words) || NOT_A_RESPONSE.test(key) || ANSWER.test(key)) return false;
  if (WRITTEN.test(key.replace(/ \d+$/, "").replace(/.* /, "")) || /^(text|content|raw)$/.test(key))
    return mostly(values, (value) => isText(value) && !Number.isFinite(toNumber(value)));
  const isProse = (value: unknown) => endsOnAnswer(value) || (isText(value) && /\p{L}\s+\S+\s+\S/u.test(value));
  return WRITTEN.test(key) && mostly(values, isProse) && new Set(values).size > 1;
}

/** Whether it is named for correctness, and has at most two values: a reward of 0 or 2 is a verdict too. */
export function namesCorrectness({words, key, values}: Leaf): boolean {
  const isTwoValued =
    values.every((value) => Number.isFinite(toNumber(value))) && new Set([0, ...values.map(toNumber)]).size <= 2;
  const isOther = A_SUMMARY.test(words) || /\b(format|steps?)\b|\b(idx|index|option|choice|label|letter)$/.test(key);
  return CORRECT.test(key) && !isOther && (values.every(isVerdict) || (isTwoValued && /\breward\b/.test(words)));
}

function isQuestion({words, cells}: Leaf, head: Fields[], {gold}: Columns): boolean {
  const distinct = (values: unknown[]) => new Set(values.map(jsonText)).size;
  const golds = gold ? distinct(head.map((row) => gold.get(row))) : head.length;
  return (
    !/\b(system|template|format|prefix|suffix|judg\w+|shots?)\b/.test(words) &&
    mostly(cells, (cell) => isChat(cell) || (isText(cell) && /\s|[^ -~]/.test(cell))) &&
    (distinct(cells) > 1 || golds === 1)
  );
}

/** For each field, the signs of it from the strongest down. */
const SIGNS: Record<Guessed, Sign[]> = {
  response: [
    holdsReplies,
    isNamedResponse,
    // A data set's worked solution also ends on an answer, but a problem has only one.
    (leaf, head, columns) =>
      !NOT_THE_MODELS.test(leaf.words) &&
      !NOT_A_RESPONSE.test(leaf.key) &&
      mostly(leaf.values, endsOnAnswer) &&
      (leaf.values.length > leaf.cells.length || /\b(model|llm)\b/.test(leaf.key) || !isSteady(leaf, head, columns))
  ],
  answer: [
    (leaf) =>
      (isUsual("answer")(leaf) || ANSWER.test(leaf.words)) &&
      !A_SUMMARY.test(leaf.words) &&
      mostly(leaf.values, isShort)
  ],
  correct: [
    (leaf) => namesCorrectness(leaf) && !/\banswers?$/.test(leaf.key.replace(/^is .*/, "")),
    ({key, words, values}) =>
      key.split(" ").some((word) => REWARDS.includes(word)) &&
      !/\b(format|len|length|think|tags?)\b/.test(words) &&
      !A_SUMMARY.test(words) &&
      values.every(isVerdict) &&
      new Set(values.map(toText)).size > 1
  ],
  gold: [
    (leaf, head, columns) =>
      (GOLD.test(leaf.words) ||
        /\b(data|doc|task|problem|item|example|instance|meta\w*|info) answer$/.test(leaf.words)) &&
      !(/\b(correct|right|true)$/.test(leaf.key) && leaf.values.every(isVerdict)) &&
      !/\b(shots?|tests?|demos?)\b/.test(leaf.words) &&
      !A_SUMMARY.test(leaf.words) &&
      isSteady(leaf, head, columns)
  ],
  question: [
    (leaf, head, columns) =>
      /\b(question|problem)( (text|statement|content))?$/.test(leaf.key) && isQuestion(leaf, head, columns),
    (leaf, head, columns) => /\b(prompt|query|input)( text)?$/.test(leaf.key) && isQuestion(leaf, head, columns)
  ],
  problem: [
    (leaf) =>
      ((isUsual("problem")(leaf) && !ROW_IDS.includes(normalName(leaf.key))) ||
        AN_ID.test(leaf.key) ||
        AN_ID.test(leaf.words)) &&
      !leaf.cells.some(isList),
    // Where each row holds a list of samples, a column that counts the rows counts the problems.
    ({cells}, head, {response, answer, correct}) =>
      head.length > 1 &&
      head.every((row) => [response, answer, correct].some((column) => isList(column?.get(row)))) &&
      cells.length === head.length &&
      cells.every((cell, i) => toNumber(cell) === i + (toNumber(cells[0]) ?? NaN))
  ],
  tokens: [
    (leaf) =>
      isUsual("tokens")(leaf) &&
      !/\b(prompt|input|judg\w+)\b/.test(leaf.words) &&
      leaf.values.every(Number.isSafeInteger)
  ],
  finish: [(leaf) => isUsual("finish")(leaf) && !NOT_THE_MODELS.test(leaf.words)]
};

/** The free columns that show the strongest sign of a field. Of columns with the same values, only the first. */
export function likely(
  field: Guessed,
  head: Fields[],
  columns: Columns,
  fits = (leaf: Leaf): boolean => !!leaf
): Leaf[] {
  const taken = Object.entries(columns).flatMap(([other, column]) =>
    // One conversation gives both the question and the response.
    field === "response" && other === "question" ? [] : (column?.name ?? [])
  );
  const free = leavesOf(head).filter((leaf) => !taken.includes(leaf.name) && fits(leaf));
  for (const sign of SIGNS[field]) {
    const found = free.filter((leaf) => sign(leaf, head, columns));
    const contents = found.map(({values}) => jsonText(values));
    if (found.length) return found.filter((_, i) => contents.indexOf(contents[i]) === i);
  }
  return [];
}
