import {Argument, Option, type Command} from "commander";
import type {Subject} from "../../export/export.js";
import {ks} from "../arguments.js";
import {selectionOf, withSelection, type SelectionFlags} from "../selection.js";

interface Flags extends SelectionFlags {
  out?: string;
  format?: string;
  k?: number[];
  layout?: "runs" | "methods";
}

export function register(program: Command): void {
  withSelection(program.command("export"))
    .summary("write samples, counts, curves, CoT-pass@k, labels or the headline table")
    .description("Write one table of a study. Samples and counts can be added to a study again. It never samples.")
    .argument("<study>", "the study's folder")
    .addArgument(
      new Argument("<what>", "which table").choices(["samples", "counts", "curves", "cot", "labels", "table"])
    )
    .option("--out <file>", "the file to write (default: standard output)")
    .option("--format <format>", "csv, jsonl or parquet; for table, markdown or latex (default: by the file's name)")
    .option("--k <list>", "for table, the k to show, such as 1,16,256", ks)
    .addOption(
      new Option("--layout <rows>", "for table, a row for each run (default), or for each method").choices([
        "runs",
        "methods"
      ])
    )
    .addHelpText(
      "after",
      `
Example:
  passk export study samples --out samples.parquet
  passk export study table --format latex --k 1,16,256
  passk export study table --layout methods --out table.tex`
    )
    .action(async (dir: string, subject: Subject, flags: Flags) => {
      const {exportStudy} = await import("../../export/export.js");
      await exportStudy(dir, subject, {...flags, ...selectionOf(flags)});
    });
}
