import {parquetMetadataAsync, parquetReadObjects, type AsyncBuffer} from "hyparquet";
import {Refusal} from "../../refusal.js";
import {checkExpansion, LIMITS, megabytes} from "../limits.js";
import type {DumpFile} from "../types.js";
import {damaged, startsWith} from "./compression.js";
import type {Container, Fields} from "./types.js";

const BATCH = 1000;

export async function openParquet(source: DumpFile): Promise<Container> {
  if (source.size < 12 || !startsWith(await source.slice(source.size - 4, source.size), "PAR1")) {
    throw new Refusal(
      "This Parquet file is cut off. Its index, which is written last, is missing, so no row can be read.",
      "Use a complete copy.",
      source.name
    );
  }
  const file: AsyncBuffer = {
    byteLength: source.size,
    async slice(start, end = source.size) {
      if (start < 0 || end > source.size) throw new Error("it points outside itself");
      const bytes = await source.slice(start, end);
      return (bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer;
    }
  };
  const guarded = <T>(work: Promise<T>) => work.catch((error) => Promise.reject(damaged(source.name, error.message)));
  const {compressors} = await import("hyparquet-compressors");
  const metadata = await guarded(parquetMetadataAsync(file));
  const sizes = (metadata.row_groups ?? []).map((group) => Number(group.total_byte_size));
  checkExpansion(
    sizes.reduce((sum, size) => sum + size, 0),
    source
  );
  if (sizes.some((size) => size > LIMITS.rowGroupBytes)) {
    throw new Refusal(
      `It has a row group of over ${megabytes(LIMITS.rowGroupBytes)}, and a row group is read whole.`,
      "Save it with smaller ones: in pandas, to_parquet(row_group_size=100).",
      source.name
    );
  }

  // The first group is read twice: to tell the format, and for its samples.
  let last: {start: number; rows: Fields[]} | undefined;
  return {
    storage: "Parquet",
    header: {},
    async *rows() {
      let start = 0;
      for (const group of metadata.row_groups ?? []) {
        const rowEnd = start + Number(group.num_rows);
        if (rowEnd === start) continue;
        if (last?.start !== start) {
          last = undefined;
          const options = {file, metadata, compressors, utf8: false, rowStart: start, rowEnd};
          last = {start, rows: await guarded(parquetReadObjects(options))};
        }
        const {rows} = last;
        for (let i = 0; i < rows.length; i += BATCH)
          yield rows.slice(i, i + BATCH).map((fields, j) => ({where: `row ${start + i + j + 1}`, fields}));
        start = rowEnd;
      }
    }
  };
}
