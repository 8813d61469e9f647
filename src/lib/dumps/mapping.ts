// Settles which column gives each field: the format's choice, changed by --map.
import {Refusal} from "../refusal.js";
import {asList, find, keysOf, revive, valuesOf, type Column} from "./columns.js";
import type {Fields, Input} from "./containers/types.js";
import {conversationsIn, splitConversations} from "./conversation.js";
import {quote} from "./errors.js";
import type {Columns} from "./layout.js";
import type {Notices} from "./notices.js";
import {leavesOf, withExamples} from "./paths.js";
import type {Field, ReadOptions} from "./types.js";
import {checkEnough} from "./unclear.js";
import {isList, isMany, toId, toText} from "./values.js";

export interface Mapping {
  columns: Columns;
  /** The lowest score of a correct answer, from `--map correct=COLUMN>=NUMBER`. */
  threshold?: number;
}

export function settleColumns({head}: Input, found: Columns, {map = {}}: ReadOptions, notices: Notices): Mapping {
  const columns = {...found};
  let threshold: number | undefined;
  for (const [field, spec] of Object.entries(map) as [Field, string][]) {
    const [, path = spec, least] = (field === "correct" && /^(.*?)\s*>=\s*(-?[\d.]+)$/.exec(spec)) || [];
    if (least) threshold = Number(least);
    if (isNone(spec)) columns[field] = undefined;
    else if (path !== found[field]?.name) columns[field] = mappedColumn(head, field, path);
  }
  if (map.c && columns.c) columns.response = columns.answer = columns.correct = undefined;
  readLists(head, columns);
  readConversations(head, columns);

  // One value for a whole row of samples is a majority's answer, a mean or a total.
  const holdsMany = (column?: Column) => valuesOf(head, column).some(isMany);
  if (holdsMany(columns.response) || holdsMany(columns.answer) || holdsMany(columns.correct)) {
    for (const field of ["answer", "correct", "tokens", "finish"] as const) {
      const column = columns[field];
      if (!column || map[field] || valuesOf(head, column).some(isList)) continue;
      columns[field] = undefined;
      notices.say(`${quote(column.name)} has one value for all the samples of a row, so it was not used.`);
    }
  } else if (!map.tokens && holdsMany(columns.tokens)) columns.tokens = undefined;
  if (!map.answer && !holdsMany(columns.response)) columns.answer = oneAnswer(head, columns);
  checkEnough(head, columns, !!map.response);
  return {columns, threshold};
}

export function isNone(path: string | undefined): boolean {
  return path === "none" || path === "";
}

function mappedColumn(head: Fields[], field: Field, path: string): Column {
  const isKey = keysOf(head).includes(path);
  const [, source, pattern] = (!isKey && /^([^~]+)~(.+)$/.exec(path)) || [];
  if (pattern) return {...matching(mappedColumn(head, field, source), pattern), name: path};
  const parts = isKey ? [] : path.split("+").map((part) => find(head, part));
  if (parts.length > 1 && parts.every(Boolean))
    return {name: path, get: (row) => parts.map((part) => toId(part!.get(row))).join("+")};
  const column = find(head, path);
  if (column) return column;
  throw new Refusal(
    `There is no column ${quote(path)} to give ${field}.`,
    `The columns are:${withExamples(leavesOf(head))}`
  );
}

/** `COLUMN~REGEX`: the part of each value that the expression's first group matches. */
function matching({name, get}: Column, pattern: string): Column {
  let regex: RegExp;
  try {
    regex = new RegExp(pattern);
  } catch (error) {
    throw new Refusal(`${(error as Error).message}.`, "Mend the expression after ~ in --map.");
  }
  return {
    name,
    get(row) {
      const match = regex.exec(toId(get(row)) ?? "");
      if (match) return match[1] ?? match[0];
      throw new Refusal(
        `${quote(get(row))} does not match ${quote(pattern)}.`,
        "Widen the expression after ~ in --map."
      );
    }
  };
}

/** An answer may itself look like a list, as [1, 2] does, so it is read as one only on other evidence. */
function readLists(head: Fields[], columns: Columns): void {
  const holds = (column: Column | undefined, pattern: RegExp): column is Column => {
    const values = valuesOf(head, column);
    const opens = values.length > 0 && values.every((value) => typeof value === "string" && pattern.test(value));
    return opens && (isPlural(column) || values.some((value) => Array.isArray(revive(value))));
  };
  if (holds(columns.correct, /^\s*[[(]/)) columns.correct = asList(columns.correct);
  // A model can also be asked for a list, and then its response has one verdict.
  const isSingle = columns.correct && !isPlural(columns.response) && !valuesOf(head, columns.correct).some(isList);
  if (!isSingle && holds(columns.response, /^\s*[[(]\s*(['"{[\]]|None|nan|null|np\.)/))
    columns.response = asList(columns.response);
  const listed = [columns.response, columns.correct].some((column) => valuesOf(head, column).some(isList));
  for (const field of ["answer", "tokens", "finish", "seed"] as const) {
    const column = columns[field];
    const pattern = listed || field !== "answer" || isPlural(column) ? /^\s*\[/ : /^\s*\[\s*['"]/;
    if (holds(column, pattern)) columns[field] = asList(column);
  }
}

function readConversations(head: Fields[], columns: Columns): void {
  const {response, question} = columns;
  if (!response || !valuesOf(head, response).some((cell) => conversationsIn(cell).length)) return;
  const isBoth = question?.name === response.name;
  const {prompt, reply} = splitConversations(head, response, isBoth ? undefined : question);
  Object.assign(columns, {response: reply, question: isBoth ? prompt : question});
}

/** Beside one response, a list under a singular name is one answer of several parts, or of none. */
function oneAnswer(head: Fields[], {response, answer}: Columns): Column | undefined {
  if (!response || !answer || isPlural(answer) || !valuesOf(head, answer).some(isList)) return answer;
  const joined = (parts: unknown) => (Array.isArray(parts) ? parts.map(toText).join(", ") : parts);
  const get = (row: Fields) => (isList(response.get(row)) ? answer.get(row) : joined(answer.get(row)));
  return {name: answer.name, get};
}

function isPlural(column?: Column): boolean {
  return /s$/i.test(column?.name ?? "");
}
