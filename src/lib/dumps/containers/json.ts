// JSON Lines, an array of records, an object keyed by id, or a document with its records under one key.
import {Refusal} from "../../refusal.js";
import {CutOff, NoSamples, placed, quote} from "../errors.js";
import {isUsualName, NAMES_A_PROBLEM, normalName, USUAL} from "../names.js";
import type {DumpFile} from "../types.js";
import {JsonSplitter, memberTexts, type Enter, type Path, type Piece} from "./json-split.js";
import {parseJson} from "./json-value.js";
import {decode, lines, utf8} from "./text.js";
import {isFields, type Container, type Fields, type Parsed, type Row} from "./types.js";

export async function openJson(file: DumpFile, first: "[" | "{"): Promise<Container> {
  const sequence: Container = {storage: "JSON", header: {}, rows: (_, parsed) => rowsAt(file, [], parsed)};
  if (first === "[") return sequence;
  const {members, header, followed} = await outline(file);
  if (followed === "line") return {storage: "JSON Lines", header: {}, rows: (...how) => jsonLines(file, ...how)};
  if (followed) return sequence;

  const names = [...members.keys()];
  const named = (fields: string[]) => names.filter((name) => fields.includes(normalName(name)));
  // Beside a list of problems, an id or a prompt is that of the whole run.
  const isRun = [...members.values()].some(({hasProblems}) => hasProblems) && !named(NAMES_A_PROBLEM).length;
  const own = isRun ? [] : named([...USUAL.problem, ...USUAL.question]).map((name) => members.get(name)!);
  if (own.some(({shape}) => shape === "value")) return sequence;
  if (own.some(({records}) => !records) && names.filter(isUsualName).length > 1) {
    if (named(["prompt", "messages"]).length === own.length && own.every(({shape}) => shape === "array"))
      return sequence;
    throw new Refusal(
      "This JSON is stored column by column.",
      'Save it row by row: in pandas, to_json(orient="records", lines=True).',
      file.name
    );
  }
  const holding = names.filter((name) => members.get(name)!.records);
  const list = (name: string) => members.get(name)!.shape === "array";
  const usual = HOLDERS.flatMap((holder) => holding.filter((name) => normalName(name) === holder));
  const holder = usual.find(list) ?? usual[0] ?? (holding.length === 1 && list(holding[0]) ? holding[0] : undefined);
  if (named(["rewardmodel", "doc", "customid"]).length) return sequence;
  if (holder !== undefined)
    return {storage: "JSON", header, keyed: !list(holder), rows: (_, parsed) => rowsAt(file, [holder], parsed)};
  if (names.length && names.every((name) => members.get(name)!.shape !== "value"))
    return {storage: "JSON", header: {}, keyed: true, rows: (_, parsed) => rowsAt(file, [], parsed, true)};
  return sequence;
}

/** The keys under which documents keep their records. */
const HOLDERS = ["samples", "results", "records", "data", "rows", "predictions", "outputs", "details", "eval"];
const HEADER_BYTES = 2 ** 20;

interface Member {
  shape: "array" | "object" | "value";
  /** Whether everything in it is an array or an object. */
  records?: boolean;
  /** Whether its first record says which problem it is of. */
  hasProblems?: boolean;
}

/** Looks over the file's first object: what its members are, their values while small, and what follows it. */
async function outline(file: DumpFile) {
  const members = new Map<string, Member>();
  const header: Fields = Object.create(null);
  let [firstLine, secondLine, lastLine, kept] = [0, 0, 0, 0];
  const splitter: JsonSplitter = new JsonSplitter(file.name, (path, isArray) => {
    if (path[0] !== 0) secondLine ||= splitter.line;
    else if (path.length === 1) firstLine = lastLine = splitter.line;
    else if (path.length === 2) members.set(path[1] as string, {shape: isArray ? "array" : "object"});
    return path[0] === 0 && path.length < 3;
  });
  const note = ({path, bytes, lastLine: line}: Piece) => {
    const [, name, key] = path as [number, string, string | number | undefined];
    lastLine = line;
    if (key === undefined) members.set(name, {shape: "value"});
    const member = members.get(name)!;
    if (key !== undefined) member.records = member.records !== false && (bytes[0] === 123 || bytes[0] === 91);
    if (key === 0 && bytes[0] === 123)
      member.hasProblems = [...memberTexts(decode(bytes)).keys()].some((name) =>
        NAMES_A_PROBLEM.includes(normalName(name))
      );
    if (member.shape === "array" || bytes.length > HEADER_BYTES || kept > 8 * HEADER_BYTES) return;
    kept += bytes.length;
    const value = parseJson(decode(bytes));
    if (key === undefined) header[name] = value;
    else ((header[name] ??= Object.create(null)) as Fields)[key] = value;
  };
  try {
    scan: for await (const chunk of utf8(file)) {
      for (const piece of splitter.push(chunk)) {
        if (piece.path[0] !== 0) break scan;
        note(piece);
      }
      if (secondLine) break;
    }
  } catch (error) {
    // A fault past the first line is named when its row is read.
    if (!secondLine && !(error instanceof CutOff)) throw placed(error, `${file.name}, line ${splitter.line}`);
  }
  const followed = !secondLine ? null : lastLine === firstLine && secondLine > firstLine ? "line" : "value";
  return {members, header, followed};
}

