import {Option, type Command} from "commander";
import {printable, toStderr} from "../../notify.js";
import {ks} from "../arguments.js";
import {selectionOf, withSelection, type SelectionFlags} from "../selection.js";

interface Flags extends SelectionFlags {
  json?: boolean;
  summary?: boolean;
  k?: number[];
  next?: boolean;
  routes?: boolean;
}

export function register(program: Command): void {
  withSelection(program.command("stats"))
    .summary("print pass@k, maj@k and each comparison")
    .description("Print pass@k, maj@k and each comparison with its finding. It reads changed dumps, and never samples.")
    .argument("<study>", "the study's folder")
    .option("--json", "every figure at every k, for a program")
    .addOption(new Option("--summary", "only one table of the whole study").conflicts(["json", "k", "next"]))
    .option("--k <list>", "also the paired t interval at k chosen in advance, such as 1,16", ks)
    .option("--next", "also what more problems or more samples would buy")
    .option("--routes", "also compare the routes of the reasoning, which reads every trace once")
    .addHelpText(
      "after",
      `
Example:
  passk stats study --json | jq '.comparisons[].crossover'
  passk stats study --benchmark average --run base --run grpo --k 1 --next`
    )
    .action(async (dir: string, {json, summary, k, next, routes, ...flags}: Flags) => {
      const [{statsAndRuns}, {statsText}] = await Promise.all([
        import("../../site/stats.js"),
        import("../stats-text.js")
      ]);
      const {stats, runs} = await statsAndRuns(dir, toStderr, {...selectionOf(flags), k, next, routes});
      console.log(json ? JSON.stringify(stats) : printable(statsText(stats, runs, summary).trimEnd()));
    });
}
