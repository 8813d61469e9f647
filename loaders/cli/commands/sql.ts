import type {Command} from "commander";
import type {Table} from "../../../src/lib/report/export/table.js";
import type {Output} from "../../export/output.js";

export function register(program: Command): void {
  program
    .command("sql")
    .summary("query a study's samples, traces and figures")
    .description("Run DuckDB's SQL over a study, with the tables of the Notebook page. It never samples.")
    .argument("<study>", "the study's folder")
    .argument("<query>", "one or more statements; the last one's result is written")
    .option("--out <file>", "the file to write (default: standard output)")
    .option("--format <format>", "csv, jsonl or parquet (default: by the file's name, or else csv)")
    .addHelpText(
      "after",
      `
Example:
  passk sql study "SHOW TABLES"
  passk sql study "SELECT run, avg(pass_at_k(n, c, 16)) FROM counts GROUP BY run"
  passk sql study "FROM samples JOIN traces USING (trace) WHERE response LIKE '%wait%'" --out waits.parquet`
    )
    .action(async (dir: string, sql: string, output: Output) => {
      const [{queryStudy}, {chooseWriter, save}, {TABLE_WRITERS}] = await Promise.all([
        import("../../sql/database.js"),
        import("../../export/output.js"),
        import("../../../src/lib/report/export/table.js")
      ]);
      const write = chooseWriter("result", TABLE_WRITERS, output);
      await queryStudy(dir, {sql}, (answer) => save(dir, write(answer as Table), output));
    });
}
