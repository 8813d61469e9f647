// Any table: a row for each sample, or for each problem with lists, nested records or counts.
import {Refusal} from "../../refusal.js";
import {find, findFilled, keysOf, revive, valuesOf, type Column} from "../columns.js";
import {findConditions, warnOfConditions} from "../conditions.js";
import {GROUP} from "../containers/reshape.js";
import {isFields, type Fields, type Input} from "../containers/types.js";
import {quote} from "../errors.js";
import {fillColumns, isVerdictNamedGold, passOverWorth, preferCorrectness} from "../fill.js";
import {likely, mostly} from "../guess.js";
import type {Columns, Format, Layout} from "../layout.js";
import {isNone} from "../mapping.js";
import {NAMES_A_PROBLEM, normalName, REWARDS, ROW_IDS, SAMPLE_INDEX, USUAL} from "../names.js";
import type {Notices} from "../notices.js";
import {findGold} from "../problem.js";
import {lookAhead} from "../runs.js";
import type {ReadOptions} from "../types.js";
import {isChat, toId, toText, toWhole} from "../values.js";
import {varies} from "../varying.js";

export const table: Format = {name: "table", recognise: () => true, layout: tableLayout};

async function tableLayout(input: Input, {map = {}, scorer}: ReadOptions, notices: Notices): Promise<Layout> {
  const {head} = input;
  const mapped = Object.values(map).map((path) => find(head, path)?.name);
  const free = (names: string[]) => names.filter((name) => !mapped.includes(find(head, name)?.name ?? ""));
  const nest = findNest(head);
  const ofSample = (names: string[], nestedOnly: string[] = []) =>
    (nest && findFilled(head, ...[...names, ...nestedOnly].map((name) => `${nest}.${name}`))) ||
    findFilled(head, ...free(names));

  const columns: Columns = {
    ...findProblem(input, notices, free, "problem" in map),
    response: ofSample([...USUAL.response, "text"], ["content", "message", "solution", "code"]),
    answer: ofSample(USUAL.answer, ["answer", "final_answer"]),
    correct: scorer ? ofSample([scorer]) : ofSample(USUAL.correct),
    tokens: tokenCounts(head, ofSample(USUAL.tokens), notices),
    finish: ofSample(USUAL.finish),
    seed: ofSample(["seed"]),
    step: findFilled(head, ...free(USUAL.step)),
    benchmark: findFilled(head, ...free(USUAL.benchmark))
  };
  // `samples` is a count, a list of records or a list of texts.
  const samples = findFilled(head, ...free(["samples", "rollouts", "solutions"]));
  if (samples && !nest && valuesOf(head, samples).every((list) => Array.isArray(revive(list))))
    columns.response ??= samples;
  // Records that name their own problems are not samples of the row's.
  const inner = nest && findFilled(head, ...NAMES_A_PROBLEM.map((name) => `${nest}.${name}`));
  if (inner && valuesOf(head, inner).some((list) => new Set([list].flat().map(toText)).size > 1))
    columns.problem = inner;
  // A solution that has a verdict, or that differs between a problem's rows, is the model's.
  const written = findFilled(head, ...free(["solution", "code"]));
  if (written && (varies(head, written, columns) ?? (columns.correct && !columns.answer))) columns.response ??= written;
  // With nothing else to be the response, a long prediction is one.
  if (!columns.response && !map.response && columns.answer && isLong(head, columns.answer))
    [columns.response, columns.answer] = [columns.answer, undefined];
  for (const field of ["response", "answer", "correct", "gold"] as const)
    if (map[field]) columns[field] = find(head, map[field].split(">=")[0]);
  if (!map.gold && isVerdictNamedGold(head, columns)) columns.gold = undefined;
  placeAnswer(head, columns, free, notices, "gold" in map);

  if (!columns.response && !columns.answer) Object.assign(columns, findCounts(head, columns, map));
  if (!map.correct && !scorer) passOverWorth(head, columns, notices);
  if (!columns.n && !map.n) fillColumns(head, columns, scorer ? {...map, correct: scorer} : map, notices);
  if (!map.problem && !map.question) await doubtRowNumbers(input, columns, notices);
  if (!map.correct && !scorer) preferCorrectness(head, columns, notices);
  const others = USUAL.correct.flatMap((name) => findFilled(head, name)?.name ?? []);
  if (!map.correct && !scorer && columns.correct && others.length > 1 && others.includes(columns.correct.name)) {
    const other = others.find((name) => name !== columns.correct!.name);
    notices.say(`Verdicts are from ${quote(columns.correct.name)}, not ${quote(other)}. --map correct= changes that.`);
  }
  const verdict = normalName(columns.correct?.name.split(".").at(-1) ?? "");
  if (!map.correct && !scorer && [...REWARDS, "success"].includes(verdict))
    notices.say(`A sample was taken to be correct where ${quote(columns.correct!.name)} is 1 or true.`);
  // Keys that each hold several rows, and are not the problems' ids, name runs.
  const namesRuns =
    input.keyed && new Set(head.map(({key}) => key)).size < head.length && !head.every(keyIs(columns.problem));
  const outer = input.isGrouped ? find(head, GROUP) : namesRuns ? find(head, "key") : undefined;
  const isOneRun = isNone(map.run) || !(columns.problem ?? columns.question);
  const runs = [
    ...(outer ? [outer] : []),
    ...findRuns(head),
    ...(isOneRun ? [] : await findConditions(input, columns))
  ];
  if (!isOneRun && !map.run) warnOfConditions(head, columns, runs, notices);
  const [likelyGold] = columns.gold || map.gold || columns.n ? [] : likely("gold", head, columns);
  return {columns, isGuessed: true, likelyGold, runs};
}

