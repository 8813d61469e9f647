import {getBOMEncoding} from "@exodus/bytes/encoding-lite.js";
import {Refusal} from "../../refusal.js";
import {CutOff} from "../errors.js";
import {checkBlanks, checkRecordSize} from "../limits.js";
import type {DumpFile} from "../types.js";
import {concat, content} from "./compression.js";

/** A file's text as UTF-8, whether it was saved as that or as UTF-16 with a byte-order mark. */
export async function* utf8(file: DumpFile): AsyncGenerator<Uint8Array> {
  let decoder: TextDecoder | undefined;
  let start: Uint8Array[] = [];
  for await (const piece of content(file)) {
    const chunk = concat([...start, piece]);
    start = decoder || chunk.length > 1 ? [] : [chunk];
    if (start.length) continue;
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    yield decoder.encoding === "utf-8" ? chunk : new TextEncoder().encode(decoder.decode(chunk, {stream: true}));
  }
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
  let [heldBytes, number, filled] = [0, 1, 0];
  try {
    for await (const chunk of utf8(file)) {
      const batch: Line[] = [];
      let start = 0;
      for (let end; (end = chunk.indexOf(10, start)) >= 0; start = end + 1, number++) {
        if (end === start && !heldBytes) continue;
        const bytes = concat([...held, chunk.subarray(start, end)]);
        if (bytes.some((byte) => byte > 32 || byte === 0)) batch.push({number, bytes, ended: true});
        [held, heldBytes] = [[], 0];
      }
      yield batch;
      filled += batch.length;
      checkBlanks(number - 1 - filled, filled, file.name);
      if (start < chunk.length) held.push(chunk.subarray(start));
      checkRecordSize((heldBytes += chunk.length - start), `${file.name}, line ${number}`);
    }
  } catch (error) {
    throw error instanceof CutOff ? new CutOff(`${file.name}, line ${number}`) : error;
  }
  if (heldBytes) yield [{number, bytes: concat(held), ended: false}];
}
