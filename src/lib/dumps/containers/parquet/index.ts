// Parquet, read a page of each column at a time. pandas puts a million rows in one row group, however long they are.
import {parquetMetadataAsync, parquetSchema, type AsyncBuffer, type FileMetaData, type SchemaTree} from "hyparquet";
import {assembleColumn} from "hyparquet/src/assemble.js";
import {DEFAULT_PARSERS} from "hyparquet/src/convert.js";
import {getTreePath, isFlatColumn} from "hyparquet/src/schema.js";
import {Refusal} from "../../../refusal.js";
import {checkExpansion} from "../../limits.js";
import type {DumpFile} from "../../types.js";
import {damaged, startsWith} from "../compression.js";
import type {Container, Fields} from "../types.js";
import {Leaf} from "./leaf.js";
import {pages} from "./pages.js";

const BATCH = 1000;

const STRICT = new TextDecoder("utf-8", {fatal: true, ignoreBOM: true});
const PARSERS = {...DEFAULT_PARSERS, stringFromBytes: (bytes?: Uint8Array) => bytes && STRICT.decode(bytes)};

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
    slice: async (start, end = source.size) => new Uint8Array(await source.slice(start, end)).buffer
  };
  const refuse = (error: unknown): never => {
    throw error instanceof Refusal ? error : damaged(source.name, (error as Error).message);
  };
  const metadata = await parquetMetadataAsync(file).catch(refuse);
  return {
    storage: "Parquet",
    header: {},
    async *rows() {
      let count = 0;
      try {
        for await (const batch of readRows(source, metadata))
          yield batch.map((fields) => ({where: `row ${++count}`, fields}));
      } catch (error) {
        refuse(error);
      }
    }
  };
}

async function* readRows(source: DumpFile, metadata: FileMetaData): AsyncGenerator<Fields[]> {
  const schema = parquetSchema(metadata);
  const stated = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  if (stated !== Number(metadata.num_rows)) throw new Error("its index gives two numbers of rows");
  let expanded = 0;
  const onPage = (bytes: number): void => checkExpansion((expanded += bytes), source);

  for (const group of metadata.row_groups) {
    if (group.num_rows === 0n) continue;
    const leaves = group.columns.map(({meta_data: chunk, file_path: elsewhere}) => {
      if (!chunk || elsewhere) throw new Error("a column is encrypted, or is in another file");
      const schemaPath = getTreePath(schema, chunk.path_in_schema);
      const {element, path} = schemaPath.at(-1)!;
      const decoder = {...chunk, pathInSchema: path, element, schemaPath, parsers: PARSERS, utf8: false};
      return new Leaf(path, pages(source, chunk, decoder, onPage));
    });
    for (let left = Number(group.num_rows); ;) {
      const ready: number[] = [];
      for (const leaf of leaves) ready.push(await leaf.ready(source.name));
      if (left === 0 && !ready.some(Boolean)) break;
      const count = leaves.length && Math.min(BATCH, left, ...ready);
      if (!(count > 0)) throw new Error("a column has more or fewer rows than its index says");
      left -= count;
      yield assemble(schema, leaves, count);
    }
  }
}

function assemble(schema: SchemaTree, leaves: Leaf[], count: number): Fields[] {
  const rows = Array.from({length: count}, (): Fields => ({}));
  for (const column of schema.children) {
    const {name} = column.element;
    const own = leaves.filter(({path}) => path[0] === name);
    const taken = new Map(own.map((leaf) => [leaf.path.join("."), leaf.take(count)]));
    const values = isFlatColumn([schema, column])
      ? taken.get(name)!.data[0]
      : assembleColumn(column, taken, PARSERS, 0, count);
    rows.forEach((row, i) => (row[name] = values[i]));
  }
  return rows;
}
