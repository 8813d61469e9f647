// Decompresses a page, and never to more than the size that its header states.
import type {CompressionCodec, PageHeader} from "hyparquet/src/types.js";
import {decompressPage} from "hyparquet/src/datapage.js";
import {compressors} from "hyparquet-compressors";
import {joinBytes} from "../../../bytes.js";
import {CutOff} from "../../errors.js";
import type {DumpFile} from "../../types.js";
import {concat, unzstd} from "../compression.js";
import {readerOf} from "./checks.js";

export async function decompress(
  body: Uint8Array,
  header: PageHeader,
  codec: CompressionCodec,
  file: DumpFile
): Promise<Uint8Array> {
  const {uncompressed_page_size: size, data_page_header_v2: v2} = header;
  if (v2?.is_compressed === false) return body;
  // The second version of a data page leaves its levels uncompressed.
  const levels = v2 ? v2.repetition_levels_byte_length + v2.definition_levels_byte_length : 0;
  if (size === levels) return body.subarray(0, levels);
  const rest = body.subarray(levels);
  const values =
    codec === "ZSTD"
      ? await unzstdPage(rest, size - levels, file)
      : decompressPage(rest, size - levels, codec === "LZ4" && hasBackwardFrame(rest) ? "LZ4_RAW" : codec, compressors);
  return levels ? joinBytes([body.subarray(0, levels), values]) : values;
}

async function unzstdPage(bytes: Uint8Array, size: number, file: DumpFile): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let left = size;
  try {
    for await (const piece of unzstd([bytes], file)) {
      if ((left -= piece.length) < 0) break;
      pieces.push(piece);
    }
  } catch (error) {
    if (!(error instanceof CutOff)) throw error;
    left = NaN;
  }
  if (left !== 0) throw new Error("a page is not of the size that it states");
  return concat(pieces);
}

/** The old LZ4 codec is tried as Hadoop's frames first, and a negative length would be followed for ever. */
function hasBackwardFrame(bytes: Uint8Array): boolean {
  const {view} = readerOf(bytes);
  for (let at = 0; at + 8 < bytes.length; at += 8 + view.getInt32(at + 4)) if (view.getInt32(at + 4) < 0) return true;
  return false;
}
