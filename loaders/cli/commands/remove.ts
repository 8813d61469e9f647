import type {Command} from "commander";
import {counted} from "../../../src/lib/text/words.js";

export function register(program: Command): void {
  program
    .command("remove")
    .summary("delete a run's samples from a study")
    .description(
      "Delete a run, or its samples of one benchmark, from a study. Its dumps and its labels are not touched."
    )
    .argument("<study>", "the study's folder")
    .requiredOption("--run <name>", "the run")
    .option("--benchmark <name>", "only this benchmark")
    .option("--hidden", "only the samples that are kept but not shown")
    .addHelpText("after", "\nExample:\n  passk remove study --run grpo --benchmark aime24")
    .action(async (dir: string, {run, benchmark, hidden}: {run: string; benchmark?: string; hidden?: boolean}) => {
      const {removeRun} = await import("../../study/remove.js");
      const samples = await removeRun(dir, run, benchmark, {hidden});
      console.log(`Removed ${counted(samples, "sample")} of run ${run}${benchmark ? ` on ${benchmark}` : ""}.`);
    });
}
