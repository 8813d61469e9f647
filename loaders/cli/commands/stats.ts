import type {Command} from "commander";
import {printable, toStderr} from "../../notify.js";
import {selectionOf, withSelection, type SelectionFlags} from "../selection.js";

export function register(program: Command): void {
  withSelection(program.command("stats"))
    .summary("print pass@k, maj@k and each comparison")
    .description("Print pass@k, maj@k and each comparison with its finding. It reads changed dumps, and never samples.")
    .argument("<study>", "the study's folder")
    .option("--json", "every figure at every k, for a program")
    .addHelpText("after", "\nExample:\n  passk stats study --json | jq '.comparisons[].crossover'")
    .action(async (dir: string, {json, ...flags}: SelectionFlags & {json?: boolean}) => {
      const [{statsOf}, {statsText}] = await Promise.all([import("../../site/stats.js"), import("../stats-text.js")]);
      const stats = await statsOf(dir, toStderr, selectionOf(flags));
      console.log(json ? JSON.stringify(stats) : printable(statsText(stats).trimEnd()));
    });
}
