// Delimited text, as a program or a spreadsheet saves it.
import Papa from "papaparse";
import {unguarded} from "../../text/csv.js";
import {Refusal} from "../../refusal.js";
import {CutOff, quote} from "../errors.js";
import {checkBlanks, checkRecordSize, LIMITS} from "../limits.js";
import {EXPORT_MARK, isUsualName} from "../names.js";
import type {Notices} from "../notices.js";
import type {DumpFile} from "../types.js";
import {notUnicode, utf8} from "./text.js";
import type {Container, Fields, Row} from "./types.js";

interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
}

interface Cells {
  cells: string[];
  /** Where the row ends in the text that was parsed. */
  end: number;
  fault?: string;
}

/**
 * @param start The beginning of the file's text.
 * @param isCut Whether the file is known to be cut off. A cut inside a row's last cell leaves no other sign.
 */
export function openCsv(file: DumpFile, start: string, notices: Notices, isCut = false): Container {
  const newline = /^[^\r\n]*\r+[^\r\n]/.test(start) ? "\r" : "\n";
  // Some writers put a space after each comma but those before a quote.
  const spaced = start.includes(',"') && !start.includes(', "') ? [] : [", "];
  const [best] = [...spaced, ",", ";", "\t", "|"]
    .map((delimiter) => findHeader(start, {delimiter, newline}))
    // The space is part of the separator only if the rows have it too.
    .filter(
      ({dialect, rows, index, names}) => dialect.delimiter !== ", " || rows[index + 1]?.cells.length === names.length
    )
    .sort((a, b) => b.usual - a.usual || b.names.length - a.names.length);
  const {dialect, index, names, rows} = best;
  if (names.filter(Boolean).length < 2) {
    throw new Refusal(
      "This is not a dump: it is not JSON, Parquet or an Inspect log, and it has no row of column names.",
      "Give a table with a header row, or a harness's own output file.",
      file.name
    );
  }
  const twice = names.find((name, i) => name && names.indexOf(name) < i);
  if (twice) throw new Refusal(`Two columns are named ${quote(twice)}.`, "Rename one of them.", file.name);
  if (rows.slice(0, index).some(({cells}) => !isBlank(cells)))
    notices.say(`The text above the header, from ${quote(start.trim().split(newline)[0])}, was taken as a title.`);
  const commas = usesDecimalCommas(dialect, rows);
  const crlf = start.slice(0, rows[index].end).endsWith("\r\n");

  const isExport = names.includes(EXPORT_MARK);

  const clean = (cell: string, where: string): string => {
    if (isExport) cell = unguarded(cell);
    // A tool that changes line ends changes those inside cells too.
    if (crlf && cell.includes("\r\n") && !/(?<!\r)\n/.test(cell)) return cell.replaceAll("\r\n", "\n");
    if (commas && THOUSANDS.test(cell)) {
      notices.once("thousands", `${quote(cell)} (${where}) may be a decimal or thousands, and was kept as written.`);
      return cell;
    }
    if (!DECIMAL_COMMA.test(cell)) return cell;
    if (!commas) {
      if (dialect.delimiter === ";")
        notices.once("lists", `The file has decimal points, so ${quote(cell)} (${where}) was kept as written.`);
      return cell;
    }
    notices.once("commas", `Commas in numbers such as ${quote(cell)} were read as decimal points.`);
    return cell.replace(",", ".");
  };

  async function* read(): AsyncGenerator<Row[]> {
    let [seen, filled] = [0, 0];
    for await (const batch of split(file, dialect)) {
      const rows: Row[] = [];
      for (const {cells, fault, line, unended} of batch) {
        if (seen++ <= index || (!fault && isBlank(cells))) continue;
        // Files joined end to end repeat their header.
        if (names.every((name, i) => name === cells[i]?.trim())) continue;
        const where = `line ${line}`;
        const short = cells.length < names.findLastIndex(Boolean) + 1;
        if (fault || short || !isBlank(cells.slice(names.length))) {
          yield rows;
          const place = `${file.name}, ${where}`;
          if (unended && (fault ? fault === "MissingQuotes" : short)) throw new CutOff(place);
          throw new Refusal(
            fault ? "A quote is out of place." : `This row has ${cells.length} cells, and the header ${names.length}.`,
            "Put quotes round every cell that holds a separator, a quote or a line break, and double the quotes inside.",
            place
          );
        }
        if (unended && isCut) {
          yield rows;
          throw new CutOff(`${file.name}, ${where}`);
        }
        if (unended) notices.say(`The last row (${where}) has no line end. It was taken to be whole.`);
        const fields: Fields = {};
        names.forEach((name, i) => name && (fields[name] = cells[i] === "" ? null : clean(cells[i], where)));
        rows.push({where, fields});
      }
      yield rows;
      filled += rows.length;
      checkBlanks(seen - filled, filled, file.name);
    }
  }
  return {storage: "CSV", header: {}, rows: read};
}