async function* jsonLines(file: DumpFile, mentioning?: string, parsed?: Parsed): AsyncGenerator<Row[]> {
  // Other text may be escaped, or saved as a number.
  const isPlain = mentioning && /^[\w .-]*[a-z][\w .-]*$/i.test(mentioning);
  const wanted = isPlain && new TextEncoder().encode(`"${mentioning}"`);
  for await (const batch of lines(file)) {
    const rows: Row[] = [];
    for (const {number, bytes, ended} of batch) {
      if (wanted && !holds(bytes, wanted)) continue;
      const where = `line ${number}`;
      try {
        const known = parsed?.get(where);
        const json = known?.json ?? decode(bytes);
        if (/\S/.test(json)) rows.push(known ?? rowOf(where, json));
      } catch (error) {
        yield rows;
        const place = `${file.name}, ${where}`;
        throw !ended && isUnfinished(bytes) ? new CutOff(place) : placed(error, place);
      }
    }
    yield rows;
  }
}

function holds(bytes: Uint8Array, part: Uint8Array): boolean {
  for (let at = -1; (at = bytes.indexOf(part[0], at + 1)) >= 0;)
    if (bytes[at + 1] === part[1] && part.every((byte, i) => bytes[at + i] === byte)) return true;
  return false;
}

function isUnfinished(bytes: Uint8Array): boolean {
  // After a power cut, a file can end in zeros.
  if (bytes.at(-1) === 0) return true;
  try {
    const splitter = new JsonSplitter("", () => false);
    Array.from(splitter.push(bytes));
    splitter.end();
    return false;
  } catch (error) {
    return error instanceof CutOff;
  }
}

/** The records in the array or object at `holder`. Under a key stands one record, or an array of them. */
async function* rowsAt(
  file: DumpFile,
  holder: string[],
  parsed?: Parsed,
  keyed = holder.length > 0
): AsyncGenerator<Row[]> {
  const level = holder.length + 1;
  const inside = (path: Path) => holder.every((name, i) => path[i + 1] === name);
  const enter: Enter = (path, isArray) =>
    keyed ? path.length <= level || (path.length === level + 1 && isArray) : isArray && path.length === 1;
  const splitter = new JsonSplitter(file.name, enter);
  let [rows, count, where] = [[] as Row[], 0, ""];
  try {
    for await (const chunk of utf8(file)) {
      for (const {path, line, bytes} of splitter.push(chunk)) {
        if (!inside(path)) continue;
        where = `line ${line}, record ${++count}`;
        rows.push(parsed?.get(where) ?? rowOf(where, decode(bytes), keyed ? path[level] : undefined));
      }
      yield rows;
      rows = [];
    }
    splitter.end();
  } catch (error) {
    yield rows;
    throw error instanceof CutOff ? splitter.cutOff() : placed(error, `${file.name}, ${where}`);
  }
}

function rowOf(where: string, json: string, key?: string | number): Row {
  const fields = record(parseJson(json));
  if (typeof key === "string") fields.key = key;
  return {where, json, fields};
}

function record(value: unknown): Fields {
  if (isFields(value)) return value;
  throw new NoSamples(
    `Found ${quote(value)} where a record with named fields should be.`,
    'Save each record as an object, such as {"problem": 1, "response": "…"}.'
  );
}
