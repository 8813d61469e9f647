// Finds the records of a JSON file where they are not its rows: deep in a document, or between a header and a summary.
import {keysOf} from "../columns.js";
import {quote} from "../errors.js";
import {NAMES_A_PROBLEM, normalName, PROMPTS, USUAL} from "../names.js";
import type {Notices} from "../notices.js";
import {readHead} from "./head.js";
import {isFields, type Fields, type Input, type Row} from "./types.js";

type Rows = AsyncIterable<Row[]>;
const DEPTH = 6;
/** The column that says in which of a file's lists a record stood. */
export const GROUP = "found_under";

/** The same file, with its rows changed on their way. */
export async function withRows(input: Input, change: (rows: Rows) => Rows, keyed = input.keyed): Promise<Input> {
  const container = {...input, keyed, rows: () => change(input.rows())};
  return {...container, ...(await readHead(container))};
}

export async function findRecords(input: Input, notices: Notices): Promise<Input> {
  const {head} = input;
  const keys = head.map((row) => Object.keys(row));
  const isOneKeyEach = head.every((row, i) => keys[i].length === 1 && isRecord(row[keys[i][0]]));
  if (!input.keyed && isOneKeyEach && new Set(keys.flat()).size > 1) return withRows(input, eachRow(openKeys), true);
  if (
    !head.some((row) => has(row, [...NAMES_A_PROBLEM, ...USUAL.gold, "answer"])) &&
    head.some((row) => groupsIn(row).length)
  ) {
    const inner = await withRows(
      input,
      eachRow((row) => openGroups(row, notices)),
      false
    );
    return {...inner, isGrouped: true};
  }
  return withoutEnds(input, notices);
}

function eachRow(open: (row: Row) => Row[]): (rows: Rows) => Rows {
  return async function* (rows) {
    for await (const batch of rows) yield batch.flatMap(open);
  };
}

function openKeys({where, fields}: Row): Row[] {
  return Object.entries(fields).map(([key, value]) => ({where, fields: {...(isFields(value) && value), key}}));
}

const has = (record: Fields, names: string[]) => Object.keys(record).some((key) => names.includes(normalName(key)));

/** Whether it tells of how a model did. */
function isRecord(value: unknown): value is Fields {
  return (
    isFields(value) &&
    Object.keys(value).some((key) => /respon|complet|output|generat|pred|answer|correct|passed|reward|score/i.test(key))
  );
}

interface Group {
  path: string[];
  entries: [string, Fields][];
  isKeyed: boolean;
  /** The plain values beside it, at any level, that say which run, step or benchmark it is of. */
  stated: Fields;
}

const STATED = [...USUAL.run, ...USUAL.step, ...USUAL.benchmark, "seed", "temperature"];

/** Lists or keyed objects of records that each name a problem of their own. */
function groupsIn(value: unknown, path: string[] = [], outer: Fields = {}): Group[] {
  if (path.length > DEPTH || !(isFields(value) || Array.isArray(value))) return [];
  if (/shot|demo|test_?cases/i.test(path.at(-1) ?? "")) return [];
  const entries = Object.entries(value);
  const records = entries.filter((entry): entry is [string, Fields] => isRecord(entry[1]));
  if (
    path.length &&
    records.length &&
    records.length === entries.length &&
    namesProblems(records.map(([, record]) => record))
  )
    return [{path, entries: records, isKeyed: isFields(value), stated: outer}];
  if (Array.isArray(value) && !isFields(value[0])) return [];
  const plain = entries.filter(([key, item]) => typeof item !== "object" && STATED.includes(normalName(key)));
  const stated = {...outer, ...Object.fromEntries(plain)};
  return entries.flatMap(([key, item]) => groupsIn(item, [...path, key], stated));
}

const GOLD = /^(gold|gt|groundtruth|expected|reference|target)(answer)?$|^(standard|true|correct)answer$/;

/** One problem's samples may each repeat its question and its gold. */
function namesProblems(records: Fields[]): boolean {
  const isOfProblem = (name: string) =>
    NAMES_A_PROBLEM.includes(name) || GOLD.test(name) || (PROMPTS.includes(name) && name !== "messages");
  const differs = (key: string) => new Set(records.flatMap((record) => JSON.stringify(record[key]) ?? [])).size > 1;
  return keysOf(records).some((key) => isOfProblem(normalName(key)) && differs(key));
}

/** Each record has in `GROUP` where it stood, so that two runs' lists are not pooled unseen. */
function openGroups({where, fields}: Row, notices: Notices): Row[] {
  const groups = groupsIn(fields);
  if (!groups.length)
    notices.count(
      "Parts of the file with no list of samples were passed over",
      typeof fields.key === "string" ? quote(fields.key) : where
    );
  const key = typeof fields.key === "string" ? [fields.key] : [];
  return groups.flatMap(({path, entries, isKeyed, stated}) => {
    const own = path.filter((part, i) => groups.some((other) => other.path[i] !== part));
    const group = [...key, ...own].join(".") || where.replace(/^line (\d+)$|.*record (\d+)$/, "record $1$2");
    const isTold = !key.length && !own.length && has(stated, [...USUAL.step, ...USUAL.benchmark, "seed"]);
    return entries.map(([name, record]) => ({
      where: `${where}, ${[...path, name].join(".").replace(/\p{Cc}/gu, " ")}`,
      fields: {
        ...stated,
        ...(isKeyed && !has(record, USUAL.problem) && {id: name}),
        ...record,
        ...(!isTold && {[GROUP]: group})
      }
    }));
  });
}

/** Leaves out a first or a last record that is of another shape than the rest, and is of no problem. */
async function withoutEnds(input: Input, notices: Notices): Promise<Input> {
  const {head, isWhole} = input;
  const middle = head.slice(1, isWhole && head.length > 3 ? -1 : undefined);
  const shared = Object.keys(middle[0] ?? {}).filter((key) => middle.every((row) => key in row));
  const naming = shared.filter((key) => [...USUAL.problem, ...USUAL.question].includes(normalName(key)));
  if (middle.length < 2 || !naming.length) return input;
  const telling = shared.filter((key) => [...USUAL.response, ...USUAL.answer].includes(normalName(key)));
  const isOdd = (row: Fields) =>
    ![...naming, ...telling].some((key) => key in row) &&
    shared.filter((key) => key in row).length <= shared.length / 2;

  async function* trimmed(rows: Rows): Rows {
    let isFirst = true;
    let held: Row[] = [];
    for await (const batch of rows) {
      if (!batch.length) continue;
      const kept = [...held, ...batch];
      if (isFirst && isOdd(kept[0].fields))
        notices.say(`The first record (${kept.shift()?.where}) was taken as a header.`);
      isFirst = false;
      held = kept.length && isOdd(kept[kept.length - 1].fields) ? kept.splice(-1) : [];
      yield kept;
    }
    if (held.length) notices.say(`The last record (${held[0].where}) was taken as a summary.`);
  }
  const kept = head.filter((row, i) => !(isOdd(row) && (i === 0 || (isWhole && i === head.length - 1))));
  return {...input, head: kept, rows: (mentioning) => (mentioning ? input.rows(mentioning) : trimmed(input.rows()))};
}
