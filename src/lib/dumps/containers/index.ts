import {Refusal} from "../../refusal.js";
import {CutOff} from "../errors.js";
import type {Notices} from "../notices.js";
import type {DumpFile} from "../types.js";
import {concat, startsWith} from "./compression.js";
import {readHead} from "./head.js";
import {openJson} from "./json.js";
import {utf8} from "./text.js";
import type {Container, Input, Parsed} from "./types.js";
import {openZip, workbook} from "./zip.js";

const START_BYTES = 2 ** 18;

/** Tells how a file is stored from its content, never from its name, and reads its first rows. */
export async function openInput(file: DumpFile, notices: Notices, isCut = false): Promise<Input> {
  const container = await openContainer(file, notices, isCut);
  const parsed: Parsed = new Map();
  const head = await readHead(container, parsed);
  return {...container, ...head, file, rows: (mentioning) => container.rows(mentioning, parsed)};
}

async function openContainer(file: DumpFile, notices: Notices, isCut: boolean): Promise<Container> {
  const magic = await file.slice(0, Math.min(file.size, 8));
  if (startsWith(magic, "PAR1")) return (await import("./parquet/index.js")).openParquet(file);
  if (startsWith(magic, "\xff\xff\xff\xff") || startsWith(magic, "ARROW1"))
    return (await import("./arrow.js")).openArrow(file, magic[0] === 255 ? 0 : 8);
  if (startsWith(magic, "PK\x03\x04")) return openZip(file);
  if (startsWith(magic, "\xd0\xcf\x11\xe0")) throw workbook(file.name);

  const bytes = await beginning(file);
  const start = new TextDecoder().decode(bytes).trimStart();
  const refuse = (problem: string, fix: string) => new Refusal(problem, fix, file.name);
  if (!start) throw refuse("The file is empty.", "Check that the program that wrote it has finished.");
  if (start.startsWith("version https://git-lfs"))
    throw refuse("This is a Git LFS pointer, not the file itself.", "Run git lfs pull, or download the file.");
  if (/^<(!doctype|html)/i.test(start))
    throw refuse("This is a web page, not a dump.", "Download the raw file, not the page that shows it.");
  if (/^(PAR1|PK)/.test(start) && bytes.includes(0))
    throw refuse("This is a compressed Parquet file or archive.", "Decompress it, and add the result.");
  if (/^\{\s*("|\}|$)/.test(start)) return openJson(file, "{");
  if (/^\[\s*([[\]{"\d]|$)/.test(start)) return openJson(file, "[");
  if (/^[^,;\t"\n]*\n\s*(\[\s*)?\{\s*"/.test(start.slice(0, 4096)))
    throw refuse("Its first line is not JSON, though the next is.", "Delete that line.");
  if (start.startsWith("{'"))
    throw refuse("These are Python dictionaries as printed, not JSON.", "Write each with json.dumps.");
  if (start.slice(0, 4096).split("\n", 1)[0].includes("\0") || bytes[0] === 0x80) {
    throw refuse(
      "This is a binary file of a kind that is not read, such as a pickle, a tar archive, or UTF-16 with no byte-order mark.",
      "Save it as Parquet, or as JSON Lines or CSV in UTF-8."
    );
  }
  return (await import("./csv.js")).openCsv(file, new TextDecoder().decode(bytes), notices, isCut);
}

async function beginning(file: DumpFile): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of utf8(file)) {
      chunks.push(chunk);
      if ((size += chunk.length) >= START_BYTES) break;
    }
  } catch (error) {
    if (!(error instanceof CutOff) || !size) throw error;
  }
  return concat(chunks).subarray(0, START_BYTES);
}
