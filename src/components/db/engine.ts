import {AsyncDuckDB, VoidLogger} from "@duckdb/duckdb-wasm";
import {FileAttachment, type Attachment} from "observablehq:stdlib";
import type {ArrowConnection} from "../../lib/report/sql/site-database.js";

/** Starts DuckDB in a worker, which ends when the signal aborts. */
export async function startEngine(signal: AbortSignal): Promise<ArrowConnection> {
  const [script, wasm] = await Promise.all([
    unzipped(FileAttachment("../../vendor/duckdb-worker.bin"), "text/javascript"),
    unzipped(FileAttachment("../../vendor/duckdb-wasm.bin"), "application/wasm")
  ]);
  signal.throwIfAborted();
  // A worker made from a blob is bound by the page's content security policy. One made from an address is not.
  const worker = new Worker(script);
  signal.addEventListener("abort", () => worker.terminate());
  const db = new AsyncDuckDB(new VoidLogger(), worker);
  await db.instantiate(wasm);
  for (const url of [script, wasm]) URL.revokeObjectURL(url);
  await db.open({});
  const connection = await db.connectInternal();
  return {
    insert: (table, arrow) => db.insertArrowFromIPCStream(connection, arrow, {...table, create: false}),
    async run(sql, params) {
      if (!params.length) return db.runQuery(connection, sql);
      const statement = await db.createPrepared(connection, sql);
      return db.runPrepared(connection, statement, [...params]).finally(() => db.closePrepared(connection, statement));
    }
  };
}

async function unzipped(file: Attachment, type: string): Promise<string> {
  const stream = (await file.stream()).pipeThrough(new DecompressionStream("gzip"));
  return URL.createObjectURL(await new Response(stream, {headers: {"Content-Type": type}}).blob());
}
