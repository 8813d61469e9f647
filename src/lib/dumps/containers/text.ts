import {Refusal} from "../../refusal.js";
import {CutOff} from "../errors.js";
import {checkRecordSize} from "../limits.js";
import type {DumpFile} from "../types.js";
import {concat, content, startsWith} from "./compression.js";

/** A file's text as UTF-8 with no byte-order mark, whether it was saved as that or as UTF-16. */
export async function* utf8(file: DumpFile): AsyncGenerator<Uint8Array> {
  const held: Uint8Array[] = [];
  let convert: ((chunk: Uint8Array) => Uint8Array) | undefined;
  for await (let chunk of content(file)) {
    if (!convert) {
      held.push(chunk);
      if ((chunk = concat(held)).length < 4) continue;
      held.length = 0;
      convert = converter(chunk);
      if (startsWith(chunk, "\xef\xbb\xbf")) chunk = chunk.subarray(3);
    }
    yield convert(chunk);
  }
  yield* held.filter((chunk) => !startsWith(chunk, "\xef\xbb\xbf") && !startsWith(chunk, "\xff\xfe"));
}

function converter([a, b, c, d]: Uint8Array): (chunk: Uint8Array) => Uint8Array {
  const little = (a === 0xff && b === 0xfe) || (a && !b && c && !d);
  const big = (a === 0xfe && b === 0xff) || (!a && b && !c && d);
  if (!little && !big) return (chunk) => chunk;
  const [decoder, encoder] = [new TextDecoder(little ? "utf-16le" : "utf-16be"), new TextEncoder()];
  return (chunk) => encoder.encode(decoder.decode(chunk, {stream: true}));
}

const STRICT = new TextDecoder("utf-8", {fatal: true});

export function decode(bytes: Uint8Array, where?: string): string {
  try {
    return STRICT.decode(bytes);
  } catch {
    throw notUnicode(where);
  }
}

export function notUnicode(where?: string): Refusal {
  return new Refusal(
    "The text is neither UTF-8 nor UTF-16, so its symbols cannot be read with certainty.",
    "Save the file as UTF-8 (in Excel: “CSV UTF-8”).",
    where
  );
}

export interface Line {
  number: number;
  bytes: Uint8Array;
  /** False for a last line with no line end. */
  ended: boolean;
}

/** The lines that are not empty. Splitting before decoding keeps lines of plain ASCII at one byte a character. */
export async function* lines(file: DumpFile): AsyncGenerator<Line[]> {
  let held: Uint8Array[] = [];
  let [heldBytes, number] = [0, 1];
  try {
    for await (const chunk of utf8(file)) {
      const batch: Line[] = [];
      let start = 0;
      for (let end; (end = chunk.indexOf(10, start)) >= 0; start = end + 1, number++) {
        if (end === start && !heldBytes) continue;
        batch.push({number, bytes: concat([...held, chunk.subarray(start, end)]), ended: true});
        [held, heldBytes] = [[], 0];
      }
      yield batch;
      if (start < chunk.length) held.push(chunk.subarray(start));
      checkRecordSize((heldBytes += chunk.length - start), `${file.name}, line ${number}`);
    }
  } catch (error) {
    throw error instanceof CutOff ? new CutOff(`${file.name}, line ${number}`) : error;
  }
  if (heldBytes) yield [{number, bytes: concat(held), ended: false}];
}
