import {readFileSync} from "node:fs";
import {createRequire} from "node:module";
import {parsePaper} from "../../src/lib/paper/parse.js";
import {SiteDatabase} from "../../src/lib/report/sql/site-database.js";

const require = createRequire(import.meta.url);
const paper = async () => parsePaper((file) => readFileSync(`data/paper/${file}`, "utf8"));

/** A report in the same WebAssembly that the pages run. */
export async function pageDatabase(report) {
  const {createDuckDB, NODE_RUNTIME, VoidLogger} = require("@duckdb/duckdb-wasm/blocking");
  const bundle = {mainModule: require.resolve("@duckdb/duckdb-wasm/dist/duckdb-eh.wasm")};
  const db = await createDuckDB({mvp: bundle, eh: bundle}, new VoidLogger(), NODE_RUNTIME);
  await db.instantiate();
  db.open({});
  const id = db.connect().useUnsafe((_, id) => id);
  const connection = {
    run: (sql, params) =>
      params.length ? db.runPrepared(id, db.createPrepared(id, sql), params) : db.runQuery(id, sql),
    insert: (table, arrow) => db.insertArrowFromIPCStream(id, arrow, {...table, create: false})
  };
  return SiteDatabase.open(connection, report, paper);
}