/** Keys or numbers that go on counting while the questions come round again, under whatever name those stand. */
async function doubtRowNumbers(input: Input, columns: Columns, notices: Notices): Promise<void> {
  const {problem, gold} = columns;
  const isKey = input.keyed && problem?.name === "key" && input.head.every(({key}) => /^\d+$/.test(toText(key) ?? ""));
  if (!problem || !(isKey || (!columns.question && ROW_IDS.includes(normalName(problem.name))))) return;
  const [question] = columns.question ? [columns.question] : likely("question", input.head, columns);
  if (!question || hasPictures(input.head)) return;
  const [ids, questions] = [new Set<string | undefined>(), new Set<string>()];
  for await (const batch of lookAhead(input)) {
    for (const fields of batch) {
      ids.add(toId(problem.get(fields)));
      questions.add(`${toText(question.get(fields))}\0${toText(gold?.get(fields))}`);
    }
  }
  if (ids.size < 1.5 * questions.size) return;
  Object.assign(columns, {problem: undefined, question});
  notices.say(numbersTheRows(problem));
}

function numbersTheRows({name}: Column): string {
  return `${quote(name)} numbers the rows, not the problems, so problems were told by their questions.`;
}

function hasPictures(head: Fields[]): boolean {
  return !!find(head, "image", "images", "image_path", "choices", "options");
}

const keyIs = (id?: Column) => (row: Fields) => !id || toId(id.get(row)) === row.key;

export function findRuns(head: Fields[]): Column[] {
  return [...USUAL.run, "temperature", "topp", "maxtokens", "maxnewtokens"].flatMap(
    (name) => findFilled(head, name) ?? []
  );
}

/** The column whose lists hold a record for each sample. */
function findNest(head: Fields[]): string | undefined {
  const inner = [...USUAL.response, ...USUAL.answer, ...USUAL.correct, "text", "answer", "message"];
  return keysOf(head).find((key) => {
    const list = revive(head.find((row) => row[key] != null)?.[key]);
    if (!Array.isArray(list) || isChat(list) || !isFields(list[0]) || /test|shot|example|options/i.test(key))
      return false;
    return Object.keys(list[0]).some((name) => inner.includes(normalName(name)));
  });
}

