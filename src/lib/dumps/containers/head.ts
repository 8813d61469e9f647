// A file's first rows, from which its format and its columns are told.
import {Refusal} from "../../refusal.js";
import {CutOff} from "../errors.js";
import {isFields, type Container, type Fields, type Input, type Parsed} from "./types.js";

const HEAD_ROWS = 300;
/** Rows of JSON are kept whole, so fewer of them are read. */
const JSON_BYTES = 2 ** 22;
const TABLE_BYTES = 2 ** 28;
/** What is kept of each end of a long text in a list, once the head is large. */
const ENDS = 200;

/** Adds the rows of JSON that it reads to `parsed`. */
export async function readHead(container: Container, parsed?: Parsed): Promise<Pick<Input, "head" | "isWhole">> {
  const head: Fields[] = [];
  let [jsonSize, tableSize] = [0, 0];
  try {
    for await (const batch of container.rows()) {
      for (const row of batch) if (row.json !== undefined) parsed?.set(row.where, row);
      for (const {fields, json} of batch) {
        const row = tableSize > JSON_BYTES ? abridged(fields) : fields;
        if (json !== undefined) jsonSize += json.length;
        else if (container.storage === "zip") jsonSize += JSON_BYTES / 20;
        else tableSize += textSize(row);
        if (head.push(row) >= HEAD_ROWS || jsonSize > JSON_BYTES || tableSize > TABLE_BYTES)
          return {head, isWhole: false};
      }
    }
  } catch (error) {
    if (!(error instanceof CutOff)) throw error;
    if (!head.length)
      throw new Refusal("The file is cut off in its first record.", "Use a complete copy.", error.where);
  }
  return {head, isWhole: true};
}

/** One row can hold a thousand long responses. */
function abridged(fields: Fields): Fields {
  // Joining copies the two ends, which would otherwise keep the whole text in memory.
  const short = (item: unknown): unknown =>
    typeof item === "string" && item.length > 2 * ENDS ? [item.slice(0, ENDS), item.slice(-ENDS)].join("…") : item;
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, Array.isArray(value) ? value.map(short) : value])
  );
}

function textSize(value: unknown): number {
  if (typeof value === "string") return value.length;
  const parts = Array.isArray(value) ? value : isFields(value) ? Object.values(value) : [];
  return parts.reduce((sum: number, part) => sum + textSize(part), parts.length);
}
