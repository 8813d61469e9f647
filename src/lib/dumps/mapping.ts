// Settles which column gives each field: the format's choice, changed by --map.
import {Refusal} from "../refusal.js";
import {asList, find, keysOf, revive, valuesOf, type Column} from "./columns.js";
import type {Fields, Input} from "./containers/types.js";
import {NoSamples, quote, quoteAll, shellWord} from "./errors.js";
import type {Columns} from "./layout.js";
import type {Notices} from "./notices.js";
import type {Field, ReadOptions} from "./types.js";
import {isList, toId} from "./values.js";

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

  // One value for a whole row of samples is a majority's answer, a mean or a total.
  const isMany = (column?: Column) =>
    column && valuesOf(head, column).some((value) => isList(value) && value.length > 1);
  if (isMany(columns.response) || isMany(columns.answer) || isMany(columns.correct)) {
    for (const field of ["answer", "correct", "tokens", "finish"] as const) {
      const column = columns[field];
      if (!column || map[field] || valuesOf(head, column).some(isList)) continue;
      columns[field] = undefined;
      notices.say(`${quote(column.name)} has one value for all the samples of a row, so it was not used.`);
    }
  } else if (!map.tokens && isMany(columns.tokens)) columns.tokens = undefined;
  // `response` beside `response_2` is one of several.
  const {name} = columns.response ?? {};
  const hasSiblings =
    !map.response && name && keysOf(head).some((key) => key.replace(/[ _.-]?\d+$/, "") === name && key !== name);
  checkEnough(head, hasSiblings ? {} : columns);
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
    `The columns are ${quoteAll(keysOf(head), 40)}.`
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
    const values = column ? valuesOf(head, column) : [];
    const opens = values.length > 0 && values.every((value) => typeof value === "string" && pattern.test(value));
    return opens && (isPlural(column) || values.some((value) => Array.isArray(revive(value))));
  };
  if (holds(columns.correct, /^\s*[[(]/)) columns.correct = asList(columns.correct);
  // A model can also be asked for a list, and then its response has one verdict.
  const isSingle = columns.correct && !isPlural(columns.response) && !valuesOf(head, columns.correct).some(isList);
  if (!isSingle && holds(columns.response, /^\s*[[(]\s*(['"{[\]]|None|nan|null|np\.)/))
    columns.response = asList(columns.response);
  const listed = [columns.response, columns.correct].some((column) => column && valuesOf(head, column).some(isList));
  for (const field of ["answer", "tokens", "finish", "seed"] as const) {
    const column = columns[field];
    const pattern = listed || field !== "answer" || isPlural(column) ? /^\s*\[/ : /^\s*\[\s*['"]/;
    if (holds(column, pattern)) columns[field] = asList(column);
  }
}

function isPlural(column?: Column): boolean {
  return /s$/i.test(column?.name ?? "");
}

function checkEnough(head: Fields[], {problem, question, response, answer, correct, n, c}: Columns): void {
  const names = keysOf(head);
  const listed = `The columns are ${quoteAll(names, 40)}.`;
  if (!(response || answer || correct || (n && c))) {
    const likely = names.filter((name) => /response|completion|output|generation/i.test(name));
    const numbered = likely.find((name) => /\d$/.test(name))?.replace(/\d+$/, "*");
    const example = `--map ${shellWord(`response=${numbered ?? likely[0] ?? "COLUMN"}`)}`;
    throw new (likely.length ? Refusal : NoSamples)(
      likely.length > 1
        ? `Several columns could hold the responses: ${quoteAll(likely)}.`
        : `No column of responses, answers, verdicts or counts was recognised. ${listed}`,
      likely.length > 1
        ? `Name those of this run, as in ${example}.`
        : `Name one, as in ${example}, --map correct=COLUMN, or --map n=COLUMN --map c=COLUMN. A file of problems goes after --problems.`
    );
  }
  if (!problem && !question) {
    throw new (head.length > 1 ? Refusal : NoSamples)(
      `No column says which problem a row belongs to. ${listed}`,
      "Name one with --map problem=COLUMN or --map question=COLUMN."
    );
  }
}