/** The id, the question and the gold, leaving `answer` aside. */
export function findProblem(
  {head, keyed}: Input,
  notices: Notices,
  free = (names: string[]) => names,
  hasId = false
): Pick<Columns, "problem" | "question" | "gold"> {
  let problem = findFilled(head, ...free(USUAL.problem));
  let question = findFilled(head, ...free(USUAL.question));
  // `problem` holds the question in some files, and its number or name in others.
  const either = findFilled(head, ...free(["problem"]));
  if (either && valuesOf(head, either).every((value) => /^[\w./:#-]{1,60}$/.test(toText(value)!))) {
    if (!problem || ROW_IDS.includes(normalName(problem.name))) problem = either;
    question = findFilled(head, ...free(USUAL.question.filter((name) => name !== "problem")));
  }
  if (keyed) problem ??= find(head, "key");
  const gold = findFilled(head, ...free([...USUAL.gold, "reward_model.ground_truth"]));
  if (problem && question && !hasId && numbersRows(head, problem, question, gold ?? find(head, "answer"))) {
    notices.say(numbersTheRows(problem));
    problem = undefined;
  }
  return {problem, question, gold};
}

/** Whether every row has an id of its own while the questions repeat. With images, two problems often share words. */
function numbersRows(head: Fields[], id: Column, question: Column, gold?: Column): boolean {
  if (!ROW_IDS.includes(normalName(id.name)) || hasPictures(head)) return false;
  const questions = new Set(head.map((row) => `${toText(question.get(row))}\0${toText(gold?.get(row))}`));
  return new Set(head.map((row) => toId(id.get(row)))).size === head.length && 2 * questions.size <= head.length;
}

/** `answer` is the gold in some files, and the model's answer in others. */
function placeAnswer(
  head: Fields[],
  columns: Columns,
  free: (names: string[]) => string[],
  notices: Notices,
  hasGold: boolean
): void {
  const either = findFilled(head, ...free(["answer", "answers", "final_answer"]));
  const texts = (column: Column) => head.map((row) => toText(column.get(row)));
  if (!either) {
    if (!hasGold)
      columns.gold ??= (columns.response?.name === "solution" ? undefined : findGold(head, [])) ?? findLabel(head);
  } else if (columns.gold || hasGold) {
    const golds = columns.gold && texts(columns.gold);
    const isCopy = texts(either).every((text, i) => text === golds?.[i] || text?.includes("####"));
    if (columns.answer || (isCopy && (columns.response || columns.correct))) return;
    if (!columns.response && isLong(head, either)) columns.response = either;
    else if (!columns.response || isModels(head, either, columns)) columns.answer = either;
  } else if (!columns.answer && isModels(head, either, columns)) {
    columns.answer = either;
    notices.say(
      `${quote(either.name)} was taken as the model's answer. If it is the gold, pass --map gold=${either.name}.`
    );
  } else {
    columns.gold = either;
    if (!columns.answer && columns.response)
      notices.say(
        `${quote(either.name)} was taken as the gold. If it is the model's, pass --map answer=${either.name}.`
      );
  }
}

/** A gold is the same for all of a problem's samples, and is not what the wrong ones end on. */
function isModels(head: Fields[], answer: Column, columns: Columns): boolean {
  const {problem, question, gold, response, correct} = columns;
  if (varies(head, answer, columns)) return true;
  const lists = valuesOf(head, answer).map(revive);
  const sizes = response ? valuesOf(head, response).map((list) => [revive(list)].flat().length) : undefined;
  const isEach = (list: unknown, i: number) => Array.isArray(list) && list.length === (sizes?.[i] ?? list.length);
  const several = normalName(answer.name) === "answers" || sizes;
  if (several && lists.every(isEach) && lists.flat().length > lists.length) return true;
  if (!response || !correct || !(problem ?? question)) return false;
  const wrong = head.filter((row) => /^(false|no|0|0\.0)$/i.test(toText(correct.get(row)) ?? ""));
  const own = wrong.filter((row) => {
    const text = toText(answer.get(row));
    return gold ? text !== toText(gold.get(row)) : toText(response.get(row))?.includes(`boxed{${text}}`);
  });
  return own.length > wrong.length / 2;
}

/** `label` is the gold, unless it looks like a verdict. */
function findLabel(head: Fields[]): Column | undefined {
  const label = findFilled(head, "label");
  const isVerdict = (value: unknown) => /^(true|false|[01](\.0)?|(in)?correct)$/i.test(toText(value)!);
  return label && !valuesOf(head, label).every(isVerdict) ? label : undefined;
}

/** A column of tokens may hold the tokens themselves, or a mean. */
function tokenCounts(head: Fields[], column: Column | undefined, notices: Notices): Column | undefined {
  try {
    for (const value of valuesOf(head, column).flatMap(revive)) toWhole(value, column!.name);
    return column;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return void notices.say(`${error.problem} That column was not used.`);
  }
}

function isLong(head: Fields[], column: Column): boolean {
  const texts = valuesOf(head, column).flat();
  return mostly(
    texts,
    (text) => typeof text === "string" && /\s.*\s|\\boxed/s.test(text.slice(0, 2000)) && text.length > 80
  );
}

/** Beside `n`, `correct` is a count, unless it is true and false or the rows are numbered as samples. */
function findCounts(head: Fields[], {correct}: Columns, map: ReadOptions["map"] = {}): Columns {
  const isNumbers = (column?: Column) =>
    valuesOf(head, column).some((value) => /^\s*\d/.test(toText(value)!)) ? column : undefined;
  const n = isNumbers(find(head, ...(map.n ? [map.n] : USUAL.n)));
  const stated = isNumbers(find(head, ...(map.c ? [map.c] : USUAL.c)));
  if (!n || valuesOf(head, correct).some((value) => Array.isArray(revive(value)))) return {};
  if (!map.c && find(head, ...SAMPLE_INDEX)) return {};
  const isRate = correct && [...REWARDS, "acc", "accuracy"].includes(normalName(correct.name));
  const c = stated ?? (isRate ? undefined : isNumbers(correct));
  return c || isRate ? {n, c, correct: undefined, tokens: undefined, finish: undefined} : {};
}
