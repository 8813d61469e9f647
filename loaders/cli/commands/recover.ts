import type {Command} from "commander";
import {counted} from "../../../src/lib/text/words.js";
import {printable} from "../../notify.js";

export function register(program: Command): void {
  program
    .command("recover")
    .summary("write out the samples that a study keeps but does not show")
    .description(
      "Write the samples of dumps that were overwritten, or that are no longer declared, as files that passk add reads. The study is not changed."
    )
    .argument("<study>", "the study's folder")
    .requiredOption("--out <folder>", "where the files go")
    .option("--run <name>", "only this run")
    .addHelpText("after", "\nExample:\n  passk recover study --run grpo --out recovered")
    .action(async (dir: string, {out, run}: {out: string; run?: string}) => {
      const {recoverSamples} = await import("../../study/recover.js");
      for (const {path, part} of await recoverSamples(dir, out, {run})) {
        const from = part.from ? `, from ${part.from.file}` : "";
        console.log(
          printable(`${path}: ${counted(part.size, "sample")} of run ${part.run} on ${part.benchmark}${from}`)
        );
      }
    });
}