const DECIMAL_COMMA = /^-?\d+,\d+$/;
const THOUSANDS = /^-?[1-9]\d{0,2}[,.]\d{3}$/;

/** Semicolons are the mark of a locale with decimal commas. Other files must show one that cannot be a list. */
function usesDecimalCommas({delimiter}: Dialect, rows: Cells[]): boolean {
  const cells = rows.flatMap((row) => row.cells);
  if (delimiter.startsWith(",") || cells.some((cell) => /^-?\d+\.\d+$/.test(cell) && !THOUSANDS.test(cell)))
    return false;
  return delimiter === ";" || cells.some((cell) => /^-?(0,\d+|\d+,0)$/.test(cell));
}

/** The first row with two usual names; failing that, the first that is as full as any. A title may stand above it. */
function findHeader(start: string, dialect: Dialect) {
  const rows = parse(start, dialect);
  const top = rows.slice(0, 30).map(({cells, fault}) => (fault ? [] : cells.map((cell) => cell.trim())));
  const usual = top.map((cells) => cells.filter(isUsualName).length);
  const filled = top.map((cells) => cells.filter(Boolean).length);
  const named = usual.findIndex((count) => count > 1);
  const first = filled.findIndex((count, i) => count > 1 && (usual[i] > 0 || count >= Math.max(...filled) - 1));
  const index = Math.max(0, named < 0 ? first : named);
  return {dialect, rows, index, names: top[index] ?? [], usual: usual[index] ?? 0};
}

function parse(text: string, dialect: Dialect): Cells[] {
  const rows: Cells[] = [];
  // Papa drops a leading byte-order mark, and counts from after it.
  const offset = text.startsWith("\ufeff") ? 1 : 0;
  Papa.parse<string[]>(text, {
    ...dialect,
    step({data: cells, errors, meta}) {
      const end = meta.cursor + offset;
      const last = cells.at(-1)!;
      const quoted = /\r"\r?\n?$/.test(text.slice(Math.max(0, end - 4), end));
      if (last.endsWith("\r") && !quoted) cells[cells.length - 1] = last.slice(0, -1);
      rows.push({cells, end, fault: errors[0]?.code});
    }
  });
  return rows;
}

/** Every row with the line on which it starts. The last row of a piece of text may be partial, so it is held back. */
async function* split(file: DumpFile, dialect: Dialect): AsyncGenerator<(Cells & {line: number; unended: boolean})[]> {
  const decoder = new TextDecoder("utf-8", {fatal: true});
  let [text, line, held] = ["", 1, 0];
  // What must come before the row in progress can end, and whether it has come.
  let awaited: string = dialect.newline;
  let mayEnd = true;
  const take = (final: boolean) => {
    const rows = parse(text, dialect);
    if (!final) awaited = rows.pop()?.fault === "MissingQuotes" ? '"' : dialect.newline;
    mayEnd = false;
    let start = 0;
    const placed = rows.map((row, i) => {
      const first = line;
      if (row.end - start > LIMITS.recordBytes) checkRecordSize(row.end - start, `${file.name}, line ${line}`);
      for (let at; (at = text.indexOf(dialect.newline, start)) >= 0 && at < row.end; start = at + 1) line++;
      start = row.end;
      return {...row, line: first, unended: final && i === rows.length - 1};
    });
    text = text.slice(start);
    held = text.length;
    return placed;
  };
  try {
    for await (const chunk of utf8(file)) {
      try {
        text += decoder.decode(chunk, {stream: true});
      } catch {
        const lenient = text + new TextDecoder().decode(chunk);
        const before = lenient.slice(0, lenient.indexOf("\ufffd", text.length + 3)).split(dialect.newline);
        throw notUnicode(`${file.name}, line ${line + before.length - 1}`);
      }
      // Waiting until a long row has doubled keeps the work linear.
      mayEnd ||= chunk.includes(awaited.charCodeAt(0));
      if (mayEnd && (text.length >= 2 * held || text.length > LIMITS.recordBytes)) yield take(false);
      checkRecordSize(mayEnd ? held : text.length, `${file.name}, line ${line}`);
    }
  } catch (error) {
    if (!(error instanceof CutOff)) throw error;
    yield take(false);
    throw new CutOff(`${file.name}, line ${line}`);
  }
  try {
    decoder.decode();
  } catch {
    yield take(false);
    throw new CutOff(`${file.name}, line ${line}`);
  }
  yield take(true);
}

function isBlank(cells: string[]): boolean {
  return cells.every((cell) => !/\S/.test(cell));
}
